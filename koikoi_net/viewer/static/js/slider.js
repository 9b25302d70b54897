// The slider that chooses a move, and the marks of the rounds on it.

import { el, fill } from "./dom.js";

// A round with less of the slider than this has no room for its number.
const NUMBERED_SHARE = 0.035;
// With more rounds than this the marks would run together, so only every tenth has one.
const MOST_MARKS = 30;
// About the frames of a round that is played to its last card.
const LONG_ROUND = 44;

/**
 * The slider's value at each frame. In one player's view every round that was agreed has the same
 * room, or the slider would tell how soon a round or the match ends.
 */
export function stopsOf(replay, { frames, view, ahead }) {
  if (view === null || ahead) return frames.map((_, index) => index);
  return frames.map(({ round, step, move }) =>
    move.kind === "end"
      ? Math.max(round, replay.rounds) * LONG_ROUND
      : (round - 1) * LONG_ROUND + Math.min(step, LONG_ROUND - 1),
  );
}

/** Returns a function that brings it up to date. */
export function bindSlider({ slider, marks }, replay, playback) {
  slider.addEventListener("input", () => {
    const stops = stopsOf(replay, playback);
    const by = slider.valueAsNumber - stops[playback.index];
    // A screen reader moves it by one, and must get across the gaps.
    if (Math.abs(by) === 1) playback.step(by);
    else playback.stopAt(stops.findLastIndex((stop) => stop <= slider.valueAsNumber));
  });

  return () => {
    const { frames, frame, index, holdsBack } = playback;
    const stops = stopsOf(replay, playback);
    slider.max = stops.at(-1);
    slider.value = stops[index];
    slider.setAttribute("aria-valuetext", frame.place);
    slider.style.setProperty("--done", stops[index] / stops.at(-1));
    const starts = holdsBack
      ? Array.from({ length: replay.rounds }, (_, n) => n * LONG_ROUND)
      : stops.filter((_, n) => !frames[n].step);
    fill(marks, markRounds(starts.map((start) => start / stops.at(-1))));
  };
}

function markRounds(starts) {
  const every = starts.length > MOST_MARKS ? 10 : 1;
  return starts.map((start, n) => {
    if ((n + 1) % every) return null;
    const mark = el("span", {}, (starts[n + every] ?? 1) - start >= NUMBERED_SHARE && n + 1);
    mark.style.setProperty("--at", start);
    return mark;
  });
}
