// The page of an archived match.

import { publicAddress } from "./address.js";
import { button, el, fill } from "./dom.js";
import { showReplay } from "./viewer.js";
import { text } from "./words.js";

const root = document.getElementById("replay");
const REFUSALS = { 429: "load.busy", 500: "load.damaged", 503: "load.away" };
const checkHere = document.getElementById("check-here");

let loading;
let served = null;
let closeViewer;

const stage = {
  root,
  shown() {
    loading.abort(); // One that came later would be shown, and not compared.
    return served;
  },
  draw(replay, focus) {
    closeViewer = showReplay(root, replay, { source: publicAddress(), linked: true, focus });
  },
  clear() {
    loading.abort(stage);
    closeViewer?.();
    fill(root);
  },
};

/** `focus` is for a second try, whose button goes. */
async function load({ focus }) {
  loading = new AbortController();
  const cancel = button({ class: "button" }, () => loading.abort(), text("load.cancel"));
  const waiting = el("label", {}, text("load.waiting"), el("progress"));
  fill(root, el("div", { class: "loading", role: "status" }, waiting, cancel));
  if (focus) cancel.focus({ preventScroll: true });
  try {
    const response = await fetch(root.dataset.replay, { signal: loading.signal });
    if (!response.ok) return complain(text(REFUSALS[response.status] ?? "load.refused", response));
    served = await response.json();
  } catch {
    if (loading.signal.reason === stage) return;
    return complain(text(loading.signal.aborted ? "load.cancelled" : "load.silent"));
  }
  stage.draw(served, focus);
}

function complain(problem) {
  const again = button({ class: "button" }, () => load({ focus: true }), text("load.again"));
  fill(root, el("p", { class: "notice", role: "alert" }, problem, " ", again));
  again.focus({ preventScroll: true });
}

// Most readers only watch, so the checker is fetched when it is asked for.
checkHere?.addEventListener("click", async () => {
  const place = document.getElementById("checked");
  checkHere.hidden = true;
  const checker = await import(new URL(checkHere.dataset.script, location)).catch(() => null);
  if (checker) return checker.checkMatch(place, stage);
  // A browser remembers that a module failed, so only a new page can try again.
  const again = button({ class: "button" }, () => location.reload(), text("load.again"));
  fill(place, el("li", { class: "notice", role: "alert" }, text("verify.download"), " ", again));
  again.focus();
});

load({ focus: false });
