// The player's choice: the legal moves that the worker lists, laid over the board as buttons.

import { guard } from "./guard.js";
import { button, el, fill, text } from "./viewer.js";

const MARKS = ["able", "unable", "chosen", "wanted", "hinted"];

export class Turn {
  #chosen = null;
  #hint = null;

  /** `prompt(lead, detail)` puts words under the table, and `choose(option)` answers `ask`. */
  constructor(board, match, ask, { prompt, choose }) {
    Object.assign(this, { board, match, ask, prompt, choose });
    this.hand = ask.hand ?? [];
    for (const playable of this.hand) {
      const label = `${match.cards[playable.card].label}. ${playable.lead}`;
      this.#offer(playable.card, label, () => this.#tap(playable));
    }
    for (const { card, label, option } of ask.table ?? [])
      this.#offer(card, label, () => choose(option));
    const call = ({ option, kind, label, says }) =>
      button(
        { class: kind, value: option, "data-next": "" },
        () => choose(option),
        el("b", {}, label),
        el("span", {}, says),
      );
    fill(board.ui["calls-to-make"], (ask.calls ?? []).map(call));
    this.#draw();
    // A first tap on a hand card makes no move, so it need not wait.
    if (!ask.hand) guard(board.root);
  }

  get controls() {
    return [...this.board.root.querySelectorAll(".pick, .calls button")];
  }

  /** Takes its buttons and marks off the board. */
  end() {
    for (const control of this.controls) control.remove();
    for (const face of this.board.faces) face.classList.remove(...MARKS);
  }

  /** Shows what a hand card would take. With null, none is chosen. */
  select(playable) {
    if (playable === this.#chosen) return;
    this.#chosen = playable;
    for (const pick of this.board.ui.table.querySelectorAll(".pick")) pick.remove();
    for (const { option, takes } of playable?.ways ?? []) {
      for (const card of takes) {
        const label = text("table.take", { card: this.match.cards[card].label });
        this.#offer(card, label, () => this.choose(option));
      }
    }
    this.#draw();
  }

  showHint(hint) {
    this.#hint = hint;
    const isHinted = ({ option }) => option === hint.option;
    this.select(this.hand.find(({ ways }) => ways.some(isHinted)) ?? null);
    this.#draw();
  }

  /** An arrow key. Among the hand's cards, moving also chooses. */
  step(by) {
    const focused = document.activeElement;
    const within = this.board.ui.table.contains(focused) || !this.hand.length;
    const row = this.controls.filter((control) => within !== Boolean(control.closest(".hand")));
    const from = row.indexOf(focused);
    const next = from < 0 || !(within || this.#chosen) ? Math.max(from, 0) : from + by;
    const place = (next + row.length) % row.length;
    row[place].focus();
    if (!within) this.select(this.hand[place]);
  }

  #offer(card, label, action) {
    const attributes = { class: "pick", "aria-label": label, title: label, "data-next": "" };
    this.board.faces[card].append(button(attributes, action));
  }

  #tap(playable) {
    if (playable !== this.#chosen) {
      this.select(playable);
      guard(this.board.root);
    } else if (playable.ways.length === 1) this.choose(playable.ways[0].option);
    else this.board.ui.table.querySelector(".pick").focus();
  }

  #draw() {
    const { board, ask } = this;
    const chosen = this.#chosen;
    const ways = chosen?.ways ?? (ask.table ?? []).map((way) => ({ ...way, takes: [way.card] }));
    const hinted = ways.find(({ option }) => option === this.#hint?.option);
    board.faces.forEach((face, card) => {
      const playable = this.hand.find((item) => item.card === card);
      const marks = {
        able: playable?.ways[0].takes.length,
        unable: ask.hand && !playable && face.closest(".hand"),
        chosen: card === chosen?.card,
        wanted: ways.some(({ takes }) => takes.includes(card)),
        hinted: ways.length > 1 && hinted?.takes.includes(card),
      };
      for (const mark of MARKS) face.classList.toggle(mark, Boolean(marks[mark]));
      if (!playable) return;
      const pick = face.querySelector(".pick");
      pick.setAttribute("aria-pressed", marks.chosen);
      pick.toggleAttribute("data-next", !chosen || (marks.chosen && ways.length === 1));
    });
    for (const call of board.ui["calls-to-make"].children)
      call.classList.toggle("hinted", Number(call.value) === this.#hint?.option);

    const { lead, detail } = chosen ?? ask;
    if (this.#hint && (hinted || ask.calls)) {
      const advice = el(
        "span",
        { class: "advice" },
        el("b", {}, text("table.hint")),
        " ",
        this.#hint.text,
      );
      this.prompt(ask.calls && lead, advice);
    } else this.prompt(lead, detail);
  }
}
