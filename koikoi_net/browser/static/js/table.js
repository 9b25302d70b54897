// A match at the table. The board is the replay viewer's, and knows no rules.

import { announce, chime, entitle, toast } from "./attention.js";
import { setGuide } from "./help.js";
import { rememberSeat } from "./memory.js";
import { on, send } from "./messages.js";
import { nameOnLongPress } from "./naming.js";
import { Pacing } from "./pacing.js";
import { drawer, isShown, open, openDrawer, openedDrawer, screen } from "./screens.js";
import { seated } from "./sitting.js";
import { showEnding, showRoundSlip } from "./slips.js";
import { updateStanding } from "./standing.js";
import { Turn } from "./turn.js";
import { Board, fill, hurry, keepPlaces, say, stamp, text } from "./viewer.js";

// A replay is watched, but a game is waited for.
const SPEED = 1.35;
const SHOUT_MS = 1600;
// With no motion to follow, the other player's cards still come one at a time.
const STILL_MS = 350;
// The slip is seen to go before the next deal is laid out, which takes a phone several frames.
const CLEARING_MS = 80;
// A deal's eight cards fill these, and the table widens for more.
const COLUMNS = [1, 2, 3, 4];

const ui = screen("table");
const menu = drawer("menu");
const help = drawer("help").root;
const pacing = new Pacing(() => help.open, tellWhy);
const resizing = new ResizeObserver(fit);

let match;
let board;
let frame; // the one on show
let latest; // the last that the worker sent
let turn = null;
let outage = ""; // why the other player cannot be heard
let offline = ""; // and the likelier cause, if this device is cut off
let updateRematch;

function setTable(opened) {
  const isNew = opened.id !== match?.id;
  pacing.clear();
  turn = null;
  match = opened;
  offline = "";
  outage = opened.stored ? text("table.resuming") : "";
  latest = isNew ? null : latest;
  setGuide(match);
  open("table");
  fill(ui.room, stamp("board"));
  board = new Board(ui.room.firstElementChild, match, COLUMNS);
  resizing.disconnect();
  for (const node of [ui.room, board.ui.prompt]) resizing.observe(node);
  ui.hint.hidden = !match.practice;
  ui.unlinked.hidden = true;
  menu.root.classList.remove("finished");
  show(placed(opened.frame), null);
  if (opened.stored || match.practice) return;
  if (!match.resumed && !match.rematch) {
    markArrival();
    toast(match.greeting);
  }
  if (match.doubtful && !match.rematch) toast(match.who, { warning: true });
}

function markArrival() {
  if (!turn) entitle(text("title.arrived", match.players[1 - match.seat]));
  chime("arrival");
}

/** Gives the frame its cards' places on the table, and keeps it for a reload. */
function placed(next) {
  const isDealt = next.move.kind === "deal" && next.table.join() !== latest?.table.join();
  const slots = next.slots ?? keepPlaces(isDealt ? [] : (latest?.slots ?? []), next.table);
  // The table narrows again when its last places are empty.
  latest = { ...next, slots: slots.slice(0, slots.findLastIndex((card) => card !== null) + 1) };
  seated(match.id, { ...match, frame: latest, stored: true });
  return latest;
}

function show(next, motion) {
  endTurn();
  frame = next;
  if (frame.result) match.results[frame.round - 1] = frame.result;
  say(ui.heading, frame.heading);
  prompt(frame.move.kind === "play" && frame.waiting, frame.story);
  fit();
  const flight = board.show(frame, { near: match.seat, only: match.seat }, motion);
  hurry(board.root, SPEED);
  updateStanding(match, frame);
  if (motion) frame.says.forEach(announce);
  if (showRoundSlip(board.ui.slip, match, frame, onward)) pacing.hold();
  else if (motion) pacing.rest(restAfter(flight));
  else tellWhy();
}

function restAfter(flight) {
  if (document.hidden) return 0;
  if (!flight && !board.ui.shout.firstChild?.offsetHeight)
    return frame.move.seat === 1 - match.seat ? STILL_MS : 0;
  return (flight + (board.ui.shout.firstChild ? SHOUT_MS : 0)) / SPEED;
}

function onward() {
  board.ui.slip.hidden = true;
  fill(board.ui.slip);
  pacing.rest(CLEARING_MS);
}

/** Why nothing is happening. */
function tellWhy() {
  if (turn || !pacing.isIdle) return;
  prompt(outage ? offline || outage : frame.waiting, !outage && frame.story);
  markMover();
}

function markMover() {
  board.seats.forEach(({ node }, seat) => node.classList.toggle("moving", seat === frame.mover));
}

