// Python for checking files. It has no store and no socket, so it needs no key and sends nothing.
import { DownloadError } from "../engine/downloads.js";
import { TooOld, startPython } from "../engine/python.js";

const PROGRESS_MS = 250;

let checker;
let lastProgress = 0;
let queue = Promise.resolve();

self.onmessage = ({ data }) => {
  if (data.start) queue = start(data.start).catch(fail);
  if (data.command) queue = queue.then(() => checker && obey(data)).catch(fail);
};

async function start({ entry, language, ...files }) {
  postMessage({ progress: [0, 1] });
  const python = await startPython(files, (loaded, total) => {
    if (loaded >= total || isTimeForProgress()) postMessage({ progress: [loaded, total] });
  });
  python.pyimport("koikoi_net.language").speak(language);
  checker = python.pyimport(entry);
  tell({ isReady: true });
}

async function obey({ command, blob }) {
  const file = new Uint8Array(await blob.arrayBuffer());
  const progress = (done, total) => isTimeForProgress() && tell({ share: done / total });
  postMessage({ message: `{"answer":${checker.answer(command, file, progress)}}` });
}

function tell(message) {
  postMessage({ message: JSON.stringify(message) });
}

function isTimeForProgress() {
  if (Date.now() - lastProgress < PROGRESS_MS) return false;
  lastProgress = Date.now();
  return true;
}

function fail(error) {
  console.error(error);
  if (error instanceof DownloadError) postMessage({ failure: "download" });
  else postMessage({ failure: error instanceof TooOld ? "old-browser" : "crashed" });
}
