// A position of a finished match, at the real table: first its question, and then its answer.

import { announce } from "./attention.js";
import { coach } from "./coaching.js";
import { guard } from "./guard.js";
import { setGuide } from "./help.js";
import { on } from "./messages.js";
import { nameOnLongPress } from "./naming.js";
import { isShown, open, openDrawer, openedDrawer, screen } from "./screens.js";
import { updateStanding } from "./standing.js";
import { Turn } from "./turn.js";
import { Board, button, el, fill, keepPlaces, say, stamp, text } from "./viewer.js";

const COLUMNS = [1, 2, 3, 4];

const ui = screen("position");
const resizing = new ResizeObserver(fit);

let ways;
let askedFrom;
let position;
let frame;
let board;
let turn = null;

/** `onward` follows the answer of the position that comes next, and `back` leaves it. */
export function awaitPosition(given) {
  ways = given;
  askedFrom = document.body.dataset.shown;
}

function fit() {
  ui.room.style.setProperty("--prompt", `${board.ui.prompt.offsetHeight}px`);
  board.drawYaku(frame);
}

/** The question stands in for the table's own opening words, until a card is chosen. */
function prompt(lead, detail) {
  const { ask, question } = position;
  const isOpening = lead === ask.lead;
  fill(board.ui.lead, isOpening && !ask.calls ? question : lead);
  fill(board.ui.detail, isOpening && ask.hand ? lead : detail);
}

function pick(option) {
  turn.end();
  turn = null;
  ui.reveal.disabled = true;
  coach("pick", { option });
}

function show(told) {
  position = told;
  frame = { ...told.frame, slots: keepPlaces([], told.frame.table) };
  setGuide(told);
  open("position");
  say(ui.heading, told.heading);
  ui.reveal.hidden = told.drill;
  ui.reveal.disabled = false;
  fill(ui.room, stamp("board"));
  board = new Board(ui.room.firstElementChild, told, COLUMNS);
  resizing.disconnect();
  for (const node of [ui.room, board.ui.prompt]) resizing.observe(node);
  board.show(frame, { near: told.seat, only: told.seat }, null);
  updateStanding(told, frame);
  turn = new Turn(board, told, told.ask, { prompt, choose: pick });
  guard(board.root);
  ui.heading.focus({ preventScroll: true });
  announce(told.question);
}

/** Each card bears the value of its best option, or of the one that was picked. */
function mark(options) {
  for (const card of new Set(options.map((option) => option.card))) {
    if (card === null) continue;
    const own = options.filter((option) => option.card === card);
    const shown = own.find(({ best }) => best) ?? own.find(({ picked }) => picked) ?? own[0];
    const tone = shown.best ? "best" : shown.mistake ? "poor" : "";
    const words = [shown.best && el("small", {}, text("review.best")), shown.value];
    const face = board.faces[card];
    face.append(el("span", { class: `worth ${tone}` }, words));
    face.classList.toggle("picked", own.some(({ picked }) => picked));
  }
  const { capture } = options[0];
  if (capture !== null) board.faces[capture].classList.add("hinted");
}

on("position", (told) => isShown(askedFrom) && show(told));
on("answer", ({ options, right, lead, detail }) => {
  if (!isShown("position")) return;
  mark(options);
  board.ui.prompt.classList.add("answered");
  board.ui.prompt.dataset.right = right;
  fill(board.ui.lead, lead);
  fill(board.ui.detail, detail);
  const goOn = () => {
    next.disabled = true;
    ways.onward();
  };
  const next = button({ class: "button primary", "data-next": "" }, goOn, text("table.onward"));
  board.ui.prompt.append(next);
  guard(board.root);
  next.focus({ preventScroll: true });
  [lead, detail].forEach(announce);
});
on("back", ({ from }) => from === "position" && ways.back());

ui.close.addEventListener("click", () => ways.back());
ui.reveal.addEventListener("click", () => pick(null));
ui.room.addEventListener("click", (event) => {
  const isOn = (selector) => event.composedPath().some((node) => node.matches?.(selector));
  if (isOn("button")) return;
  if (isOn(".pile, .yaku")) openDrawer("standing", "piles");
  else if (turn?.ask.hand) turn.select(null);
});
addEventListener("keydown", ({ key }) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (by && isShown("position") && !openedDrawer()) turn?.step(by);
});
nameOnLongPress(ui.root, ui["card-name"], (code) =>
  position.cards.find((card) => card.code === code),
);
