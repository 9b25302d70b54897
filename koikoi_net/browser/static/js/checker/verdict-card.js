// The card of one check: how it is getting on, its verdict, and why a step failed.

import { Refused } from "./refused.js";
import { el, fill, parts, say, stamp, text } from "./viewer.js";

export function showShare(bar, share) {
  if (share) bar.value = share;
  else bar.removeAttribute("value");
}

export class VerdictCard {
  constructor(name) {
    Object.assign(this, { name, node: stamp("result").firstElementChild });
    const ui = (this.ui = parts(this.node));
    fill(ui.about, el("bdi", {}, name));
    ui.cancel.addEventListener("click", () => {
      this.request.abort(new Refused(text("verify.cancelled")));
    });
    ui.retry.addEventListener("click", () => this.retry());
  }

  get isBusy() {
    return !this.ui.progress.hidden;
  }

  /** As in `koikoi verify`, what is wrong beyond the log's own verdict is said first. */
  showVerdict({ replay, accusation, caveat }) {
    const { ui } = this;
    const { verdict, headline, meaning, id } = (this.replay = replay);
    const tone = accusation ? "invalid" : verdict;
    this.node.classList.add(tone);
    fill(ui.sign, stamp(`icon-${tone}`));
    ui.headline.textContent = accusation ?? headline;
    fill(ui.about, el("bdi", {}, this.name), " · ", text(id ? "verify.by" : "verify.notALog"));
    // What "valid" means is under the replay. Any other verdict calls for something to be done.
    const more = [accusation && headline, caveat, ...(id && verdict !== "valid" ? meaning : [])];
    fill(
      ui.meaning,
      more.filter(Boolean).map((said) => el("p", {}, said)),
    );
  }

  /** `doing` is a message's key, and `share` how much of it is done, if that is known. */
  report = (doing, share) => {
    say(this.ui.doing, text(doing));
    showShare(this.ui.bar, share);
  };

  /** Says what `work` is `doing`, and then why it failed, if it did. */
  async attempt(doing, retry, work) {
    const { ui } = this;
    Object.assign(this, { retry, request: new AbortController() });
    this.report(doing);
    ui.retry.textContent = text("verify.again");
    ui.problem.hidden = true;
    this.#setBusy(true);
    try {
      await work(this.request.signal);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      ui.cause.textContent = error.message;
      ui.retry.hidden = error.isFinal;
      ui.problem.hidden = false;
    } finally {
      this.#setBusy(false);
    }
  }

  #setBusy(isBusy) {
    const { ui } = this;
    const had = document.activeElement;
    ui.progress.hidden = !isBusy;
    ui.publish.inert = ui.damaged.inert = isBusy;
    // If what had the focus has gone, it goes to the next thing to do, but never to Publish.
    const isGone = (node) => node.closest("[hidden], [inert]");
    if (!this.node.contains(had) || !isGone(had)) return;
    [ui.retry, ui.cancel, ui.copy, ui.headline].find((node) => !isGone(node)).focus();
  }
}
