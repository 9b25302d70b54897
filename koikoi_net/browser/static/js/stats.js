// The player's figures. The counts come at once, and the costs as each review is made.

import { coach, hideProgress, showProgress } from "./coaching.js";
import { on } from "./messages.js";
import { open, screen } from "./screens.js";
import { goHome } from "./sitting.js";
import { el, fill } from "./viewer.js";

const ui = screen("stats");

/** In Unix time, by this device's clock. An empty field sets no limit. */
function moment({ value }, time) {
  return new Date(`${value}T${time}`) / 1000 || null;
}

function ask() {
  showProgress();
  coach("stats", {
    against: ui.against.value,
    rules: ui.rules.value,
    since: moment(ui.since, "00:00:00"),
    until: moment(ui.until, "23:59:59"),
  });
}

function offer(select, options) {
  const chosen = select.value;
  fill(
    select,
    options.map(({ value, label }) => new Option(label, value, false, value === chosen)),
  );
}

function paragraphs(sentences) {
  return sentences.map((sentence) => el("p", {}, sentence));
}

function figures([headings, ...rows]) {
  const column = (heading) => el("th", { scope: "col" }, heading);
  const cell = (figure) => el("td", {}, figure);
  const row = ([heading, ...cells]) =>
    el("tr", {}, el("th", { scope: "row" }, heading), cells.map(cell));
  return el(
    "table",
    { class: "figures" },
    el("thead", {}, el("tr", {}, headings.map(column))),
    el("tbody", {}, rows.map(row)),
  );
}

function plot(bars) {
  const tallest = bars.reduce((most, bar) => (bar.value > most.value ? bar : most));
  const item = (bar) => {
    // With many bars, only those that a reader would look for have room for their figures.
    const isLabelled = bars.length <= 10 || bar === tallest || bar === bars.at(-1);
    const figure = el("span", { class: !isLabelled && "unseen" }, bar.figure);
    const node = el("li", { title: `${bar.first}: ${bar.figure}` }, figure);
    node.style.setProperty("--share", bar.value / (tallest.value || 1));
    return node;
  };
  const days = [...new Set([bars[0].first, bars.at(-1).last])].map((day) => el("span", {}, day));
  return el("figure", { class: "trend" }, el("ol", {}, bars.map(item)), el("figcaption", {}, days));
}

function section({ title, table, bars, sentences }) {
  const drawn = [table.length > 0 && figures(table), bars.length > 0 && plot(bars)];
  return el("section", {}, el("h2", {}, title), drawn, paragraphs(sentences));
}

on("selections", ({ opponents, rules }) => {
  offer(ui.against, opponents);
  offer(ui.rules, rules);
});
on("stats", ({ lead, sections, drill, finished }) => {
  fill(ui.lead, paragraphs(lead));
  fill(ui.sections, sections.map(section));
  ui.drill.hidden = !drill;
  if (finished && ui.root.isConnected) hideProgress();
});
on("back", ({ from }) => from === "stats" && goHome());

ui.selection.addEventListener("change", ask);
addEventListener("click", ({ target }) => {
  if (!target.closest("[data-stats]")) return;
  fill(ui.lead);
  fill(ui.sections);
  ui.drill.hidden = true;
  ui.selection.reset();
  open("stats");
  ask();
});
