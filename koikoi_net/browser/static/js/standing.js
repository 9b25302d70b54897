// How the match stands: the score sheet, both piles with the way to each yaku, and the moves.

import { tabbedDrawer } from "./pages.js";
import { el, face, faces, player, text } from "./viewer.js";

let match;
let frame;

export function updateStanding(shownMatch, shownFrame) {
  [match, frame] = [shownMatch, shownFrame];
  redraw();
}

/** Ours first. */
function seats() {
  return [match.seat, 1 - match.seat];
}

function score() {
  const heading = (...label) => el("th", { scope: "col" }, label);
  const gain = (points) => el("td", {}, points > 0 ? `+${points}` : points || "");
  const rows = match.results.map(({ won_with, points }, n) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, n + 1),
      el("td", {}, won_with),
      seats().map((seat) => gain(points[seat])),
    ),
  );
  const headings = [
    heading(text("sheet.round")),
    heading(text("sheet.how")),
    seats().map((seat) => heading(player(match, seat))),
  ];
  const total = [
    el(
      "th",
      { scope: "row", colspan: 2 },
      text(match.stake ? "sheet.totalFrom" : "sheet.total", match),
    ),
    seats().map((seat) => el("td", {}, frame.totals[seat])),
  ];
  const key = (seat) =>
    el("p", { class: "key" }, player(match, seat), text("table.fingerprint", match.players[seat]));
  return [
    el(
      "table",
      { class: "tally" },
      el("thead", {}, el("tr", {}, headings)),
      el("tbody", {}, rows),
      el("tfoot", {}, el("tr", {}, total)),
    ),
    match.who && el("p", { class: match.doubtful ? "notice" : "note" }, match.who),
    !match.practice && seats().map(key),
  ];
}

function piles() {
  return seats().map((seat) => {
    const { pile, worth } = frame.seats[seat];
    const made = Object.entries(worth).map(([id, points]) =>
      el("li", { class: "made" }, `${match.yaku[id].name} ${points}`),
    );
    return el(
      "section",
      { class: "takings-of" },
      el("h2", {}, player(match, seat)),
      pile.length ? faces(match, pile) : el("p", { class: "note" }, text("table.noCards")),
      made.length > 0 && el("ul", { class: "yaku" }, made),
      frame.progress[seat].map(begun),
    );
  });
}

/** The cards that it has, and faintly those that are still to be had. */
function begun({ id, says, have, out }) {
  const faint = out.map((card) => face(match.cards[card]));
  for (const card of faint) card.classList.add("missing-card");
  const cards = faces(match, have);
  cards.append(...faint);
  const words = el("div", {}, el("h3", {}, says), el("p", {}, match.yaku[id].guide));
  return el("div", { class: "entry begun" }, words, cards);
}

function moves() {
  const turn = (sentences) =>
    el(
      "div",
      { class: "entry" },
      sentences.map((said) => el("p", {}, said)),
    );
  return [el("p", { class: "note" }, text("table.moves")), frame.moves.map(turn)];
}

const redraw = tabbedDrawer("standing", { score, piles, moves });
