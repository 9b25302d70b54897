// Starts the engine, and opens on the link, or the seat that was last taken, or the home.

import "./backup.js";
import "./chat.js";
import "./drill.js";
import "./friends.js";
import "./home.js";
import "./invite.js";
import "./matches.js";
import "./offline/installing.js";
import "./stats.js";
import "./table.js";
import "./trouble.js";
import { look } from "./invited.js";
import { leavesForChosenLanguage } from "./language.js";
import { recallSeat } from "./memory.js";
import { deliver, send, start } from "./messages.js";
import { restoreRules } from "./rules-form.js";
import { open } from "./screens.js";
import { begin } from "./sitting.js";

if (!document.documentElement.dataset.failed && !leavesForChosenLanguage()) {
  const seat = recallSeat();
  start();
  restoreRules();
  if (location.hash.length > 1) {
    look(location.href);
  } else if (seat) {
    begin({ do: "resume", id: seat.id });
    if (seat.picture) deliver(seat.picture);
  } else {
    open("home");
    send({ do: "home" });
  }
}
