// Offers each finished match to the server's archive, once, so that a club's table gets them all.

import { recall, remember } from "./memory.js";
import { on } from "./messages.js";
import { screen } from "./screens.js";
import { row } from "./shelf.js";
import { el, fill } from "./viewer.js";

// A page with no archive has none of these parts.
const { results, offers, notNow } = screen("home");

let match;

/** `log` is the name of its file. The next page asks before it sends anything. */
export function publish(log) {
  keep(others(log));
  location.assign(`verify#own=${log}`);
}

function others(log) {
  return (recall("offers") ?? []).filter((offer) => offer.log !== log);
}

function keep(kept) {
  remember("offers", kept);
  results.hidden = !kept.length;
  fill(offers, kept.map(line));
}

function line({ log, name, score }) {
  const title = [el("bdi", {}, name), el("i", {}, score)];
  const choice = row(() => publish(log), title);
  return el("li", {}, choice);
}

if (results) {
  on("table", (table) => (match = table));
  on("ending", ({ totals }) => {
    const { id, seat, players, practice } = match;
    const [log, score] = [`${id}.koikoi`, `${totals[seat]} : ${totals[1 - seat]}`];
    if (!practice) keep([{ log, name: players[1 - seat].name, score }, ...others(log)]);
  });
  on("screen", ({ name }) => name === "home" && keep(others()));
  notNow.addEventListener("click", () => keep([]));
}
