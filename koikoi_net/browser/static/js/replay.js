// A stored match in the replay viewer, which is loaded when it is first wanted.

import { on } from "./messages.js";
import { open, screen } from "./screens.js";
import { Refused } from "./shelf.js";
import { fill, player, text } from "./viewer.js";

const ui = screen("replay");
// The viewer and the table share class names, so only one has its style sheets in force.
const tables = ["table", "turn"].map((name) => document.querySelector(`link[href$="/${name}.css"]`));

let sheets = [];
let remove;

function loadSheet(name) {
  const href = new URL(`../../viewer/css/${name}.css`, import.meta.url);
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  link.media = "not all";
  tables[0].before(link);
  // One that fails to load is check.js's to report.
  return new Promise((resolve) => (link.onload = () => resolve(link)));
}

function useViewersSheets(isUsed) {
  for (const sheet of sheets) sheet.media = isUsed ? "all" : "not all";
  for (const sheet of tables) sheet.media = isUsed ? "not all" : "all";
}

/** `source` is the name of its log. */
export async function openReplay(replay, source) {
  const { showReplay } = await import("../../viewer/js/viewer.js").catch(() => {
    throw new Refused(text("shelf.offline"));
  });
  if (!sheets.length) sheets = await Promise.all(ui.root.dataset.sheets.split(" ").map(loadSheet));
  open("replay");
  useViewersSheets(true);
  fill(ui.host, player(replay, 0));
  fill(ui.guest, player(replay, 1));
  remove = showReplay(ui.viewer, replay, { source, focus: true });
}

on("screen", () => {
  remove?.();
  remove = undefined;
  useViewersSheets(false);
});
on("back", ({ from }) => from === "replay" && open("matches"));
ui.back.addEventListener("click", () => open("matches"));
