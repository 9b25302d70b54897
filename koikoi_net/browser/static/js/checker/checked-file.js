// One chosen file on the page: its check, its verdict, and what can be done with it next.

import { check, lookUp, publish, refusal } from "./archive-api.js";
import { checkHere } from "./device.js";
import { Refused } from "./refused.js";
import { inTurn } from "./turns.js";
import { VerdictCard } from "./verdict-card.js";
import { copyOnClick, text } from "./viewer.js";

const MIB = 1024 * 1024;
// A write that the server had begun when the request ended is over by then.
const SETTLING_MS = 1000;

export class CheckedFile extends VerdictCard {
  /**
   * `page` has `maxBytes`, `checksHere`, `seen`, `site`, `token`, `askForToken`, `offer` and
   * `watch`. `stored` is what the archive is already known to hold of this file.
   */
  constructor(file, page, stored) {
    super(file.name);
    Object.assign(this, { file, page });
    const { ui } = this;
    ui.watch.addEventListener("click", () => page.watch(this));
    ui.send.addEventListener("click", () => this.#publish());
    ui.mend.addEventListener("click", () => this.#mend());
    copyOnClick(ui.copy, () => ui.link.href);
    if (stored) this.#showLink("stored", stored);
    this.reading = this.#read();
    this.reading.catch(() => {}); // It is reported when its turn comes.
    this.#check();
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
    this.attempt(
      "verify.queued",
      () => this.#check(),
      async (signal) => {
        const found = await inTurn(signal, () => this.#judge(signal));
        Object.assign(this, { id: found.id, head: found.head });
        this.showVerdict(found);
        if (found.id) page.offer(this);
        if (found.verdict !== "valid" || !page.site) return;
        // Even the question would tell the server which match this is.
        const isKnown = !page.checksHere && (await this.#isInArchive(signal));
        if (!isKnown) this.ui.publish.hidden = Boolean(this.stored);
      },
    );
  }

  async #judge(signal) {
    const { page, name } = this;
    await this.reading;
    if (!page.checksHere)
      return this.#withToken("verify.checking", (token) => check(this.body, token, signal));
    const found = await checkHere(this.body, { name, earlier: page.seen }, signal, this.report);
    if (found.seen) page.seen.push(found.seen);
    return found;
  }

  /** If so, the card says where, or offers to mend it. */
  async #isInArchive(signal) {
    this.report("verify.looking");
    const stored = await lookUp(this.id, signal).catch((error) => {
      if (error.status === 410) throw error; // If the archive cannot say, publishing will.
    });
    if (stored?.damaged) [this.ui.publish.hidden, this.ui.damaged.hidden] = [true, false];
    else if (stored) this.#showLink("stored", stored);
    return Boolean(stored);
  }

  #publish() {
    const unlisted = this.ui.unlisted.checked;
    const show = (stored) => {
      // Somebody else may have been first, and have chosen otherwise.
      this.#showLink(stored.unlisted === unlisted ? "published" : "stored", stored);
    };
    this.attempt(
      "verify.publishing",
      () => this.#publish(),
      async (signal) => {
        if (this.page.checksHere && (await this.#isInArchive(signal))) return;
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
    this.report("verify.looking");
    await new Promise((resolve) => setTimeout(resolve, SETTLING_MS));
    const stored = await lookUp(this.id, signal).catch((error) => {
      if (error.status === 410) throw error;
      const again = () => this.#findOut(show, failure);
      this.retry = () => this.attempt("verify.looking", this.retry, again);
      this.ui.retry.textContent = text("verify.lookAgain");
      throw new Refused(text("verify.unknown"));
    });
    if (stored && !stored.damaged) return show(stored);
    // The button beside the choice is the only way to publish.
    throw new Refused(text("verify.notPublished", { cause: failure.message }), { isFinal: true });
  }

  /** A stored match stays listed or not, whatever is asked. Any other must not become listed. */
  #mend() {
    this.attempt(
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
      this.report(doing);
      try {
        return await request(token);
      } catch (error) {
        if (error.status !== 401) throw error;
      }
      this.report("verify.awaitingToken");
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
}
