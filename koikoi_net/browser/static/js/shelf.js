// Asking the worker about what the home keeps. One question is open at a time.

import { on, send } from "./messages.js";
import { el, fill, text } from "./viewer.js";

const { runtime } = JSON.parse(document.getElementById("engine-config").textContent);

/** Why something could not be done, for the player to read. */
export class Refused extends Error {}

let attempt = new AbortController();
let asked = 0;
let answered;

/**
 * Runs `work` with a function that asks the worker, while `root`'s `bits.outcome` shows how it goes.
 * Another attempt or screen ends it, as does closing its drawer, and then it is heard of no more.
 */
export async function attemptIn(root, work) {
  attempt.abort();
  const { signal } = (attempt = new AbortController());
  const [bar, refusal] = [".working", ".refusal"].map((kind) => root.querySelector(kind));
  if (root.localName === "dialog") root.addEventListener("close", () => attempt.abort(), { signal });
  const setBusy = (isBusy) => {
    bar.hidden = !isBusy;
    bar.removeAttribute("value");
    for (const submit of root.querySelectorAll("[data-asks]")) submit.disabled = isBusy;
  };
  signal.addEventListener("abort", () => {
    setBusy(false);
    fill(refusal);
  });
  setBusy(true);
  try {
    await work((to, fields, blob) => ask(signal, { ...fields, to }, blob));
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    if (signal.aborted) return;
    fill(refusal, error.message);
    refusal.scrollIntoView({ block: "nearest" });
  }
  if (!signal.aborted) setBusy(false);
}

async function ask(signal, command, blob) {
  const answer = await new Promise((resolve) => {
    if (signal.aborted) return;
    answered = (message) => signal.aborted || resolve(message);
    send({ ...command, do: "shelf", number: ++asked }, blob);
  });
  if (answer.refused) throw new Refused(answer.refused);
  if (!answer.scrypt) return answer;
  return ask(signal, { to: "use key", key: await scrypt(answer.scrypt, signal) });
}

function scrypt(given, signal) {
  const worker = new Worker(new URL("engine/scrypt.js", import.meta.url), { type: "module" });
  signal.addEventListener("abort", () => worker.terminate());
  return new Promise((resolve, reject) => {
    worker.onmessage = worker.onerror = ({ data }) => {
      worker.terminate();
      if (data) resolve(data);
      else reject(new Refused(text("shelf.noKey")));
    };
    const library = new URL(`${runtime}libsodium-wrappers.js`, location.href).href;
    worker.postMessage({ ...given, library });
  });
}

/** A line of a list of rows. */
export function row(action, title, ...details) {
  const lines = details.filter(Boolean).map((detail) => el("span", {}, detail));
  const node = el("button", { type: "button" }, el("b", {}, title), lines);
  node.addEventListener("click", action);
  return node;
}

on("shelf", (answer) => answer.number === asked && answered(answer));
on("shelf progress", ({ done }) => {
  for (const bar of document.querySelectorAll(".working:not([hidden])")) bar.value = done;
});
on("screen", () => attempt.abort());
