// The choices in one position: their values, or buttons with which the reader picks first.

import { faces } from "./cards.js";
import { button, el, fill, player } from "./dom.js";
import { text } from "./words.js";

/**
 * Marks the board, and returns the `panel` for the review and a `remark` for the caption.
 * `attempt` is null unless the reader is trying, and `advance` is given its next state: the `card`
 * that is laid while its capture is still to be picked, or `answered` and any option `picked`.
 */
export function drawChoices({ ui, replay, board }, decision, attempt, advance) {
  for (const face of board.faces) face.querySelector(".value, .pick")?.remove();
  fill(ui["stop-or-call"]);
  if (!decision) return {};
  const view = { ui, replay, board, decision };
  return attempt && !attempt.answered ? ask(view, attempt, advance) : answer(view, attempt?.picked);
}

function ask({ ui, replay, board, decision }, { card: laid }, advance) {
  const { options } = decision;
  const pick = (picked) => () => advance({ answered: true, picked });
  const offer = (card, action) => {
    const label = replay.cards[card].title;
    board.faces[card].append(button({ class: "pick", "aria-label": label }, action));
  };
  for (const [card, ways] of byCard(options)) {
    offer(card, ways.length > 1 ? () => advance({ card }) : pick(ways[0]));
    if (card === laid) for (const way of ways) offer(way.capture, pick(way));
  }
  fill(
    ui["stop-or-call"],
    calls(options).map((option) => button({}, pick(option), option.label)),
  );
  const remark = laid === undefined ? decision.question : text("review.askCapture");
  const rows = options.map((option) =>
    el("li", {}, button({}, pick(option), pictured(replay, option))),
  );
  const panel = [
    el("h3", {}, remark),
    el("ul", { class: "choices" }, rows),
    button({ class: "button" }, pick(undefined), text("review.answer")),
  ];
  return { panel, remark };
}

function answer({ ui, replay, board, decision }, picked) {
  const { seat, place, says, real, why } = decision;
  const options = [...decision.options].sort((a, b) => a.loss - b.loss || b.best - a.best);
  const tone = (ways) => {
    if (ways.some(({ best }) => best)) return "best";
    return ways.every(({ mistake }) => mistake) ? "poor" : "";
  };
  for (const [card, ways] of byCard(options)) {
    const played = ways.some(({ chosen }) => chosen) ? "played" : "";
    const attributes = { class: `value ${tone(ways)} ${played}` };
    board.faces[card].append(el("span", attributes, ways[0].value));
  }
  fill(
    ui["stop-or-call"],
    calls(decision.options).map((option) =>
      el(
        "span",
        { class: `${tone([option])} ${option.chosen ? "played" : ""}` },
        `${option.label} ${option.value}`,
      ),
    ),
  );
  const rows = options.map((option) => {
    const is = { best: option.best, played: option.chosen, yours: option === picked };
    const tags = Object.entries(is)
      .filter(([, applies]) => applies)
      .map(([tag]) => el("i", { class: tag }, text(`review.${tag}`)));
    const value = el("b", { class: tone([option]) }, option.value);
    return el("li", {}, el("div", {}, pictured(replay, option, tags), value));
  });
  const remark = picked
    ? `${text("review.picked", { choice: picked.label })} ${picked.grade}`
    : says;
  const panel = [
    el("h3", {}, player(replay, seat), el("span", {}, place)),
    el("p", {}, remark),
    picked && el("p", {}, real),
    el("p", {}, el("i", { class: "best" }, text("review.best")), why),
    el("small", { class: "over-values" }, replay.review.values),
    el("ul", { class: "choices" }, rows),
  ];
  return { panel, remark: picked || decision.mistake ? remark : null };
}

/** The options by the card to point at. A card that matches two has two. */
function byCard(options) {
  const cards = new Set(options.map(({ card }) => card).filter((card) => card !== null));
  return [...cards].map((card) => [card, options.filter((option) => option.card === card)]);
}

/** To stop or to call, which have no card. */
function calls(options) {
  return options.filter(({ card }) => card === null);
}

function pictured(replay, { card, capture, label }, tags = []) {
  const cards = faces(
    replay,
    [card, capture].filter((one) => one !== null),
  );
  cards.setAttribute("aria-hidden", "true");
  return [cards, el("span", {}, label, " ", tags)];
}
