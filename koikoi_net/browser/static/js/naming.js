// A long press names a card, and is no tap.

import { swallow } from "./guard.js";
import { el, fill } from "./viewer.js";

const LONG_PRESS_MS = 450;
const LINGER_MS = 1200;

/** `label` is the element for the name, and `cardOf` finds a card by its code. */
export function nameOnLongPress(root, label, cardOf) {
  let timer;
  let named = false;

  function name(node) {
    const { flower, motif } = cardOf(node.dataset.card);
    const { left, top, width } = node.getBoundingClientRect();
    fill(label, el("b", {}, motif), flower);
    label.hidden = false;
    const room = innerWidth - label.offsetWidth;
    label.style.left = `${Math.max(4, Math.min(room - 4, left + (width - label.offsetWidth) / 2))}px`;
    label.style.top = `${Math.max(4, top - label.offsetHeight - 12)}px`;
    named = true;
  }

  function release() {
    clearTimeout(timer);
    timer = setTimeout(() => {
      label.hidden = true;
      named = false;
    }, LINGER_MS);
  }

  root.addEventListener("pointerdown", ({ target }) => {
    clearTimeout(timer);
    label.hidden = true;
    named = false;
    const card = target.closest("[data-card]");
    if (card) timer = setTimeout(name, LONG_PRESS_MS, card);
  });
  root.addEventListener("pointerup", release);
  root.addEventListener("pointercancel", release);
  root.addEventListener("click", (event) => named && event.detail && swallow(event), true);
  root.addEventListener("contextmenu", (event) => {
    if (event.target.closest(".card")) event.preventDefault();
  });
}
