// A drill: the wait for its reviews, its positions, and how it went.

import { coach, hideProgress, showProgress } from "./coaching.js";
import { guard } from "./guard.js";
import { on } from "./messages.js";
import { awaitPosition } from "./position.js";
import { isShown, open, screen } from "./screens.js";
import { goHome } from "./sitting.js";
import { say } from "./viewer.js";

const ui = screen("drill");

function ask(to) {
  awaitPosition({ onward: () => ask("go on"), back: goHome });
  coach(to);
}

addEventListener("click", ({ target }) => {
  if (!target.closest("[data-drill]")) return;
  say(ui.text, "");
  ui.again.hidden = true;
  showProgress();
  open("drill");
  ask("drill");
});
on("drilled", ({ text, again }) => {
  if (!isShown("drill") && !isShown("position")) return;
  hideProgress();
  open("drill");
  say(ui.text, text);
  ui.again.hidden = !again;
  guard();
});
on("back", ({ from }) => from === "drill" && goHome());
