// Which frame is on show, from whose side, and autoplay.

import { startOfRound } from "./timeline.js";

// How long autoplay rests on a frame: time enough to watch it and to read what it says.
const REST_MS = { deal: 2000, payment: 3600, koikoi: 1900, stop: 1700 };
const MOVE_MS = 1000;
const CAPTURE_MS = 1500;
const YAKU_MS = 2900;

export class Playback {
  index = 0;
  view = null;
  ahead = false;
  reviewing = false;
  trying = false;
  speed = 1;
  playing = false;
  #timer;

  /** `changed` is told how the cards should move: "forward", "back" or null. */
  constructor(frames, changed) {
    this.frames = frames;
    this.changed = changed;
  }

  get frame() {
    return this.frames[this.index];
  }

  get atEnd() {
    return this.index === this.frames.length - 1;
  }

  /** Whether what comes after this frame is kept from the reader. */
  get holdsBack() {
    return this.view !== null && !this.ahead && !this.atEnd;
  }

  /** Autoplay, if it is on, carries on from there. */
  goTo(wanted) {
    const index = Math.max(0, Math.min(wanted, this.frames.length - 1));
    const motion = { 1: "forward", [-1]: "back" }[index - this.index] ?? null;
    const crossesDeals = this.frames[index].deal !== this.frame.deal;
    this.index = index;
    this.#wait();
    this.changed(motion === "back" && crossesDeals ? null : motion);
  }

  step(by) {
    this.playing = false;
    this.goTo(this.index + by);
  }

  stopAt(index) {
    this.step(index - this.index);
  }

  /** To its payment, or as far as it was played. */
  goToEndOfRound(round) {
    const ofRound = (frame) => frame.round === round && frame.move.kind !== "end";
    this.stopAt(this.frames.findLastIndex(ofRound));
  }

  goToRound(round) {
    const start = startOfRound(this.frames, Math.max(round, 1));
    this.goTo(start < 0 ? Infinity : start);
  }

  nextRound() {
    this.goToRound(this.frame.round + 1);
  }

  /** As on a music player: first to the start of this one. */
  previousRound() {
    this.goToRound(this.frame.round - (this.frame.step ? 0 : 1));
  }

  /** Change `view`, `ahead`, `reviewing` or `trying`. */
  set(choices) {
    Object.assign(this, choices);
    this.changed(null);
  }

  toggle() {
    this.playing = !this.playing;
    if (!this.playing) this.goTo(this.index);
    else this.goTo(this.atEnd ? 0 : this.index + 1);
  }

  stop() {
    this.playing = false;
    clearTimeout(this.#timer);
  }

  #wait() {
    clearTimeout(this.#timer);
    this.playing &&= !this.atEnd;
    if (this.playing) {
      this.#timer = setTimeout(() => this.goTo(this.index + 1), rest(this.frame) / this.speed);
    }
  }
}

function rest({ move, seats }) {
  if (move.kind === "draw" && seats[move.seat].formed.length) return YAKU_MS;
  if (move.shows) return REST_MS.payment;
  return REST_MS[move.kind] ?? (move.takes?.length ? CAPTURE_MS : MOVE_MS);
}
