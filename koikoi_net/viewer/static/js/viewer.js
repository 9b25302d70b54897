// Puts a replay document on the page.

import { followAddress, linkTo } from "./address.js";
import { Board } from "./board.js";
import { drawChart } from "./chart.js";
import { bindControls } from "./controls.js";
import { copyOnClick } from "./copy.js";
import { drawDeals } from "./deals.js";
import { el, fill, parts, player, say, stamp } from "./dom.js";
import { drawFairness } from "./fairness.js";
import { hurry } from "./motion.js";
import { Playback } from "./playback.js";
import { Review } from "./review.js";
import { drawRules } from "./rules.js";
import { drawSheet } from "./sheet.js";
import { drawSlip } from "./slip.js";
import { framesOf } from "./timeline.js";

/**
 * `source` is the file or link for `koikoi verify`. `linked` says that the page is this match's
 * own, so its address keeps the move. `focus` takes the keyboard to the table.
 * Returns a function that takes the viewer off the page.
 */
export function showReplay(root, replay, { source, linked, focus }) {
  fill(root, stamp("viewer"));
  const ui = parts(root);
  const frames = framesOf(replay);
  const closing = new AbortController();
  drawFairness(ui, replay, source);
  drawRules(ui, replay);
  const updateDeals = drawDeals(ui, replay);
  if (!replay.review) for (const node of root.querySelectorAll("[data-reviewed]")) node.remove();
  ui["held-back"].hidden = true;
  if (frames.length) drawStage(ui, replay, frames, { linked, updateDeals }, closing.signal);
  else ui.stage.remove();
  document.body.classList.add("replaying");
  if (focus) ui.theatre.focus({ preventScroll: true });
  if (linked) makeRoomFor(ui.theatre, closing.signal);
  return () => {
    closing.abort();
    document.body.classList.remove("replaying", "holding-back");
    fill(root);
  };
}

/** In a low window the heading gives way to the table, also when a phone is turned. */
function makeRoomFor(theatre, signal) {
  const reveal = () => theatre.scrollIntoView({ block: "nearest" });
  if (!scrollY) reveal();
  let width = innerWidth;
  const onResize = () => {
    const { top, bottom } = theatre.getBoundingClientRect();
    // The height alone changes as a phone's address bar comes and goes.
    if (width !== innerWidth && top < innerHeight && bottom > innerHeight / 2) reveal();
    width = innerWidth;
  };
  addEventListener("resize", onResize, { signal });
}

function drawStage(ui, replay, frames, { linked, updateDeals }, signal) {
  let remember = () => {};
  const playback = new Playback(frames, (motion) => {
    const { frame, view } = playback;
    board.show(frame, { near: view ?? 0, only: view ?? review?.tryingAs ?? null }, motion);
    drawSlip(ui.slip, replay, frame, review && (() => review.setOpen(true)));
    if (playback.playing) hurry(ui.board, playback.speed);
    const remark = review?.update();
    say(ui.place, remark?.place ?? frame.place);
    say(ui.says, remark?.says ?? frame.says.join(" "));
    ui.says.classList.toggle("remark", Boolean(remark));
    updateControls();
    showWhatIsKnown();
    remember();
  });
  const board = new Board(ui.board, replay);
  const review = replay.review ? new Review(ui, replay, playback, board, signal) : null;
  const updateControls = bindControls(ui, replay, playback, signal);
  const updateSheet = drawSheet(ui, replay, playback);
  const scoreline = document.getElementById("scoreline");

  function showWhatIsKnown() {
    const { frame, holdsBack } = playback;
    const results = holdsBack ? replay.results.slice(0, frame.paid) : replay.results;
    updateSheet(results);
    drawChart(ui.chart, replay, results, frame.paid);
    // Both players open their seeds when a round is paid.
    if (holdsBack) updateDeals(frame.deal + 1, frame.deal + (frame.move.kind === "payment"));
    else updateDeals(Infinity, Infinity);
    if (scoreline) say(scoreline, (holdsBack ? frame : replay).totals.join(" : "));
    ui["held-back"].hidden = !holdsBack;
    document.body.classList.toggle("holding-back", holdsBack);
  }

  fill(
    ui.legend,
    [0, 1].map((seat) => el("li", {}, player(replay, seat))),
  );
  playback.goTo(0);
  if (linked) remember = followAddress(playback, signal);
  // A link to a file leads nowhere on another computer.
  ui.share.hidden = !linked || location.protocol === "file:";
  copyOnClick(ui.share, () => linkTo(playback));
  const resizing = new ResizeObserver(() => board.drawYaku(playback.frame));
  resizing.observe(ui.board);
  signal.addEventListener("abort", () => {
    playback.stop();
    resizing.disconnect();
  });
}
