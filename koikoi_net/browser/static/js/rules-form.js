// The rules that this player hosts and practises by. The worker puts them into words.

import { DATA, recall, remember } from "./memory.js";
import { on, send } from "./messages.js";
import { drawer, screen } from "./screens.js";

const ui = drawer("rules");
const fields = [...ui.form.elements].filter((field) => field.name);
const { terms } = screen("home");

let chosen;

export function chosenRules() {
  return chosen;
}

/** Also the first command to the worker, whose answer shows that it is ready. */
export function restoreRules() {
  const kept = recall("rules");
  const suggested = read();
  if (kept && kept.preset in DATA.presets) write(kept);
  if (!ui.form.checkValidity()) write(suggested);
  choose();
}

function read() {
  const given = fields.filter((field) => field.type !== "radio" || field.checked);
  const value = (field) =>
    ({ checkbox: field.checked, number: field.valueAsNumber })[field.type] ?? field.value;
  const options = Object.fromEntries(given.map((field) => [field.name, value(field)]));
  return { preset: ui.preset.value, options };
}

function write({ preset, options }) {
  ui.preset.value = preset;
  for (const field of fields.filter(({ name }) => name in options)) {
    const value = options[field.name];
    if (field.type === "number") field.value = value;
    else field.checked = value === (field.type === "radio" ? field.value : true);
  }
}

function choose() {
  if (!ui.form.checkValidity()) return;
  terms.classList.toggle("stale", chosen !== undefined || recall("rules") !== null);
  chosen = read();
  for (const length of ui.lengths.children)
    length.ariaPressed = Number(length.value) === chosen.options.rounds;
  send({ do: "rules", rules: chosen });
}

function change() {
  choose();
  remember("rules", chosen);
}

ui.preset.addEventListener("input", ({ target: { value: preset } }) => {
  write({ preset, options: { ...DATA.presets[preset], rounds: chosen.options.rounds } });
});
ui.lengths.addEventListener("click", ({ target }) => {
  if (!target.value) return;
  ui.form.elements.rounds.value = target.value;
  change();
});
ui.form.addEventListener("input", change);
ui.form.addEventListener("submit", (event) => {
  event.preventDefault();
  ui.root.close();
});
// What was left half typed is not what will be played.
ui.root.addEventListener("close", () => write(chosen));

on("rules", ({ title, statements }) => {
  terms.textContent = title;
  terms.classList.remove("stale");
  for (const label of ui.form.querySelectorAll("[data-says]"))
    label.textContent = statements[label.dataset.says];
});
