// Saving the home as the file of `koikoi backup`, and restoring one.

import { download, fileOf } from "./files.js";
import { remember } from "./memory.js";
import { on } from "./messages.js";
import { drawer, open, openDrawer, screen } from "./screens.js";
import { Refused, attemptIn } from "./shelf.js";
import { playerName, setPlayerName } from "./sitting.js";
import { el, fill, phrase, text } from "./viewer.js";

const MIB = 1024 * 1024;
// The engine holds the file and what it restores in memory: about a thousand of the longest logs.
const MOST_MIB = 256;

const ui = screen("backup");
const saved = drawer("saved");
const restoring = drawer("restoring");

let file;

function describe(shown, { contents, notes = [] }) {
  fill(
    shown.contents,
    contents.map(([label, value]) => [el("dt", {}, label), el("dd", {}, value)]),
  );
  fill(
    shown.notes,
    notes.map((note) => el("p", { class: "notice" }, note)),
  );
}

function onSubmit(form, work) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    attemptIn(form, (ask) => work(ask, Object.fromEntries(new FormData(form))));
  });
}

function showStage(stage) {
  for (const node of restoring.root.querySelectorAll("[data-stage]"))
    node.hidden = node.dataset.stage !== stage;
}

/** A copy, since a file that changes or goes while the worker reads it would stop the engine. */
async function contentOf(chosen) {
  if (chosen.size > MOST_MIB * MIB) throw new Refused(text("backup.tooLarge", { most: MOST_MIB }));
  return new Blob([
    await chosen.arrayBuffer().catch(() => {
      throw new Refused(text("backup.unreadable"));
    }),
  ]);
}

onSubmit(ui.saving, async (ask, typed) => {
  const answer = await ask("back up", { ...typed, name: playerName() });
  ui.saving.reset();
  describe(saved, answer);
  fill(saved.command, `koikoi restore ${answer.name}`);
  file = fileOf(answer);
  openDrawer("saved");
});
saved.save.addEventListener("click", () => download(file));

// The template leaves this out of an opponent's page.
if (ui.opening && isSecureContext) {
  ui.insecure.hidden = true;
  ui.opening.hidden = false;

  fill(ui.site, phrase("backup.site", { site: el("b", {}, location.host) }));
  onSubmit(ui.opening, async (ask, { backup, passphrase }) => {
    const answer = await ask("open backup", { passphrase }, await contentOf(backup));
    ui.opening.reset();
    describe(restoring, answer);
    showStage("asking");
    fill(restoring.displaced, answer.displaced && text("backup.displaced", answer));
    openDrawer("restoring");
  });
}

restoring.restore.addEventListener("click", () => {
  // Not in the drawer itself, since closing that does not stop it.
  attemptIn(restoring.root.lastElementChild, async (ask) => {
    navigator.storage?.persist?.();
    const answer = await ask("restore");
    if (answer.name) setPlayerName(answer.name);
    remember("played", true);
    describe(restoring, answer);
    showStage("done");
    openDrawer("restoring");
  });
});

for (const way of document.querySelectorAll("[data-backup]"))
  way.addEventListener("click", () => open("backup"));
on("screen", () => {
  for (const form of ui.root.querySelectorAll("form")) form.reset();
});
