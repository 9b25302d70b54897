// The host's link, to share, copy or scan.

import { on } from "./messages.js";
import { open, screen } from "./screens.js";
import { seated } from "./sitting.js";
import { copyOnClick, text } from "./viewer.js";

const ui = screen("invite");
const WAITING = ui.status.textContent;

on("invite", (message) => {
  const { id, link, code } = message;
  seated(id, message);
  if (link !== ui.link.value) ui.status.textContent = WAITING;
  ui.link.value = link;
  ui.code.setAttribute("viewBox", `0 0 ${code.length} ${code.length}`);
  ui.dots.setAttribute("d", code.flatMap(darkRuns).join(""));
  open("invite");
});

/** A row of the QR code, which is a string of 0 and 1, as parts of a path. */
function darkRuns(row, y) {
  return [...row.matchAll(/1+/g)].map(({ index, 0: run }) => `M${index} ${y + 0.5}h${run.length}`);
}

ui.share.hidden = !navigator.share;
ui.copy.classList.toggle("primary", ui.share.hidden);
ui.share.addEventListener("click", () => {
  // It is rejected when the player thinks better of it.
  navigator.share({ text: text("invite.message"), url: ui.link.value }).catch(() => {});
});
copyOnClick(ui.copy, () => ui.link.value);
ui.link.addEventListener("focus", () => ui.link.select());
