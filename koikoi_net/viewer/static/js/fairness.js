// What the verdict means, who signed, and the luck.

import { copyOnClick } from "./copy.js";
import { el, fill, player } from "./dom.js";
import { text } from "./words.js";

const SEATS = [0, 1];

export function drawFairness(ui, replay, source) {
  fill(ui.meaning, findings(replay));
  if (replay.luck.rows.length) ui.luck.append(...luck(replay).filter(Boolean));
  else ui.luck.remove();
  if (replay.verdict === "record") return ui.signatures.remove();
  fill(
    ui.fingerprints,
    SEATS.map((seat) => fingerprint(replay, seat, ui.fingerprints.dataset.keys)),
  );
  ui.command.textContent = `koikoi verify ${asArgument(source)}`;
  copyOnClick(ui["copy-command"], () => ui.command.textContent);
}

/** A file's name is its sender's choice, and this is to be pasted into a shell of any kind. */
function asArgument(source) {
  const name = source.replace(/^-/, "./-");
  if (/^[\p{L}\p{M}\p{N}_./:-]+$/u.test(name)) return name;
  if (!name || /[\p{C}\\%]/u.test(name)) return "FILE";
  if (!/["“”„$`!]/.test(name)) return `"${name}"`;
  // Windows' cmd knows no single quotes, so what it would act on must be absent.
  return /['‘’‚‛&|<>^]/.test(name) ? "FILE" : `'${name}'`;
}

function findings({ verdict, meaning, headline }) {
  const finding = (title, paragraphs, attributes) =>
    el(
      "section",
      { class: "finding", ...attributes },
      el("h3", {}, text(title)),
      paragraphs.map((paragraph) => el("p", {}, paragraph)),
    );
  if (verdict === "record") return finding("fair.found", [headline]);
  if (verdict !== "valid") {
    // These say where the log ends, and at what score.
    const ahead = { "data-ahead": "" };
    return [finding("fair.found", [headline], ahead), finding("fair.means", meaning, ahead)];
  }
  const [proved, ...limits] = meaning;
  return [
    finding("fair.checked", [proved], { class: "finding proved" }),
    finding("fair.unproved", limits),
  ];
}

/** `keys` is where a server tells of each key. A file has no such place. */
function fingerprint(replay, seat, keys) {
  const { fingerprint, signed } = replay.players[seat];
  const code = el("code", {}, fingerprint);
  const link = { href: keys + fingerprint.replaceAll(" ", ""), title: text("fair.findKey") };
  return [
    el("dt", {}, player(replay, seat)),
    el("dd", {}, keys ? el("a", link, code) : code, !signed && el("p", {}, text("fair.unsigned"))),
  ];
}

function luck(replay) {
  const { rows, summary, caveat } = replay.luck;
  const headings = [
    text("luck.what"),
    ...SEATS.map((seat) => player(replay, seat)),
    text("luck.unusual"),
  ].map((heading) => el("th", { scope: "col" }, heading));
  return [
    summary !== "" && el("p", {}, summary),
    el(
      "details",
      { open: summary === "" },
      el("summary", {}, text("luck.counts")),
      el("table", {}, el("thead", {}, el("tr", {}, headings)), el("tbody", {}, rows.map(luckRow))),
      el("small", {}, text("luck.note"), " ", caveat),
    ),
  ];
}

function luckRow({ label, counts, expected, phrase }) {
  const most = Math.max(1, ...counts, ...expected) * 1.1;
  const cells = SEATS.map((seat) => {
    const gauge = el("span", { class: `gauge seat-${seat}` });
    gauge.style.setProperty("--got", counts[seat] / most);
    gauge.style.setProperty("--chance", expected[seat] / most);
    const chance = text("luck.chance", { count: expected[seat].toFixed(2) });
    return el("td", {}, el("b", {}, counts[seat]), " ", el("small", {}, chance), gauge);
  });
  return el(
    "tr",
    {},
    el("th", { scope: "row" }, label),
    cells,
    el("td", { class: "phrase" }, phrase),
  );
}
