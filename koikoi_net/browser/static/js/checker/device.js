// Checking and reviewing in a worker of this browser. Each throws a `Refused`, or the signal's reason.

import { startEngine } from "../engine/client.js";
import { keepForOffline } from "../offline/keeping.js";
import { Refused } from "./refused.js";
import { text } from "./viewer.js";

let engine;
let isReady = false;
let job;

/** The first job does this by itself. */
export function prepare() {
  engine ??= startEngine({
    language: document.documentElement.lang,
    script: new URL("worker.js", import.meta.url),
    entry: "koikoi_net.browser.worker.checker",
    // Once all is here it is being started, which cannot be measured.
    onProgress: (loaded, total) => job?.report("verify.loading", loaded < total && loaded / total),
    onMessage({ share, answer }) {
      if (!isReady) keepForOffline();
      isReady = true;
      if (answer) job.resolve(answer);
      else job?.report(job.doing, share);
    },
    onFailure(cause) {
      discard();
      job?.reject(new Refused(text(`verify.${cause}`), { isFinal: cause === "old-browser" }));
    },
  });
}

/** `about` has the arguments of `checker.check`. `report` is told a message's key, and a share. */
export function checkHere(file, about, signal, report) {
  return run({ do: "check", ...about }, file, signal, { doing: "verify.checking", report });
}

export function reviewHere(file, signal, report) {
  return run({ do: "review" }, file, signal, { doing: "verify.reviewing", report });
}

/** One at a time: see `inTurn`. */
async function run(command, file, signal, { doing, report }) {
  signal.throwIfAborted();
  const cancel = () => {
    discard(); // Busy Python hears no message.
    job.reject(signal.reason);
  };
  signal.addEventListener("abort", cancel);
  prepare();
  report(isReady ? doing : "verify.loading");
  try {
    return await new Promise((resolve, reject) => {
      job = { doing, report, resolve, reject };
      engine.send(command, new Blob([file]));
    });
  } finally {
    signal.removeEventListener("abort", cancel);
    job = undefined;
  }
}

function discard() {
  engine?.stop();
  [engine, isReady] = [undefined, false];
}
