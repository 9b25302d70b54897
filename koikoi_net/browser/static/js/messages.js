// Commands to the presenter in the worker, `{do, ...}`, and its messages, `{show, ...}`.

import { startEngine } from "./engine/client.js";

const root = document.documentElement;
const messages = new EventTarget();
// Until the worker answers each `home` with `left`, what it says is about the match that was left.
let leaving = 0;
let engine;

export function on(kind, handler) {
  messages.addEventListener(kind, ({ detail }) => handler(detail));
}

export function deliver(message) {
  messages.dispatchEvent(new CustomEvent(message.show, { detail: message }));
}

export function send(command, blob) {
  if (command.do === "home") leaving += 1;
  engine.send(command, blob);
}

export function isOutdated() {
  return engine.isOutdated();
}

export function start() {
  engine = startEngine({
    language: root.lang,
    onProgress(loaded, total) {
      for (const bar of document.querySelectorAll(".loading-engine progress")) {
        // Once all is here it is being started, which cannot be measured.
        if (loaded < total) bar.value = loaded / total;
        else bar.removeAttribute("value");
      }
    },
    onMessage(message) {
      root.classList.add("ready");
      if (message.show === "left") leaving -= 1;
      if (!leaving || message.show === "rules") deliver(message);
    },
    onFailure(cause) {
      root.dataset.failed = cause;
      deliver({ show: "failed" });
    },
  });
}
