// The whole frames of a replay document, and the links that point at them.

import { text } from "./words.js";

const VIEWS = ["host", "guest"];
// The settings of a `Playback` that are on or off, by their word in a link.
const SWITCHES = { ahead: "ahead", review: "reviewing", try: "trying" };

/** Every frame in full, and a last one for the verdict. None if no card was ever dealt. */
export function framesOf(replay) {
  const frames = [];
  let frame = { seats: [{}, {}], slots: [], deal: -1, paid: 0 };
  for (const changes of replay.frames) {
    const before = frame;
    const seats = before.seats.map((seat, s) => ({ ...seat, ...changes.seats[s] }));
    frame = { ...before, ...changes, seats };
    frame.step = frame.round === before.round ? before.step + 1 : 0;
    frame.slots = keepPlaces(frame.move.kind === "deal" ? [] : before.slots, frame.table);
    if (frame.move.kind === "deal") frame.deal += 1;
    if (frame.move.kind === "payment") frame.paid += 1;
    frames.push(frame);
  }
  if (frames.length) {
    const end = { move: { kind: "end" }, place: text("controls.end"), says: [replay.headline] };
    frames.push({ ...frame, ...end, step: frame.step + 1 });
  }
  return frames;
}

/** Cards stay where they lie, and a new one takes the first gap. */
export function keepPlaces(before, table) {
  const slots = before.map((card) => (table.includes(card) ? card : null));
  for (const card of table.filter((card) => !slots.includes(card))) {
    slots[slots.includes(null) ? slots.indexOf(null) : slots.length] = card;
  }
  return slots;
}

export function startOfRound(frames, round) {
  return frames.findIndex((frame) => frame.round === round);
}

/** `#round=3&move=12&view=guest`. People keep these links, so their meaning must not change. */
export function fragmentOf(playback) {
  const { frame, view } = playback;
  const fields = new URLSearchParams({ round: frame.round, move: frame.step });
  if (view !== null) fields.set("view", VIEWS[view]);
  const on = Object.keys(SWITCHES).filter((word) => playback[SWITCHES[word]]);
  return [`#${fields}`, ...on.map((word) => `${word}=1`)].join("&");
}

/** The frame nearest to what a fragment asks for, and its settings. Null if it is no such link. */
export function placeOf(frames, fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  if (!fields.has("round") && !fields.has("view")) return null;
  // In a message, a link takes in the end of its sentence, or is cut short.
  const value = (name) => /^[a-z]+|^\d*/i.exec(fields.get(name) ?? "")[0].toLowerCase();
  const round = Number(value("round"));
  const step = Number(value("move")) || 0;
  const index = frames.findLastIndex(
    (frame) => frame.round < round || (frame.round === round && frame.step <= step),
  );
  const view = VIEWS.findIndex((seat) => seat[0] === value("view")[0]);
  const switches = Object.entries(SWITCHES).map(([word, name]) => [name, value(word) === "1"]);
  return {
    index: Math.max(index, 0),
    view: view < 0 ? null : view,
    ...Object.fromEntries(switches),
  };
}
