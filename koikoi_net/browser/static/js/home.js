// The first screen.

import { look } from "./invited.js";
import { recall, remember } from "./memory.js";
import { on } from "./messages.js";
import { chosenRules } from "./rules-form.js";
import { openDrawer, screen } from "./screens.js";
import { begin, playerName } from "./sitting.js";
import { button, el, fill } from "./viewer.js";

const ui = screen("home");

export function practise(level) {
  ui.level.value = level;
  remember("level", level);
  begin({ do: "practise", name: playerName(), rules: chosenRules(), level });
}

ui.host?.addEventListener("click", () => {
  begin({ do: "host", name: playerName(), rules: chosenRules() });
});

ui.level.value = recall("level") ?? ui.level.value;
ui.practise.addEventListener("click", () => {
  practise(ui.level.value);
  if (!recall("taught") && !recall("played")) openDrawer("help", "lesson");
});

ui.paste.addEventListener("submit", (event) => {
  event.preventDefault();
  look(ui.pasted.value);
  ui.paste.reset();
});

on("home", ({ matches, hasPlayed }) => {
  ui.coaching.hidden = !hasPlayed;
  const row = ({ id, title, detail }) =>
    el(
      "li",
      {},
      button({}, () => begin({ do: "resume", id }), el("b", {}, title), el("span", {}, detail)),
    );
  ui.kept.hidden = !matches.length;
  fill(ui.matches, matches.map(row));
});

// Firefox asks the player about this, so it waits until there is something to keep.
on("table", () => {
  if (!recall("played")) navigator.storage?.persist?.();
  remember("played", true);
});
on("screen", () => (ui.storage.hidden = !recall("played") || Boolean(recall("told-of-storage"))));
ui.understood.addEventListener("click", () => {
  remember("told-of-storage", true);
  ui.storage.hidden = true;
});
