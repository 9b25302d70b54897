// The page's address names the move and how it is shown, so that a reload or a link comes back.

import { fragmentOf, placeOf } from "./timeline.js";

// Browsers refuse to rewrite the address as fast as a held key steps.
const PAUSE_MS = 350;

// A link to a part of this page would put its own fragment in the move's place.
document.addEventListener("click", (event) => {
  const link = event.target.closest?.("a[href^='#']");
  if (!link) return;
  event.preventDefault();
  const part = document.getElementById(link.hash.slice(1));
  if (!part) return;
  part.tabIndex = -1;
  part.focus({ preventScroll: true });
  part.scrollIntoView();
});

/** Where other people reach this page, which need not be where the reader did. */
export function publicAddress() {
  const stated = document.querySelector("link[rel=canonical]");
  return stated?.href ?? location.origin + location.pathname;
}

export function linkTo(playback) {
  return publicAddress() + fragmentOf(playback);
}

/** Opens the move that the address names. Returns a function that writes the move back to it. */
export function followAddress(playback, signal) {
  let timer;
  let written = -Infinity;
  const open = () => {
    clearTimeout(timer);
    const place = placeOf(playback.frames, location.hash);
    if (!place) return;
    Object.assign(playback, place);
    playback.step(0);
  };
  const write = () => {
    written = performance.now();
    history.replaceState(null, "", fragmentOf(playback));
  };
  open();
  addEventListener("hashchange", open, { signal });
  return () => {
    clearTimeout(timer);
    const wait = written + PAUSE_MS - performance.now();
    if (wait > 0) timer = setTimeout(write, wait);
    else write();
  };
}
