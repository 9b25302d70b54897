// The paper laid over the table after a round, and after the match.

import { guard } from "./guard.js";
import { practise } from "./home.js";
import { send } from "./messages.js";
import { openReview } from "./review.js";
import { button, drawSlip, el, faces, fill, player, text } from "./viewer.js";

function present(slip, focused) {
  slip.hidden = false;
  guard(slip);
  focused.focus({ preventScroll: true });
}

function totals(match, figures) {
  const [ours, theirs] = [match.seat, 1 - match.seat];
  const final = el("b", { class: "final" }, `${figures[ours]} : ${figures[theirs]}`);
  return el("p", { class: "sides" }, player(match, ours), final, player(match, theirs));
}

/** A payment or a misdeal, if the frame has one. Returns whether it waits for `onward`. */
export function showRoundSlip(slip, match, frame, onward) {
  const isDue = frame.result || frame.move.misdeal;
  slip.hidden = true;
  fill(slip);
  if (!isDue) return false;
  drawSlip(slip, match, frame, null);
  slip.classList.remove("ending", "won");
  if (frame.scored?.length) slip.firstChild.after(faces(match, frame.scored));
  for (const row of slip.querySelectorAll(".cards"))
    row.style.setProperty("--covered", row.children.length - 1);
  const label = text(frame.result && !frame.last ? "table.next" : "table.onward");
  const next = button({ class: "button primary", "data-next": "" }, onward, label);
  slip.append(el("footer", {}, frame.result && totals(match, frame.totals), next));
  present(slip, next);
  return true;
}

/** Returns a function that is told how a rematch stands. */
export function showEnding(slip, match, ending) {
  const news = el("p", { class: "news", role: "status" });
  const again = button(
    { class: "button", "data-part": "rematch", "data-guarded": "", hidden: "" },
    () => {
      again.hidden = true;
      send({ do: "rematch" });
    },
    text(match.practice ? "table.again" : "table.rematch"),
  );
  const { stronger } = ending;
  const stepUp =
    stronger &&
    button({ class: "button", "data-guarded": "" }, () => practise(stronger.level), stronger.label);
  const other = (attributes, label) =>
    el("button", { type: "button", class: "button", ...attributes }, text(label));
  const review = button(
    { class: "button", "data-guarded": "" },
    () => openReview(match.id, match.seat),
    text("slip.review"),
  );
  // After a loss, the review is the thing to do next.
  (ending.lost ? review : again).classList.add("primary");
  const others = [
    other({ "data-open": "standing", "data-page": "score" }, "table.sheet"),
    other({ "data-home": "" }, "table.done"),
  ];
  fill(
    slip,
    el("h2", {}, ending.title),
    totals(match, ending.totals),
    ending.lines.map((line) => el("p", {}, line)),
    el(
      "footer",
      {},
      news,
      stepUp,
      el("p", { class: "even" }, review, again),
      el("p", { class: "even" }, others),
    ),
  );
  slip.classList.add("ending");
  slip.classList.toggle("won", ending.won);
  present(slip, slip);
  return (rematch) => {
    again.hidden = !rematch.open;
    news.textContent = rematch.news;
  };
}
