// One screen at a time, drawers over it, and what Back does.

import { guard } from "./guard.js";
import { deliver, on } from "./messages.js";
import { arrange, parts } from "./viewer.js";

const main = document.querySelector("main");
const byData = (key) =>
  Object.fromEntries(
    [...document.querySelectorAll(`[data-${key}]`)].map((node) => [node.dataset[key], node]),
  );
const screens = byData("screen");
const drawers = byData("drawer");

let current = null;
// Every entry of the history shows this, so that Back never brings a used invite back.
let address = location.href;

/** A screen's `data-part` elements, and itself as `root`. */
export function screen(name) {
  return { ...parts(screens[name]), root: screens[name] };
}

export function drawer(name) {
  return { ...parts(drawers[name]), root: drawers[name] };
}

export function isShown(name) {
  return current === name;
}

export function openedDrawer() {
  return document.querySelector("dialog[open]");
}

/** The others leave the document, and with them their `data-next`. Sends `screen`. */
export function open(name) {
  if (current === name) return;
  current = document.body.dataset.shown = name;
  // Whoever is reading the lesson may finish it.
  if (openedDrawer() !== drawers.help) openedDrawer()?.close();
  screens[name].hidden = false;
  arrange(main, [screens[name]]);
  scrollTo(0, 0);
  screens[name].querySelector("h1").focus({ preventScroll: true });
  guard();
  catchBack();
  deliver({ show: "screen", name });
}

/** Sends `drawer`, for whoever fills it. */
export function openDrawer(name, page) {
  openedDrawer()?.close();
  deliver({ show: "drawer", name, page });
  drawers[name].showModal();
  guard(drawers[name]);
  catchBack();
}

export function setFragment(fragment) {
  address = address.split("#")[0] + fragment;
  history.replaceState(history.state, "", address);
}

/** Keeps one entry of our own for Back to land on, unless Back should leave the page. */
function catchBack() {
  const mayLeave = ["home", "invited"].includes(current) && !openedDrawer();
  if (!mayLeave && history.state !== "inside") history.pushState("inside", "", address);
}

addEventListener("popstate", ({ state }) => {
  if (state === null) {
    // Another link was opened in this tab.
    location.reload();
    return;
  }
  history.replaceState(state, "", address);
  if (openedDrawer()) openedDrawer().close();
  else deliver({ show: "back", from: current });
  catchBack();
});
history.replaceState(history.state ?? "outside", "");

addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-open]");
  if (opener) openDrawer(opener.dataset.open, opener.dataset.page);
  // A drawer has no padding of its own, so only its backdrop is the drawer itself.
  else if (target.matches("dialog") || target.closest("[data-close]")) {
    openedDrawer()?.close();
    guard();
  }
});

on("failed", () => openedDrawer()?.close());
