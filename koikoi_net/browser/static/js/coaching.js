// Asking the worker about finished matches. Its slow work goes on only while it is watched.

import { on, send } from "./messages.js";

const bars = [...document.querySelectorAll(".reviewing-matches")];

export function coach(to, fields = {}) {
  send({ do: "coach", to, ...fields });
}

/** With no share, it is not yet known how much there is to do. */
export function showProgress(share) {
  for (const bar of bars) {
    bar.hidden = false;
    if (share === undefined) bar.lastElementChild.removeAttribute("value");
    else bar.lastElementChild.value = share;
  }
}

export function hideProgress() {
  for (const bar of bars) bar.hidden = true;
}

on("working", ({ done }) => {
  if (!bars.some((bar) => bar.isConnected && !bar.hidden)) return;
  showProgress(done);
  coach("more");
});
