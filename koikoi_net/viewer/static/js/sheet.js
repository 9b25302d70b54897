// The score sheet. A row leads to its round's slip, and its number to the deal.

import { button, el, fill, forScreenReaders, player } from "./dom.js";
import { text } from "./words.js";

/** Returns a function that brings it up to date, given the results that the reader may know. */
export function drawSheet({ sheet: table, theatre }, replay, playback) {
  const rows = Array.from({ length: playback.frames.at(-1).round }, (_, n) => row(playback, n + 1));
  const totals = [el("td"), el("td")];
  const heading = (...label) => el("th", { scope: "col" }, label);
  const headings = [
    heading(forScreenReaders(text("sheet.round"))),
    heading(text("sheet.how")),
    [0, 1].map((seat) => heading(player(replay, seat))),
  ];
  const total = text(replay.stake ? "sheet.totalFrom" : "sheet.total", replay);
  const body = el("tbody");
  fill(
    table,
    el("thead", {}, el("tr", {}, headings)),
    body,
    el("tfoot", {}, el("tr", {}, el("th", { scope: "row", colspan: 2 }, total), totals)),
  );
  // On a phone the table, where a row's answer is drawn, is off the screen.
  body.addEventListener("click", () => theatre.scrollIntoView({ block: "nearest" }), true);
  body.append(...rows.map(({ node }) => node));

  return (results) => {
    const { frame, holdsBack } = playback;
    rows.forEach(({ node, show }, n) => {
      node.hidden = holdsBack && n >= frame.round;
      node.setAttribute("aria-current", n + 1 === frame.round);
      show(results[n], text(holdsBack ? "sheet.underWay" : "sheet.unfinished"));
    });
    totals.forEach((cell, seat) => fill(cell, results.at(-1)?.totals[seat] ?? replay.stake));
    keepInSight(rows[frame.round - 1].node, table.parentElement);
  };
}

function row(playback, round) {
  const toDeal = (event) => {
    event.stopPropagation();
    playback.goToRound(round);
  };
  const number = button({ "aria-label": text("sheet.toRound", { round }) }, toDeal, round);
  const how = el("button", { type: "button", title: text("sheet.toSlip", { round }) });
  const gains = [el("td"), el("td")];
  const node = el(
    "tr",
    {},
    el("th", { scope: "row" }, number),
    el("td", { class: "how" }, how),
    gains,
  );
  node.addEventListener("click", () => playback.goToEndOfRound(round));
  const show = (result, otherwise) => {
    how.textContent = result?.won_with ?? otherwise;
    gains.forEach((cell, seat) => {
      const points = result?.points[seat] ?? 0;
      cell.className = points > 0 ? `gain seat-${seat}` : "";
      cell.textContent = points > 0 ? `+${points}` : points || "";
    });
  };
  return { node, show };
}

/** Scrolls the sheet alone; `scrollIntoView` would also pull the page away from the table. */
function keepInSight(node, scroller) {
  const [inner, outer] = [node.getBoundingClientRect(), scroller.getBoundingClientRect()];
  // The heading and the total stay in place over the rows.
  const clearance = parseFloat(getComputedStyle(scroller).scrollPaddingTop);
  scroller.scrollTop += Math.min(0, inner.top - outer.top - clearance);
  scroller.scrollTop += Math.max(0, inner.bottom - outer.bottom + clearance);
}
