// A match's review: its reader's summary, and their costliest choices to try again.

import { coach, hideProgress, showProgress } from "./coaching.js";
import { on } from "./messages.js";
import { awaitPosition } from "./position.js";
import { isShown, open, screen } from "./screens.js";
import { button, el, fill, say } from "./viewer.js";

const AT_FIRST = 3;

const ui = screen("review");

let id;
let origin;
let review;

/** For a finished match in this browser's home. Back returns to the screen that is shown now. */
export function openReview(match, seat) {
  id = match;
  if (!isShown("review")) origin = document.body.dataset.shown;
  ui.findings.hidden = true;
  say(ui.outcome, "");
  showProgress();
  open("review");
  coach("review", { id, seat });
}

function attempt(number) {
  const back = () => open("review");
  const onward = number + 1 < review.mistakes.length ? () => attempt(number + 1) : back;
  awaitPosition({ onward, back });
  coach("try", { number });
}

function list(most) {
  const row = ({ place, cost }, number) =>
    el(
      "li",
      {},
      button({}, () => attempt(number), el("b", {}, place), el("span", {}, cost)),
    );
  fill(ui.mistakes, review.mistakes.slice(0, most).map(row));
  ui.mistakes.hidden = ui.try.hidden = !review.mistakes.length;
  ui.all.hidden = review.mistakes.length <= most;
}

on("review", (told) => {
  review = told;
  const [own, ...whole] = told.summary;
  hideProgress();
  for (const part of ["outcome", "heading", "caveat"]) say(ui[part], told[part]);
  say(ui.own, own);
  say(ui.other, told.other.label);
  fill(
    ui.whole,
    whole.map((line) => el("p", {}, line)),
  );
  list(AT_FIRST);
  ui.findings.hidden = false;
  scrollTo(0, 0);
});
on("back", ({ from }) => from === "review" && open(origin));

ui.try.addEventListener("click", () => attempt(0));
ui.all.addEventListener("click", () => list(Infinity));
ui.other.addEventListener("click", () => openReview(id, review.other.seat));
ui.back.addEventListener("click", () => open(origin));
