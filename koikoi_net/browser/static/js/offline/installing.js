// The first screen's word on playing offline, and its offer to install.

import { on } from "../messages.js";
import { screen } from "../screens.js";
import { keepForOffline } from "./keeping.js";

const ui = screen("home");

let offer;

for (const kind of ["home", "invited", "invite", "table"])
  on(kind, async () => (ui.offline.hidden = !(await keepForOffline())));

// Left alone, the browser would make its offer at any time, even during a match.
addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  offer = event;
  ui.install.hidden = false;
});
ui.install.addEventListener("click", () => {
  ui.install.hidden = true;
  offer.prompt();
});
