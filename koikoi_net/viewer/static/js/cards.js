// Cards as elements.

import { el, svg } from "./dom.js";
import { text } from "./words.js";

const { cards: SPRITE, deck } = document.querySelector("[data-cards]").dataset;
const DECK = deck && JSON.parse(deck);

function picture(symbol, label) {
  return svg(
    "svg",
    { viewBox: "0 0 100 164", role: "img" },
    svg("title", {}, label),
    DECK ? cutFromDeck(symbol) : svg("use", { href: `${SPRITE}#card-${symbol}` }),
  );
}

/** For the page that plays. browser/deck.py says why, and where each card lies. */
function cutFromDeck(symbol) {
  const { href, across, down } = DECK;
  const [month, row] = symbol === "back" ? [0, 0] : symbol.split("-");
  const size = { width: 13 * across, height: 5 * down };
  return svg("image", { href, x: -month * across, y: -row * down, ...size });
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
