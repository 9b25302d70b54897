// The second half of a double tap must never press what the first half has put under the finger.

const DOUBLE_TAP_MS = 350;
const GUARDED = "[data-next], [data-guarded], [data-home]";

const timers = new WeakMap();

/** For a moment, the weighty controls under `root` take no press. */
export function guard(root = document) {
  for (const control of root.querySelectorAll(GUARDED)) {
    control.setAttribute("aria-disabled", "true");
    clearTimeout(timers.get(control));
    const release = () => control.removeAttribute("aria-disabled");
    timers.set(control, setTimeout(release, DOUBLE_TAP_MS));
  }
}

export function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

addEventListener("click", (event) => event.target.closest("[aria-disabled]") && swallow(event), {
  capture: true,
});
// Nor may a key that is held down.
addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && swallow(event), {
  capture: true,
});
