// One chosen file on the page: its check, its verdict, and what can be done with it next.

import { Refused, check, lookUp, publish, refusal } from "./archive-api.js";
import { copyOnClick } from "./copy.js";
import { el, fill, parts, stamp } from "./dom.js";
import { text } from "./words.js";

const MIB = 1024 * 1024;
// A write that the server had begun when the request ended is over by then.
const SETTLING_MS = 1000;

export class CheckedFile {
  /**
   * `page` has `maxBytes`, `site`, `token`, `askForToken`, `inTurn`, `offer` and `watch`.
   * `stored` is what the archive is already known to hold of this file.
   */
  constructor(file, page, stored) {
    Object.assign(this, { file, page, node: stamp("result").firstElementChild });
    const ui = (this.ui = parts(this.node));
    fill(ui.about, el("bdi", {}, file.name));
    ui.cancel.addEventListener("click", () => {
      this.request.abort(new Refused(text("verify.cancelled")));
    });
    ui.retry.addEventListener("click", () => this.retry());
    ui.watch.addEventListener("click", () => page.watch(this));
    ui.send.addEventListener("click", () => this.#publish());
    ui.mend.addEventListener("click", () => this.#mend());
    copyOnClick(ui.copy, () => ui.link.href);
    if (stored) this.#showLink("stored", stored);
    this.reading = this.#read();
    this.reading.catch(() => {}); // It is reported when its turn comes.
    this.#check();
  }

  get isBusy() {
    return !this.ui.progress.hidden;
  }

  async #read() {
    const most = this.page.maxBytes;
    if (this.file.size > most)
      throw new Refused(text("verify.tooLarge", { most: most / MIB }), { isFinal: true });
    this.body = await this.file.arrayBuffer().catch(() => {
      throw new Refused(text("verify.notAFile"), { isFinal: true });
    });
  }

  #check() {
    const { page } = this;
    this.#attempt(
      "verify.queued",
      () => this.#check(),
      async (signal) => {
        const { verdict, id, head, replay } = await page.inTurn(signal, async () => {
          await this.reading;
          return this.#withToken("verify.checking", (token) => check(this.body, token, signal));
        });
        Object.assign(this, { id, head });
        this.#showVerdict(replay);
        if (verdict === "valid") await this.#offerNext(signal);
      },
    );
  }

  #showVerdict(replay) {
    const { ui } = this;
    const { verdict, headline, meaning, id } = (this.replay = replay);
    this.node.classList.add(verdict);
    fill(ui.sign, stamp(`icon-${verdict}`));
    ui.headline.textContent = headline;
    const by = text(id ? "verify.byServer" : "verify.notALog");
    fill(ui.about, el("bdi", {}, this.file.name), " · ", by);
    // What "valid" means is under the replay. Any other verdict calls for something to be done.
    fill(ui.meaning, id && verdict !== "valid" ? meaning.map((said) => el("p", {}, said)) : []);
    if (id) this.page.offer(this);
  }

  async #offerNext(signal) {
    this.ui.doing.textContent = text("verify.looking");
    const stored = await lookUp(this.id, signal).catch((error) => {
      if (error.status === 410) throw error; // If the archive cannot say, publishing will.
    });
    if (stored?.damaged) this.ui.damaged.hidden = false;
    else if (stored) this.#showLink("stored", stored);
    else this.ui.publish.hidden = Boolean(this.stored);
  }

  #publish() {
    const unlisted = this.ui.unlisted.checked;
    const show = (stored) => {
      // Somebody else may have been first, and have chosen otherwise.
      this.#showLink(stored.unlisted === unlisted ? "published" : "stored", stored);
    };
    this.#attempt(
      "verify.publishing",
      () => this.#publish(),
      async (signal) => {
        try {
          show(await this.#send("verify.publishing", unlisted, signal));
        } catch (error) {
          // Only the archive's own refusal says that it holds nothing.
          if (!(error instanceof Refused) || (error.status >= 400 && error.status < 500))
            throw error;
          await this.#findOut(show, error);
        }
      },
    );
  }

  /** After a `failure` that may have come once the match was stored. */
  async #findOut(show, failure) {
    const { signal } = (this.request = new AbortController());
    this.ui.doing.textContent = text("verify.looking");
    await new Promise((resolve) => setTimeout(resolve, SETTLING_MS));
    const stored = await lookUp(this.id, signal).catch((error) => {
      if (error.status === 410) throw error;
      const again = () => this.#findOut(show, failure);
      this.retry = () => this.#attempt("verify.looking", this.retry, again);
      this.ui.retry.textContent = text("verify.lookAgain");
      throw new Refused(text("verify.unknown"));
    });
    if (stored && !stored.damaged) return show(stored);
    // The button beside the choice is the only way to publish.
    throw new Refused(text("verify.notPublished", { cause: failure.message }), { isFinal: true });
  }

  /** A stored match stays listed or not, whatever is asked. Any other must not become listed. */
  #mend() {
    this.#attempt(
      "verify.mending",
      () => this.#mend(),
      async (signal) => this.#showLink("stored", await this.#send("verify.mending", true, signal)),
    );
  }

  #send(doing, unlisted, signal) {
    return this.#withToken(doing, (token) => publish(this.body, unlisted, token, signal));
  }

  /** The file keeps its turn while the token is asked for, so that no other asks again. */
  async #withToken(doing, request) {
    for (;;) {
      const { token } = this.page;
      this.ui.doing.textContent = text(doing);
      try {
        return await request(token);
      } catch (error) {
        if (error.status !== 401) throw error;
      }
      this.ui.doing.textContent = text("verify.awaitingToken");
      if (token === this.page.token) await this.page.askForToken(this.request.signal);
    }
  }

  #showLink(how, { id, head = this.head, unlisted }) {
    const { ui } = this;
    ui.publish.hidden = ui.damaged.hidden = true;
    if (head !== this.head) throw refusal(409);
    this.stored = { id, unlisted };
    ui.stored.hidden = false;
    ui.where.textContent = text(`verify.${how}${unlisted ? "Unlisted" : ""}`);
    ui.link.href = `${this.page.site}m/${id}`;
    ui.link.textContent = ui.link.href;
  }

  /** Says what `work` is `doing`, and then why it failed, if it did. */
  async #attempt(doing, retry, work) {
    const { ui } = this;
    Object.assign(this, { retry, request: new AbortController() });
    ui.doing.textContent = text(doing);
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
