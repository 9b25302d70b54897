// Talk between the players. None of it is stored.

import { toast } from "./attention.js";
import { on, send } from "./messages.js";
import { drawer, screen } from "./screens.js";
import { el, fill, player } from "./viewer.js";

const LINES_KEPT = 100;

const ui = drawer("chat");
const { mute, muting } = drawer("menu");
const opener = screen("table").chat;

let match;

function add(line) {
  ui.lines.append(line);
  if (ui.lines.children.length > LINES_KEPT) ui.lines.firstChild.remove();
  ui.lines.scrollTop = ui.lines.scrollHeight;
}

on("table", (opened) => {
  if (opened.id !== match?.id && !opened.rematch) fill(ui.lines);
  match = opened;
  opener.hidden = muting.hidden = match.practice;
});

on("chat", ({ seat, text }) => {
  const isTheirs = seat !== match.seat;
  if (isTheirs && mute.checked) return;
  const line = () => [player(match, seat), " ", el("bdi", {}, text)];
  add(el("li", {}, line()));
  if (ui.root.open) return;
  toast(line());
  opener.classList.toggle("unread", isTheirs);
});

on("unsaid", ({ text, line }) => {
  ui.line.value ||= line;
  add(el("li", { class: "unsaid" }, text));
  if (!ui.root.open) toast(text);
});

on("drawer", ({ name }) => {
  if (name !== "chat") return;
  opener.classList.remove("unread");
  ui.root.classList.remove("typing");
  toast();
  requestAnimationFrame(() => (ui.lines.scrollTop = ui.lines.scrollHeight));
});

ui.phrases.addEventListener("click", ({ target }) => {
  if (!target.matches("button")) return;
  send({ do: "chat", text: target.textContent, phrase: target.value });
  ui.root.close();
});

ui.line.addEventListener("click", () => ui.root.classList.add("typing"));
ui.form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (ui.line.value.trim()) send({ do: "chat", text: ui.line.value, phrase: null });
  ui.form.reset();
});
