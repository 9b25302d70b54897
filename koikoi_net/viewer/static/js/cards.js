// Cards as elements.

import { el, svg } from "./dom.js";
import { text } from "./words.js";

const SPRITE = document.querySelector("[data-cards]").dataset.cards;

function picture(symbol, label) {
  return svg(
    "svg",
    { viewBox: "0 0 100 164", role: "img" },
    svg("title", {}, label),
    svg("use", { href: `${SPRITE}#card-${symbol}` }),
  );
}

/** `card` is an item of the replay's `cards`. Its month is written on it, for newcomers. */
export function face(card) {
  return el(
    "li",
    { class: "card", "data-card": card.code },
    picture(card.code, card.label),
    el("span", { class: "month", "aria-hidden": "true" }, card.month),
  );
}

/** A row of cards that stay where they are. */
export function faces(replay, cards) {
  return el(
    "ul",
    { class: "cards" },
    cards.map((card) => face(replay.cards[card])),
  );
}

export function back() {
  return el("li", { class: "card back" }, picture("back", text("board.back")));
}
