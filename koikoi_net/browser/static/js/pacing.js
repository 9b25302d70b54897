// The engine never waits for the screen, so what it says is shown in order, at a player's pace.

export class Pacing {
  #steps = [];
  #timer;
  #state = "idle";

  /** `isPaused` is asked before each step. `onIdle` is told when there is none left. */
  constructor(isPaused, onIdle) {
    this.isPaused = isPaused;
    this.onIdle = onIdle;
  }

  get isIdle() {
    return this.#state === "idle";
  }

  add(step) {
    this.#steps.push(step);
    this.advance();
  }

  advance() {
    while (this.isIdle && this.#steps.length && !this.isPaused()) this.#steps.shift()();
  }

  /** For a step to call: the next waits so long. */
  rest(milliseconds) {
    this.#state = "resting";
    this.#timer = setTimeout(() => this.release(), milliseconds);
  }

  /** For a step to call: the next waits for `release`. */
  hold() {
    this.#state = "held";
  }

  release() {
    clearTimeout(this.#timer);
    this.#state = "idle";
    if (!this.#steps.length) this.onIdle();
    this.advance();
  }

  cutRestShort() {
    if (this.#state === "resting") this.release();
  }

  clear() {
    clearTimeout(this.#timer);
    this.#steps = [];
    this.#state = "idle";
  }
}
