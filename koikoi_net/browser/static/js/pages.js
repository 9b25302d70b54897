// A drawer with tabs. Only the page on show is drawn, as each holds many cards.

import { on } from "./messages.js";
import { drawer } from "./screens.js";
import { fill } from "./viewer.js";

/** `pages` has a function for each tab's `data-page`. Returns one that draws it afresh. */
export function tabbedDrawer(name, pages) {
  const ui = drawer(name);
  const tabs = [...ui.root.querySelectorAll("nav [data-page]")];
  let shown = tabs[0].dataset.page;

  function turnTo(page) {
    shown = page;
    for (const tab of tabs) {
      tab.autofocus = tab.dataset.page === page;
      tab.setAttribute("aria-pressed", tab.autofocus);
    }
    fill(ui.page, pages[page]());
    ui.page.scrollTop = 0;
  }

  for (const tab of tabs) tab.addEventListener("click", () => turnTo(tab.dataset.page));
  on("drawer", (opened) => opened.name === name && turnTo(opened.page ?? shown));
  ui.root.addEventListener("close", () => ui.root.open || fill(ui.page));
  return () => ui.root.open && fill(ui.page, pages[shown]());
}
