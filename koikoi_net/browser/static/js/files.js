// Handing the player a file.

import { el } from "./viewer.js";

const TYPES = { html: "text/html" };

export function fileOf({ name, blob }) {
  const type = TYPES[name.split(".").at(-1)] ?? "application/octet-stream";
  return new File([blob], name, { type });
}

export function download(file) {
  const href = URL.createObjectURL(file);
  el("a", { href, download: file.name }).click();
  // Safari reads it only once the player has agreed to the download.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
