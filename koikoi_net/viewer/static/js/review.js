// The review: mistakes on the timeline and in a list, and the way from one to the next.

import { drawChoices } from "./choices.js";
import { button, el, fill, player, say } from "./dom.js";
import { bindKeys } from "./keys.js";
import { stopsOf } from "./slider.js";
import { text } from "./words.js";

const COSTLIEST = 3;

export class Review {
  // While trying: the decision at hand, and what the reader has done about it.
  #attempt = {};
  // Whether "Try it yourself" has been offered. It is ticked before any answer is first shown.
  #offered = false;
  #about;

  constructor(ui, replay, playback, board, signal) {
    Object.assign(this, { ui, replay, playback, board });
    const { decisions, caveat } = replay.review;
    ui.caveat.textContent = caveat;
    this.decisions = decisions;
    this.mistakes = decisions.filter(({ mistake }) => mistake).map((one) => this.#drawMistake(one));
    ui["score-tab"].addEventListener("click", () => this.setOpen(false));
    ui["review-tab"].addEventListener("click", () => this.setOpen(true));
    ui.trying.addEventListener("change", () => {
      playback.trying = ui.trying.checked;
      this.#try({});
    });
    ui.mistake.addEventListener("click", () => this.toMistake(1));
    bindKeys({ m: () => this.toMistake(1), "Shift+m": () => this.toMistake(-1) }, ui.board, signal);
  }

  #row(decision) {
    const link = button(
      {},
      () => this.#goTo(decision),
      player(this.replay, decision.seat),
      el("span", {}, decision.place),
      el("b", {}, `−${decision.loss.toFixed(1)}`),
    );
    return el("li", {}, link);
  }

  #drawMistake(decision) {
    const flag = el("span", { class: `seat-${decision.seat}` });
    const row = this.#row(decision);
    this.ui.flags.append(flag);
    this.ui.mistakes.append(row);
    return { ...decision, flag, row };
  }

  /** In one player's view, it is about that player. */
  #drawSummary() {
    const { view } = this.playback;
    if (view === this.#about) return;
    this.#about = view;
    const { summary, heading } = this.replay.review.readers[view] ?? this.replay.review;
    const worst = this.mistakes.filter(this.#inView).sort((a, b) => b.loss - a.loss);
    const rows = worst.slice(0, COSTLIEST).map((one) => this.#row(one));
    fill(
      this.ui.summary,
      summary.map((line) => el("p", {}, line)),
      el("h3", {}, heading),
      el("ul", { class: "mistakes" }, rows),
    );
  }

  #open() {
    this.playback.reviewing = true;
    this.playback.trying ||= !this.#offered;
  }

  /** A decision names its player's cards, so the other player's view has none of it. */
  #inView = ({ seat }) => (this.playback.view ?? seat) === seat;

  get #here() {
    return this.decisions.find(({ frame }) => frame === this.playback.index);
  }

  /** The seat in whose place the reader is choosing, and who must not see the other hand. */
  get tryingAs() {
    const here = this.#here;
    const { reviewing, trying } = this.playback;
    return reviewing && trying && here && this.#inView(here) ? here.seat : null;
  }

  setOpen(reviewing) {
    if (reviewing) this.#open();
    this.playback.set({ reviewing });
  }

  /** The next one, or with -1 the one before. After the last comes the first. */
  toMistake(direction) {
    const { index } = this.playback;
    const mistakes = this.mistakes.filter(this.#inView);
    if (direction < 0) mistakes.reverse();
    const next = mistakes.find(({ frame }) => (frame - index) * direction > 0) ?? mistakes[0];
    if (next) return this.#goTo(next);
    this.setOpen(true);
    say(this.ui.says, text("review.none"));
  }

  #goTo({ frame }) {
    this.#open();
    this.playback.stopAt(frame);
    this.ui.review.scrollTop = 0;
    if (document.activeElement === document.body) this.ui.theatre.focus({ preventScroll: true });
    this.ui.theatre.scrollIntoView({ block: "nearest" });
  }

  #try(progress) {
    this.#attempt = { decision: this.#here, ...progress };
    this.playback.step(0);
  }

  /** Returns what the caption should say in place of the last move, if anything. */
  update() {
    const { ui, playback } = this;
    const { index, holdsBack, reviewing: isOpen } = playback;
    const stops = stopsOf(this.replay, playback);
    this.#offered ||= isOpen;
    this.#drawSummary();
    ui.trying.checked = playback.trying;
    ui["score-tab"].setAttribute("aria-pressed", !isOpen);
    ui["review-tab"].setAttribute("aria-pressed", isOpen);
    ui.stage.classList.toggle("reviewing", isOpen);
    for (const mistake of this.mistakes) {
      const { flag, row, frame } = mistake;
      flag.hidden = row.hidden = !this.#inView(mistake) || (holdsBack && frame > index);
      flag.style.setProperty("--at", stops[frame] / stops.at(-1));
      row.setAttribute("aria-current", frame === index);
    }

    const here = this.#here;
    const decision = here && this.#inView(here) ? here : null;
    if (this.#attempt.decision !== here) this.#attempt = { decision: here };
    const attempt = this.tryingAs === null ? null : this.#attempt;
    if (attempt && !attempt.answered) playback.stop();
    const hadFocus = ui.stage.contains(document.activeElement);
    const { panel, remark } = drawChoices(this, isOpen && decision, attempt, (progress) =>
      this.#try(progress),
    );
    // With no choice at hand, the summary is what there is to read.
    ui.review.classList.toggle("between-choices", !decision);
    const absent = here ? "review.notShown" : "review.nothing";
    // If the button went after the last choice, it would tell that the match is about to end.
    const next =
      this.decisions.find((later) => later.frame > index && this.#inView(later)) ??
      (holdsBack && { frame: stops.length - 1 });
    fill(
      ui.position,
      isOpen && (panel ?? el("p", {}, text(absent))),
      next && button({ class: "button" }, () => this.#goTo(next), text("review.nextChoice")),
    );
    // The button that had the focus is gone, and Tab should go on from here.
    if (hadFocus && !ui.stage.contains(document.activeElement))
      ui.position.focus({ preventScroll: true });
    return remark ? { place: decision.place, says: remark } : null;
  }
}
