// The lesson, and the yaku, cards and rules of the match at hand.

import { DATA, remember } from "./memory.js";
import { tabbedDrawer } from "./pages.js";
import { el, face, faces, inJapanese, stamp } from "./viewer.js";

let guide = DATA.guide;

export function setGuide(given) {
  guide = given;
  redraw();
}

/** Rules, as pairs of a heading and its sentences. */
export function statements(sections) {
  const item = (sentence) => el("li", {}, sentence);
  return sections.map(([heading, said]) => [el("h3", {}, heading), el("ul", {}, said.map(item))]);
}

function lesson() {
  remember("taught", true);
  return stamp("lesson");
}

function yaku() {
  const entry = ({ name, japanese, guide: says, example }) =>
    el(
      "section",
      { class: "entry" },
      el("h3", {}, name, " ", inJapanese(japanese)),
      el("p", {}, says),
      faces(guide, example),
    );
  return [Object.values(guide.yaku).map(entry), el("p", { class: "note" }, guide.yaku_notes)];
}

function cards() {
  const named = (card) => el("li", {}, el("ul", {}, face(card)), card.motif);
  return [...new Set(guide.cards.map(({ flower }) => flower))].map((month) =>
    el(
      "section",
      { class: "entry" },
      el("h3", {}, month),
      el("ul", { class: "named" }, guide.cards.filter(({ flower }) => flower === month).map(named)),
    ),
  );
}

function rules() {
  return el("div", { class: "statements" }, statements(guide.all_rules));
}

const redraw = tabbedDrawer("help", { lesson, yaku, cards, rules });
