// The guest's way in. Nothing is dialled before a tap, since chat programs open links to preview.

import { setGuide, statements } from "./help.js";
import { on, send } from "./messages.js";
import { isShown, open, screen } from "./screens.js";
import { begin, goHome, playerName } from "./sitting.js";
import { copyOnClick, el, fill, phrase } from "./viewer.js";

const IN_APP = /\b(Line\/|MicroMessenger|QQ\/|KAKAOTALK|FBAN|FBAV|Instagram)/;

const ui = screen("invited");
const offer = screen("offer");
const UNKNOWN_TERMS = ui.terms.textContent;

let invite;

/** `text` is a link, or whatever was pasted. Its name is shown while the engine loads. */
export function look(text) {
  invite = text;
  const name = new URLSearchParams(text.split("#")[1]).get("from");
  draw({ name: name?.length <= ui.name.maxLength && name });
  open("invited");
  send({ do: "look", text });
}

function heading(name) {
  return name ? phrase("invited.by", { name: el("bdi", {}, name) }) : phrase("invited.nameless");
}

function draw({ name, terms = UNKNOWN_TERMS, guide }) {
  fill(ui.heading, heading(name));
  ui.terms.textContent = terms;
  ui.rules.disabled = !guide;
  if (guide) setGuide(guide);
}

on("invited", draw);
ui.form.addEventListener("submit", (event) => {
  event.preventDefault();
  begin({ do: "join", name: playerName(), text: invite });
});
// The keyboard's own button only puts the keyboard away.
ui.name.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  ui.form.querySelector("[data-next]").focus();
});

on("offer", ({ name, who, doubtful, rules, guide }) => {
  fill(offer.heading, heading(name));
  fill(offer.who, who);
  offer.who.className = doubtful ? "notice" : "note";
  fill(offer.rules, statements(rules));
  setGuide(guide);
  open("offer");
});
offer.accept.addEventListener("click", () => {
  open("starting");
  send({ do: "answer", accepted: true });
});
offer.decline.addEventListener("click", () => {
  send({ do: "answer", accepted: false });
  goHome();
});

for (const notice of document.querySelectorAll(".in-app")) {
  const outside = notice.querySelector("[data-outside]");
  const link = () => (isShown("invited") ? invite : location.href);
  notice.hidden = !IN_APP.test(navigator.userAgent);
  copyOnClick(notice.querySelector("[data-copy-address]"), link);
  // LINE alone has a way out that keeps the fragment.
  const address = new URL(location.href);
  address.searchParams.set("openExternalBrowser", "1");
  outside.href = address;
  outside.hidden = !navigator.userAgent.includes("Line/");
}
