// The rules that a match was played under, and its yaku.

import { face } from "./cards.js";
import { el, fill } from "./dom.js";

// The yaku that take any cards of a kind are shown by this many examples.
const MOST_SHOWN = 6;

export function drawRules(ui, replay) {
  fill(ui.rules, replay.rules.map((line) => el("li", { class: line.startsWith(" ") && "detail" }, line.trim())));
  // Drawn on demand, as they would double the cards on the page.
  const drawYaku = () => fill(ui["yaku-list"], Object.values(replay.yaku).map((yaku) => entry(replay, yaku)));
  ui["yaku-guide"].addEventListener("toggle", drawYaku, { once: true });
}

function entry(replay, { name, japanese, cards, points, among }) {
  return el(
    "li",
    {},
    el("h3", {}, name, " ", el("span", { lang: "ja" }, japanese)),
    el("p", {}, el("b", {}, points), ` for ${cards}`),
    el("ul", { class: "cards" }, among.slice(0, MOST_SHOWN).map((card) => face(replay.cards[card]))),
  );
}
