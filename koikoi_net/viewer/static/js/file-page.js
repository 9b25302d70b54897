// The page of a one-file replay, which holds its document packed.

import { showReplay } from "./viewer.js";

const root = document.getElementById("replay");

function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (byte) => byte.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

function fileName() {
  try {
    return decodeURIComponent(location.pathname.split("/").at(-1));
  } catch {
    return "";
  }
}

root.replaceChildren(); // It says that no script runs.
if (window.DecompressionStream) {
  const options = { source: fileName(), linked: true };
  unpack(root.dataset.replay).then((replay) => showReplay(root, replay, options));
} else {
  document.body.classList.add("outdated");
}
