// The page that checks dropped files, one at a time, and replays one of them.

import { showReplay } from "../../../viewer/js/viewer.js";
import { CheckedFile } from "./checked-file.js";
import { prepare } from "./device.js";
import { reviewAndDraw } from "./reviewing.js";
import { fill, parts, text } from "./viewer.js";

const checker = document.getElementById("checker");
const ui = parts(checker);
const stage = document.getElementById("replay");
const files = [];
// Each of a player's own matches comes to a new page, so the tab keeps the token.
const TOKEN_KEY = `koikoi:${location.pathname}:token`;

let watched;
let watching;

const page = {
  maxBytes: Number(checker.dataset.maxBytes),
  checksHere: Boolean(document.getElementById("engine-config")),
  seen: [], // what each file's players signed, for finding a fork
  site: checker.dataset.site, // the archive, unless this is an exported copy
  token: inSession((store) => store.getItem(TOKEN_KEY)) ?? "",

  /** Settles once another has been entered. The signal also ends the wait. */
  askForToken(signal) {
    const form = ui["token-form"];
    if (form.hidden) {
      ui["token-cause"].textContent = text(page.token ? "verify.wrongToken" : "verify.needsToken");
      form.hidden = false;
      ui.token.select();
      ui.token.focus();
    }
    return new Promise((resolve, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason));
      form.addEventListener("submit", resolve, { once: true });
    });
  },

  /** The first file that has a replay gets the stage. */
  offer(file) {
    file.ui.watch.hidden = false;
    if (!watched) show(file);
  },

  watch(file) {
    show(file);
    stage.scrollIntoView();
  },
};

function inSession(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null; // Storage is blocked.
  }
}

function show(file) {
  clearStage();
  watched = file;
  file.node.ariaCurrent = "true";
  const { signal } = (watching = new AbortController());
  const draw = () => {
    const close = showReplay(stage, file.replay, { source: file.name, linked: false });
    signal.addEventListener("abort", close);
  };
  if (page.checksHere) reviewAndDraw(file, file.body, stage, draw, signal);
  else draw();
  // Space must now play the match, and not press whatever was used to choose it.
  if (ui["token-form"].hidden) file.ui.headline.focus({ preventScroll: true });
}

function clearStage() {
  watching?.abort();
  fill(stage);
  if (watched) watched.node.ariaCurrent = null;
  watched = undefined;
}

/** New files come after the others, whose cards stay: one may hold an unlisted match's link. */
function add(chosen, stored = []) {
  if (!chosen.length) return;
  clearStage();
  const added = [...chosen].map((file, n) => new CheckedFile(file, page, stored[n]));
  ui.status.append(...added.map((file) => file.node));
  checker.classList.add("used");
  if (ui["token-form"].hidden) {
    if (files.length) added[0].node.scrollIntoView();
    added[0].ui.headline.focus();
  }
  files.push(...added);
}

function takeChosen() {
  add(ui.file.files);
  ui.file.value = ""; // so that choosing the same file again counts as a change
}

/** Another language needs a new page, to which the history carries the files and their links. */
function carryOver(event) {
  const link = event.target.closest("a[hreflang]");
  const read = files.filter((file) => file.body);
  if (!link || !read.length) return;
  const carried = read.map(({ file, body, stored }) => ({ name: file.name, body, stored }));
  try {
    history.replaceState({ carried }, "", link.href);
  } catch {
    link.target = "_blank"; // They are too large for that, so this page stays open.
    return;
  }
  event.preventDefault();
  location.reload();
}

function takeCarried() {
  const carried = history.state?.carried ?? [];
  history.replaceState(null, "");
  add(
    carried.map(({ name, body }) => new File([body], name)),
    carried.map(({ stored }) => stored),
  );
}

/** The page that plays sends its own matches here, to be published. */
async function takeOwn() {
  const name = location.hash.match(/^#own=([0-9a-f]+\.\w+\.koikoi)$/)?.[1];
  if (!name) return;
  const { storedFile } = await import("../engine/store.js");
  const log = await storedFile(location.href, `matches/${name}`);
  if (log) add([new File([log], name)]);
}

if (page.checksHere) prepare();
if (!history.state?.carried) takeOwn();
takeCarried();
takeChosen(); // A file may have been chosen before this script came.
ui.file.addEventListener("change", takeChosen);
addEventListener("click", carryOver);

ui["token-form"].addEventListener("submit", (event) => {
  event.preventDefault();
  page.token = ui.token.value.trim();
  inSession((store) => store.setItem(TOKEN_KEY, page.token));
  ui["token-form"].hidden = true;
  (files.find((file) => file.isBusy) ?? files.at(-1)).ui.headline.focus();
});

addEventListener("dragover", (event) => {
  event.preventDefault();
  checker.classList.add("dragging");
});

addEventListener("dragleave", () => checker.classList.remove("dragging"));

addEventListener("drop", (event) => {
  event.preventDefault();
  checker.classList.remove("dragging");
  add(event.dataTransfer.files);
});
