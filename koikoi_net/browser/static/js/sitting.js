// Beginning a sitting, and leaving one.

import { download, fileOf } from "./files.js";
import { DATA, recall, remember, rememberSeat } from "./memory.js";
import { deliver, isOutdated, on, send } from "./messages.js";
import { isShown, open, openedDrawer, screen, setFragment } from "./screens.js";
import { say } from "./viewer.js";

const starting = screen("starting");
const nameFields = [screen("home").name, screen("invited").name];
// With a number, so that two friends who both keep theirs are told apart.
const suggestedName = `${pickFrom(DATA.names)} ${10 + Math.floor(Math.random() * 90)}`;

let attempt;

function pickFrom(items) {
  return items[Math.floor(Math.random() * items.length)];
}

export function playerName() {
  const name = nameFields[0].value.trim() || suggestedName;
  remember("name", name);
  return name;
}

export function setPlayerName(name) {
  for (const field of nameFields) field.value = name;
  remember("name", name);
}

/** With no command, the last one again. */
export function begin(command = attempt) {
  attempt = command;
  deliver({ show: "beginning" });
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
on("back", ({ from }) => {
  if (["starting", "trouble", "matches", "friends", "backup"].includes(from)) goHome();
  // An invite is not given up by a slip of the thumb, so Back only points at the way out.
  else document.querySelector("main [data-home], [data-part=decline]")?.focus();
});

for (const kind of ["reaching", "notice"]) {
  on(kind, ({ text }) => {
    say(starting.status, text);
    say(screen("invite").status, text);
  });
}
on("withdrawn", () => isShown("offer") && open("starting"));

on("file", ({ name, base64 }) => {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  download(fileOf({ name, blob: bytes }));
});
