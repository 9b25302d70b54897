// The home's matches, and what can be done with each.

import { download, fileOf } from "./files.js";
import { on } from "./messages.js";
import { publish } from "./publishing.js";
import { openReplay } from "./replay.js";
import { openReview } from "./review.js";
import { drawer, open, openDrawer, screen } from "./screens.js";
import { Refused, attemptIn, row } from "./shelf.js";
import { begin } from "./sitting.js";
import { el, fill, text } from "./viewer.js";

const ui = screen("matches");
const menu = drawer("match");
const discarding = drawer("discard");

let match;
let shared;
let hasTemplates = false;

function list() {
  attemptIn(ui.root, async (ask) => {
    const { matches, damage } = await ask("list matches");
    fill(ui.list, matches.map(line));
    fill(
      ui.damage,
      damage.map((said) => el("p", { class: "notice" }, said)),
    );
    ui.none.hidden = matches.length > 0;
  });
}

function line(listed) {
  const title = [el("bdi", {}, listed.title), el("i", {}, listed.score)];
  return el(
    "li",
    {},
    row(() => choose(listed), title, listed.detail),
  );
}

function choose(listed) {
  match = listed;
  fill(menu.heading, listed.title);
  fill(menu.detail, `${listed.score} · ${listed.detail}`);
  for (const node of menu.root.querySelectorAll("[data-if]")) node.hidden = !listed[node.dataset.if];
  menu.ready.hidden = true;
  openDrawer("match");
}

function onPress(control, work) {
  control.addEventListener("click", () => attemptIn(menu.root, work));
}

/** What the engine needs to write a page, which it does not load unasked. */
async function templates() {
  try {
    const response = await fetch(new URL("../../one-file.tar", import.meta.url));
    // A network's sign-in page answers for any address.
    if (response.ok && !response.headers.get("content-type")?.includes("html"))
      return await response.blob();
  } catch {
    // It is refused below.
  }
  throw new Refused(text("shelf.offline"));
}

menu.resume.addEventListener("click", () => begin({ do: "resume", id: match.waiting }));
menu.review.addEventListener("click", () => openReview(match.id));
menu.publish?.addEventListener("click", () => publish(match.log));
onPress(menu.replay, async (ask) => {
  await openReplay((await ask("replay", { id: match.id })).replay, match.log);
});
onPress(menu.log, async (ask) => download(fileOf(await ask("save log", { id: match.id }))));
onPress(menu.share, async (ask) => {
  const archive = hasTemplates ? undefined : await templates();
  shared = fileOf(await ask("share", { id: match.id }, archive));
  hasTemplates = true;
  // A browser shares only straight after a tap, so it takes another.
  menu.send.hidden = !navigator.canShare?.({ files: [shared] });
  menu.ready.hidden = false;
  menu.ready.scrollIntoView({ block: "nearest" });
});
// It is rejected when the player thinks better of it.
menu.send.addEventListener("click", () => navigator.share({ files: [shared] }).catch(() => {}));
menu.save.addEventListener("click", () => download(shared));
discarding.discard.addEventListener("click", () => {
  discarding.root.close();
  attemptIn(ui.root, async (ask) => {
    await ask("discard", { id: match.id });
    list();
  });
});

screen("home").toMatches.addEventListener("click", () => {
  fill(ui.list);
  open("matches");
});
on("screen", ({ name }) => name === "matches" && list());
