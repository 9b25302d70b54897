// The wait between a verdict on this device and its replay: a valid match is reviewed first.

import { reviewHere } from "./device.js";
import { Refused } from "./refused.js";
import { inTurn } from "./turns.js";
import { showShare } from "./verdict-card.js";
import { button, el, fill, parts, text } from "./viewer.js";

/**
 * Has `draw` put the card's replay in `root`, and leaves it without a review if that is skipped or
 * fails. `file` is what was checked. The signal says that `root` is wanted for something else.
 */
export async function reviewAndDraw(card, file, root, draw, signal) {
  if (card.replay.verdict === "valid" && !card.replay.review) await review(card, file, root, signal);
  if (signal?.aborted) return;
  draw();
  parts(root)["checked-by"].textContent = text("verify.yourself");
}

async function review(card, file, root, signal) {
  const waiting = new AbortController();
  const skip = () => waiting.abort(new Refused(text("verify.cancelled")));
  signal?.addEventListener("abort", skip);
  const bar = el("progress");
  const label = el("label", {}, text("verify.reviewing"), bar);
  const skipping = button({ class: "button" }, skip, text("verify.skipReview"));
  fill(root, el("div", { class: "loading", role: "status" }, label, skipping));
  const job = () => reviewHere(file, waiting.signal, (doing, share) => showShare(bar, share));
  try {
    card.replay = await inTurn(waiting.signal, job);
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
  }
  if (document.activeElement === skipping) card.ui.headline.focus({ preventScroll: true });
}
