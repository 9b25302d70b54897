// What ends a sitting early or holds it up, and the way on.

import { rememberSeat } from "./memory.js";
import { on, send } from "./messages.js";
import { open, openedDrawer, screen } from "./screens.js";
import { begin } from "./sitting.js";
import { copyOnClick, fill } from "./viewer.js";

const ui = screen("trouble");
const messagesToSendOn = [...document.querySelectorAll(".send-on")];

function offerToSendOn({ text, quote } = {}) {
  for (const notice of messagesToSendOn) {
    notice.hidden = !quote;
    fill(notice.firstElementChild, text);
    fill(notice.querySelector("blockquote"), quote);
  }
}

on("trouble", ({ title, text, cause, quote, way, link }) => {
  if (way !== "retry" && way !== "take-over") rememberSeat(null);
  fill(ui.title, title);
  fill(ui.text, !quote && text);
  fill(ui.cause, cause);
  offerToSendOn({ text, quote });
  for (const offer of ui.root.querySelectorAll("[data-way]")) offer.hidden = offer !== ui[way];
  ui.elsewhere.href = link ?? "";
  openedDrawer()?.close();
  open("trouble");
});
on("older", offerToSendOn);
on("beginning", () => offerToSendOn());

for (const again of [ui.retry, ui["take-over"]]) again.addEventListener("click", () => begin());
ui.evidence.addEventListener("click", () => send({ do: "save" }));
for (const notice of messagesToSendOn)
  copyOnClick(notice.querySelector("button"), () => notice.querySelector("blockquote").textContent);
