// The page of an archived match.

import { publicAddress } from "./address.js";
import { button, el, fill } from "./dom.js";
import { showReplay } from "./viewer.js";
import { text } from "./words.js";

const root = document.getElementById("replay");
const REFUSALS = { 429: "load.busy", 500: "load.damaged", 503: "load.away" };

/** `focus` is for a second try, whose button goes. */
async function load({ focus }) {
  const loading = new AbortController();
  const cancel = button({ class: "button" }, () => loading.abort(), text("load.cancel"));
  const waiting = el("label", {}, text("load.waiting"), el("progress"));
  fill(root, el("div", { class: "loading", role: "status" }, waiting, cancel));
  if (focus) cancel.focus({ preventScroll: true });
  let replay;
  try {
    const response = await fetch(root.dataset.replay, { signal: loading.signal });
    if (!response.ok) return complain(text(REFUSALS[response.status] ?? "load.refused", response));
    replay = await response.json();
  } catch {
    return complain(text(loading.signal.aborted ? "load.cancelled" : "load.silent"));
  }
  showReplay(root, replay, { source: publicAddress(), linked: true, focus });
}

function complain(problem) {
  const again = button({ class: "button" }, () => load({ focus: true }), text("load.again"));
  fill(root, el("p", { class: "notice", role: "alert" }, problem, " ", again));
  again.focus({ preventScroll: true });
}

load({ focus: false });
