// Beginning a sitting, leaving one, and what ends one early.

import { DATA, recall, remember, rememberSeat } from "./memory.js";
import { isOutdated, on, send } from "./messages.js";
import { isShown, open, openedDrawer, screen, setFragment } from "./screens.js";
import { copyOnClick, el, fill, say } from "./viewer.js";

const starting = screen("starting");
const trouble = screen("trouble");
const nameFields = [screen("home").name, screen("invited").name];
// With a number, so that two friends who both keep theirs are told apart.
const suggestedName = `${pickFrom(DATA.names)} ${10 + Math.floor(Math.random() * 90)}`;

// What "Try again" sends.
let attempt;

function pickFrom(items) {
  return items[Math.floor(Math.random() * items.length)];
}

export function playerName() {
  const name = nameFields[0].value.trim() || suggestedName;
  remember("name", name);
  return name;
}

export function begin(command) {
  attempt = command;
  say(starting.status, "");
  open("starting");
  send(command);
}

/** The engine has stored this match or invite, so a reload finds it without the link. */
export function seated(id, picture) {
  attempt = { do: "resume", id };
  rememberSeat(id, picture);
  setFragment("");
}

export async function goHome() {
  rememberSeat(null);
  setFragment("");
  openedDrawer()?.close();
  open("home");
  send({ do: "home" });
  // Between matches is the time to take a server's new version.
  if ((await isOutdated()) && isShown("home")) location.reload();
}

for (const field of nameFields) {
  field.value = recall("name") ?? suggestedName;
  field.placeholder = suggestedName;
  field.addEventListener("focus", () => field.select());
  field.addEventListener("input", () => {
    for (const other of nameFields) if (other !== field) other.value = field.value;
  });
}
addEventListener("click", ({ target }) => target.closest("[data-home]") && goHome());
on("back", ({ from }) => ["starting", "trouble"].includes(from) && goHome());

on("reaching", ({ text }) => {
  say(starting.status, text);
  say(screen("invite").status, text);
});

on("trouble", ({ title, text, cause, quote, way }) => {
  if (way !== "retry" && way !== "take-over") rememberSeat(null);
  for (const [part, words] of Object.entries({ title, text, cause, quote }))
    fill(trouble[part], words);
  for (const offer of trouble.root.querySelectorAll("[data-way]"))
    offer.hidden = offer !== trouble[way];
  openedDrawer()?.close();
  open("trouble");
});
trouble.retry.addEventListener("click", () => begin(attempt));
trouble["take-over"].addEventListener("click", () => begin(attempt));
trouble.evidence.addEventListener("click", () => send({ do: "save" }));
copyOnClick(trouble["send-on"], () => trouble.quote.textContent);

on("file", ({ name, base64 }) => {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  el("a", { href, download: name }).click();
  // Safari reads it only once the player has agreed to the download.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
});
