// Buttons, the slider and keys.

import { button, fill, player } from "./dom.js";
import { bindKeys } from "./keys.js";
import { bindSlider } from "./slider.js";
import { text } from "./words.js";

/** Returns a function that brings the controls up to date. `signal` ends the keys' effect. */
export function bindControls(ui, replay, playback, signal) {
  const actions = {
    "previous-round": () => playback.previousRound(),
    previous: () => playback.step(-1),
    play: () => playback.toggle(),
    next: () => playback.step(1),
    "next-round": () => playback.nextRound(),
  };
  for (const [part, action] of Object.entries(actions)) ui[part].addEventListener("click", action);
  ui.speed.addEventListener("change", () => (playback.speed = Number(ui.speed.value)));
  ui.ahead.addEventListener("change", () => playback.set({ ahead: ui.ahead.checked }));
  ui["show-ahead"].addEventListener("click", () => playback.set({ ahead: true }));
  const updateSlider = bindSlider(ui, replay, playback);
  const views = drawViews(ui.views, replay, playback);

  const keys = {
    ArrowLeft: actions.previous,
    ArrowRight: actions.next,
    "Shift+ArrowLeft": actions["previous-round"],
    "Shift+ArrowRight": actions["next-round"],
    " ": actions.play,
    Home: () => playback.step(-Infinity),
    End: () => playback.step(Infinity),
  };
  bindKeys(keys, ui.board, signal);

  return () => {
    const { index, playing, atEnd, view, ahead } = playback;
    updateSlider();
    ui.play.classList.toggle("playing", playing);
    ui.play.setAttribute("aria-label", text(playing ? "controls.pause" : "controls.play"));
    // Not `disabled`, which would take the focus from someone who has stepped to either end.
    for (const part of ["previous", "previous-round"])
      ui[part].setAttribute("aria-disabled", !index);
    for (const part of ["next", "next-round"]) ui[part].setAttribute("aria-disabled", atEnd);
    for (const [seat, node] of views) node.setAttribute("aria-pressed", seat === view);
    ui["ahead-option"].hidden = view === null;
    ui.ahead.checked = ahead;
  };
}

function drawViews(node, replay, playback) {
  const views = [null, 0, 1].map((view) => {
    const label = view === null ? text("controls.both") : player(replay, view);
    const title = view !== null && text("controls.only", replay.players[view]);
    return [view, button({ title }, () => playback.set({ view }), label)];
  });
  fill(
    node,
    views.map(([, choice]) => choice),
  );
  return views;
}
