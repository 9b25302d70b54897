// The table, the hands and the piles of one frame.

import { back, face } from "./cards.js";
import { drawChips } from "./chips.js";
import { arrange, el, fill, forScreenReaders, parts, player, stamp } from "./dom.js";
import { animate, measure } from "./motion.js";
import { inJapanese, text, withFields } from "./words.js";

const KINDS = ["bright", "animal", "ribbon", "chaff"];
const HAND_SIZE = 8;
// A deal's eight cards lie in the middle, and later ones go to the right, then to the left.
const COLUMNS = [2, 3, 4, 5, 6, 1];

export class Board {
  /** `columns` are those that the table always has, in the order in which they fill. */
  constructor(root, replay, columns = COLUMNS) {
    this.root = root;
    this.columns = columns;
    this.replay = replay;
    this.ui = parts(root);
    // One element for each card, which moves from place to place.
    this.faces = replay.cards.map(face);
    this.seats = [0, 1].map((seat) => this.#makeSeat(seat));
    this.ui.stock.append(back());
  }

  #makeSeat(seat) {
    const node = stamp("seat").firstElementChild;
    const ui = parts(node);
    node.dataset.seat = seat;
    node.setAttribute("aria-label", text("board.side", this.replay.players[seat]));
    ui.name.append(player(this.replay, seat));
    return { ...ui, node, backs: Array.from({ length: HAND_SIZE }, back) };
  }

  /**
   * `only` is the seat whose hand alone is shown, or null. `motion` is how the cards get there.
   * Returns how many milliseconds that takes.
   */
  show(frame, { near, only }, motion) {
    const before = measure(this.root, this.faces);
    const from = this.#source(frame.move);
    arrange(this.ui.near, [this.seats[near].node]);
    arrange(this.ui.far, [this.seats[1 - near].node]);
    this.#drawField(frame);
    frame.seats.forEach((state, seat) => {
      this.#drawHand(seat, state, only === null || only === seat || state.shown);
      this.#drawPile(seat, state);
      this.#drawPlate(seat, frame);
    });
    this.drawYaku(frame);
    this.#mark(frame);
    fill(this.ui.shout, motion === "forward" && this.#shout(frame));
    return motion ? animate(this.faces, before, from, motion === "forward" ? frame.move : {}) : 0;
  }

  /** How many fit depends on the board's size. */
  drawYaku(frame) {
    frame.seats.forEach((state, seat) => drawChips(this.seats[seat].yaku, this.replay, state));
  }

  /** Where a card comes from if it was not in sight. */
  #source(move) {
    const hand = move.kind === "play" && this.seats[move.seat].hand.lastElementChild;
    return (hand || this.ui.stock).getBoundingClientRect();
  }

  #drawField({ table, slots, stock, left, drawn }) {
    for (const face of this.faces) face.style.removeProperty("grid-area");
    slots.forEach((card, slot) => {
      const column = this.columns[slot >> 1] ?? (slot >> 1) + 1;
      if (card !== null) this.faces[card].style.gridArea = `${(slot % 2) + 1} / ${column}`;
    });
    const columns = Math.max(this.columns.length, Math.ceil(slots.length / 2));
    this.ui.table.style.setProperty("--columns", columns);
    arrange(
      this.ui.table,
      table.map((card) => this.faces[card]),
    );
    arrange(this.ui.drawn, drawn === null ? [] : [this.faces[drawn]]);
    fill(
      this.ui.left,
      el("span", { "aria-hidden": "true" }, stock),
      forScreenReaders(withFields(left, { count: stock })),
    );
  }

  #drawHand(seat, { hand }, open) {
    const ui = this.seats[seat];
    arrange(
      ui.hand,
      hand.map((card, n) => (open && card !== null ? this.faces[card] : ui.backs[n])),
    );
    ui.hand.style.setProperty("--covered", Math.max(1, hand.length - 1));
  }

  #drawPile(seat, { pile, cup_is_chaff }) {
    const ui = this.seats[seat];
    for (const kind of KINDS) {
      const cards = pile.filter((card) => this.replay.cards[card].kind === kind);
      const count = cards.length;
      arrange(
        ui[kind],
        cards.map((card) => this.faces[card]),
      );
      ui[kind].style.setProperty("--covered", Math.max(1, count - 1));
      ui[`${kind}-count`].textContent =
        kind === "chaff" && cup_is_chaff ? text("board.withCup", { count }) : count;
    }
  }

  #drawPlate(seat, frame) {
    const ui = this.seats[seat];
    const { called } = frame.seats[seat];
    ui.node.classList.toggle("moving", frame.move.seat === seat);
    fill(ui.total, withFields(frame.points[seat], { count: el("b", {}, frame.totals[seat]) }));
    ui.dealer.hidden = frame.dealer !== seat;
    ui.calls.hidden = !called;
    ui.calls.textContent = called;
  }

  #mark({ move }) {
    const shown = (move.shows ?? []).flatMap(({ cards }) => cards);
    const involved = [move.card, ...(move.takes ?? []), ...shown];
    this.faces.forEach((face, card) => face.classList.toggle("involved", involved.includes(card)));
  }

  #shout({ move, seats }) {
    const shout = (japanese, term) =>
      el("p", { class: move.kind }, inJapanese(japanese), el("span", {}, term));
    if (["koikoi", "stop"].includes(move.kind))
      return shout(text(`shout.${move.kind}.ja`), text(`shout.${move.kind}`));
    const made = move.kind === "draw" ? seats[move.seat].formed : [];
    const named = (field) => made.map((id) => this.replay.yaku[id][field]).join(" + ");
    return made.length ? shout(named("japanese"), named("name")) : null;
  }
}
