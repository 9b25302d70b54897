// Building elements. Strings only ever become text nodes, so a name is never read as markup.

const SVG = "http://www.w3.org/2000/svg";
const CARD_CODE = /\b(\d\d?-[1-4])\b/;

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value != null) node.setAttribute(name, value);
  }
  fill(node, children);
  return node;
}

export function el(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS(SVG, tag), attributes, children);
}

export function button(attributes, action, ...children) {
  const node = el("button", { type: "button", ...attributes }, children);
  node.addEventListener("click", action);
  return node;
}

/** Replace the children. Lists are flattened, and false and null are left out. */
export function fill(node, ...children) {
  const kept = children.flat(Infinity).filter((child) => child != null && child !== false);
  node.replaceChildren(...kept.map(withWholeCodes));
}

/** A line would otherwise break at the hyphen of a card's code. */
function withWholeCodes(child) {
  const pieces = typeof child === "string" ? child.split(CARD_CODE) : [];
  if (pieces.length < 2) return child;
  const sentence = document.createElement("span");
  for (const [n, piece] of pieces.entries()) {
    const code = { className: "code", textContent: piece };
    sentence.append(n % 2 ? Object.assign(document.createElement("span"), code) : piece);
  }
  return sentence;
}

/** Like `fill`, but touches only what changed: a card that is put back must be drawn afresh. */
export function arrange(node, children) {
  for (const child of [...node.children]) {
    if (!children.includes(child)) child.remove();
  }
  children.forEach((child, place) => {
    if (node.children[place] !== child) node.insertBefore(child, node.children[place] ?? null);
  });
}

/** Only if it differs, or a screen reader would repeat it on a pause or a change of view. */
export function say(node, text) {
  if (node.textContent !== text) fill(node, text);
}

/** The elements marked `data-part` under `root`, by that name. */
export function parts(root) {
  return Object.fromEntries(
    [...root.querySelectorAll("[data-part]")].map((node) => [node.dataset.part, node]),
  );
}

export function stamp(templateId) {
  return document.getElementById(templateId).content.cloneNode(true);
}

/** A player's name with the ribbon of their seat. */
export function player(replay, seat) {
  return el("span", { class: `player seat-${seat}` }, el("bdi", {}, replay.players[seat].name));
}

export function forScreenReaders(text) {
  return el("span", { class: "unseen" }, text);
}