/** With no `detail`, the last turn's story stays in sight. */
function prompt(lead, detail) {
  fill(board.ui.lead, lead);
  fill(board.ui.detail, detail ?? frame.story);
}

/** The cards take the room that the prompt leaves, and the yaku the room that the cards do. */
function fit() {
  ui.room.style.setProperty("--prompt", `${board.ui.prompt.offsetHeight}px`);
  if (frame) board.drawYaku(frame);
}

function beginTurn(ask) {
  const choose = (option) => {
    send({ do: "choose", ask: ask.ask, option });
    endTurn();
    prompt(null, false);
  };
  turn = new Turn(board, match, ask, { prompt, choose });
  ui.hint.disabled = false;
  markMover();
  [ask.lead, ask.detail].forEach(announce);
  // The keyboard's place was lost with the last turn's buttons. Neither call is ever the default.
  if (document.activeElement === document.body)
    (ask.hand ? turn.controls[0] : board.ui.prompt).focus({ preventScroll: true });
}

function endTurn() {
  if (turn) entitle();
  turn?.end();
  turn = null;
  ui.hint.disabled = true;
}

on("table", setTable);
on("frame", (message) => {
  const next = placed(message.frame);
  pacing.add(() => show(next, message.moves ? "forward" : null));
});
on("ask", (ask) => {
  entitle(text("title.turn"));
  const isAway = document.hidden;
  // A turn's later questions follow the player's own tap.
  if (ask.hand && isAway) chime("turn");
  pacing.add(() => {
    endTurn();
    entitle(text("title.turn"));
    if (ask.hand && !isAway) chime("turn");
    beginTurn(ask);
  });
});
on("hint", (hint) => {
  if (hint.ask !== turn?.ask.ask) return;
  turn.showHint(hint);
  announce(hint.text);
});
on("withdrawn", () => {
  if (!isShown("table")) return;
  pacing.add(() => {
    endTurn();
    tellWhy();
  });
});
on("notice", ({ text: news }) => isShown("table") && toast(news));
on(
  "older",
  ({ text: news, quote }) => isShown("table") && toast([news, " ", quote], { warning: true }),
);
on("reaching", ({ text: news, offline: isOffline }) => {
  offline = isOffline ? news : "";
  if (isShown("table")) tellWhy();
});
on("link", ({ up, text: news }) => {
  const wasDown = !ui.unlinked.hidden;
  if (up && wasDown && document.hidden) markArrival();
  outage = up ? "" : news;
  ui.unlinked.hidden = up;
  tellWhy();
  if (up === wasDown) (turn && !up ? toast : announce)(news);
});
on("ending", (ending) => {
  rememberSeat(null);
  pacing.add(() => {
    endTurn();
    prompt(null, false);
    menu.root.classList.add("finished");
    updateRematch = showEnding(board.ui.slip, match, ending);
    [ending.title, ...ending.lines].forEach(announce);
    frame = { ...frame, waiting: "", story: "" };
  });
});
on("rematch", (rematch) => pacing.add(() => updateRematch?.(rematch)));
on("screen", ({ name }) => {
  if (name !== "table") pacing.clear();
  // The review's positions borrow the drawers.
  else if (frame) updateStanding(match, frame);
});
on("back", ({ from }) => from === "table" && openDrawer("menu"));

help.addEventListener("close", () => pacing.advance());
// Whoever looks at the table has seen who is there.
ui.root.addEventListener("pointerdown", () => turn || entitle());
ui.hint.addEventListener("click", () => send({ do: "hint" }));
menu.save.addEventListener("click", () => send({ do: "save" }));
drawer("resign").resign.addEventListener("click", () => {
  send({ do: "resign" });
  openedDrawer().close();
});

ui.room.addEventListener("click", (event) => {
  // By its path, as a button that was pressed may have left the document.
  const isOn = (selector) => event.composedPath().some((node) => node.matches?.(selector));
  if (isOn("button, .slip")) return;
  if (isOn(".pile, .yaku")) openDrawer("standing", "piles");
  else if (turn?.ask.hand) turn.select(null);
  else pacing.cutRestShort();
});
addEventListener("keydown", (event) => {
  if (!isShown("table") || openedDrawer() || event.altKey || event.ctrlKey || event.metaKey) return;
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (by) turn?.step(by);
  else if (event.key === "Escape" && turn?.ask.hand) turn.select(null);
  else if (event.key === "h" && match.practice) ui.hint.click();
  else if (event.key === "?") openDrawer("help");
});
nameOnLongPress(ui.root, ui["card-name"], (code) => match.cards.find((card) => card.code === code));
