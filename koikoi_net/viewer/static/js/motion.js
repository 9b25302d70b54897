// Cards travel from where they were to where the new frame has put them.

import { back } from "./cards.js";

const MOVE_MS = 420;
const CAPTURE_MS = 1050;
const TURN_MS = 450;
const DEAL_GAP_MS = 22;
const EASING = "cubic-bezier(0.3, 0, 0.2, 1)";
// The parts of a capture: the card lands on its match, rests there, and both go to the pile.
const LANDED = 0.38;
const LEAVING = 0.56;
// The part of a card's turning over after which it stands on its edge.
const ON_EDGE = 0.3;

const reduced = matchMedia("(prefers-reduced-motion: reduce)");

/** Where each card rests, or null if it is out of sight. Cards still in flight land first. */
export function measure(root, faces) {
  for (const face of faces)
    face.getAnimations({ subtree: true }).forEach((flight) => flight.finish());
  return faces.map((face) => (root.contains(face) ? face.getBoundingClientRect() : null));
}

/** Returns the milliseconds until the last card has landed. */
export function animate(faces, before, source, move) {
  if (reduced.matches) return 0;
  const takes = move.kind === "reveal" ? [] : (move.takes ?? []);
  const after = faces.map((face) => face.isConnected && face.getBoundingClientRect());
  // A card that was face down turns over first, and the others wait for it.
  const turning = move.card != null && !before[move.card] ? TURN_MS : 0;
  let dealt = 0;
  let landed = 0;
  after.forEach((end, card) => {
    if (!end) return;
    const at = (place, offset, zIndex = 3) => keyframe(place, end, offset, zIndex);
    const fly = (keyframes, duration, delay = turning) => {
      faces[card].animate(keyframes, { duration, delay, fill: "backwards" });
      landed = Math.max(landed, delay + duration);
    };
    const start = before[card] ?? (turning ? lifted(source) : source);
    if (move.kind === "deal") {
      fly([at(source, 0), at(end, 1)], MOVE_MS, DEAL_GAP_MS * dealt++);
    } else if (card === move.card && takes.length) {
      const onMatch = nudged(before[takes[0]]);
      const path = [
        [start, 0],
        [onMatch, LANDED],
        [onMatch, LEAVING],
        [end, 1],
      ];
      fly(
        path.map(([place, offset]) => at(place, offset, 4)),
        CAPTURE_MS,
      );
    } else if (takes.includes(card)) {
      fly([at(before[card], 0), at(before[card], LEAVING), at(end, 1)], CAPTURE_MS);
    } else if (card === move.card) {
      fly([at(start, 0), at(end, 1)], MOVE_MS);
    } else if (before[card] && (before[card].x !== end.x || before[card].y !== end.y)) {
      fly([at(before[card], 0, 1), at(end, 1, 1)], MOVE_MS);
    }
    if (card === move.card && turning) turnOver(faces[card], source, start, end);
  });
  return landed;
}

/** It narrows to its edge under a card's back, widens face up, and is held for a look. */
function turnOver(face, source, held, end) {
  const edge = keyframe({ ...held, x: held.x + held.width / 2 }, end, ON_EDGE, 4);
  edge.transform += " scaleX(0.01)";
  const rest = [2 * ON_EDGE, 1].map((offset) => keyframe(held, end, offset, 4));
  face.animate([keyframe(source, end, 0, 4), edge, ...rest], TURN_MS);
  const cover = face.appendChild(back().firstChild);
  cover.classList.add("cover");
  cover.animate({ opacity: [1, 1] }, TURN_MS * ON_EDGE).onfinish = () => cover.remove();
}

/** Fast autoplay would otherwise cut each movement short. */
export function hurry(root, speed) {
  for (const movement of root.getAnimations({ subtree: true }))
    movement.playbackRate = Math.max(1, speed);
}

function keyframe(place, end, offset, zIndex) {
  const shift = `translate(${place.x - end.x}px, ${place.y - end.y}px)`;
  return {
    transform: `${shift} scale(${place.width / end.width})`,
    offset,
    zIndex,
    easing: EASING,
  };
}

/** A little to one side, so that the card beneath still shows. */
function nudged({ x, y, width }) {
  return { x: x + width * 0.22, y: y + width * 0.16, width };
}

/** Larger, as if held above the table. */
function lifted({ x, y, width }) {
  return { x, y: y - width * 0.2, width: width * 1.2 };
}
