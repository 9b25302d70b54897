// "Check it on this device", on the page of an archived match.

import { download } from "./archive-api.js";
import { checkHere } from "./device.js";
import { reviewAndDraw } from "./reviewing.js";
import { inTurn } from "./turns.js";
import { VerdictCard } from "./verdict-card.js";
import { fill } from "./viewer.js";

/**
 * `stage` is the page's viewer: its `root`, `clear()`, `draw(replay)`, and `shown()`, which is the
 * server's replay if that has come.
 */
export function checkMatch(place, stage) {
  const heading = JSON.parse(place.dataset.heading);
  const card = new VerdictCard(`${heading.id}.koikoi`);
  fill(place, card.node);
  card.ui.headline.focus();

  async function verify(signal) {
    const log = await download(place.dataset.log, signal);
    const found = await inTurn(signal, () => {
      const about = { name: card.name, served: { heading, replay: stage.shown() } };
      return checkHere(log, about, signal, card.report);
    });
    card.showVerdict(found);
    if (found.accusation)
      for (const claim of document.querySelectorAll(".match-heading > div, .verified")) claim.remove();
    stage.clear();
    if (found.id) reviewAndDraw(card, log, stage.root, draw);
  }

  function draw() {
    stage.draw(card.replay);
    card.node.scrollIntoView({ block: "nearest" }); // The table must not push the verdict away.
  }

  const check = () => card.attempt("verify.fetching", check, verify);
  check();
}
