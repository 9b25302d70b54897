// Gives Python what only a browser has: sockets, a timer and a store. It knows no protocol.
import { DownloadError } from "./downloads.js";
import { TooOld, python, startPython } from "./python.js";
import { sockets } from "./sockets.js";
import { HOME, Store, Taken, openHome } from "./store.js";

const PROGRESS_MS = 100;
const PULSE_MS = 1000;
// A pulse that is this late means that the device slept, and its sockets may be dead.
const SLEPT_MS = 5000;
// Files pass by the file system, since WebAssembly never gives memory back.
const GIVEN = "/tmp/given";

let engine, store, timer;
let lastPulse = Date.now();
let lastProgress = 0;
// Transactions and the page's commands take turns, in order.
let queue = Promise.resolve();

self.onmessage = ({ data }) => {
  if (data.start) inTurn(() => start(data.start));
  if (data.command) inTurn(() => obey(data.command, data.blob));
  if (data.returned) inTurn(() => comeBack(data.returned.mayBeCut));
};

function inTurn(job) {
  queue = queue.then(job).catch(fail);
}

function fail(error) {
  console.error(error);
  engine = undefined;
  postMessage({ failure: causeOf(error) });
}

function causeOf(error) {
  if (error instanceof DownloadError) return "download";
  if (error instanceof TooOld) return "old-browser";
  if (error?.name === "QuotaExceededError") return "storage-full";
  return error instanceof DOMException ? "storage-blocked" : "crashed";
}

function call(method, ...given) {
  try {
    engine?.[method](...given);
  } catch (error) {
    fail(error);
  }
  lastPulse = Date.now(); // a long computation is no sleep
}

async function start({ entry, language, base, relay, ...files }) {
  postMessage({ progress: [0, 1] });
  const [, database] = await Promise.all([startPython(files, progress), openStorage(base)]);
  store = new Store(database, python.FS, () => inTurn(() => transact(() => {})));
  await store.transact(() => {});
  const platform = {
    home: HOME,
    base,
    relay: relay ?? undefined,
    ...sockets(call),
    now: () => performance.now() / 1000,
    post: (message, path) => postMessage({ message, blob: path && takeFile(path) }),
    claim: (name) => store.claim(name),
    release: () => store.release(),
    transact: () => inTurn(() => transact(() => engine.work(), () => call("stored"))),
    wake_in(seconds) {
      clearTimeout(timer);
      if (seconds !== undefined) timer = setTimeout(() => call("wake"), seconds * 1000);
    },
  };
  python.pyimport("koikoi_net.language").speak(language);
  engine = python.pyimport(entry).Engine(platform);
  lastPulse = Date.now();
  setInterval(pulse, PULSE_MS);
}

async function openStorage(base) {
  try {
    return await openHome(`${base}/`);
  } catch (cause) {
    throw cause instanceof DOMException ? cause : new DOMException(String(cause));
  }
}

function progress(loaded, total) {
  if (loaded < total && Date.now() - lastProgress < PROGRESS_MS) return;
  lastProgress = Date.now();
  postMessage({ progress: [loaded, total] });
}

/** A command sees what other tabs have stored, and what it changes is stored in turn. */
async function obey(command, blob) {
  if (blob) python.FS.writeFile(GIVEN, new Uint8Array(await blob.arrayBuffer()));
  await transact(() => {});
  call("receive", command, ...(blob ? [GIVEN] : []));
  await transact(() => {});
}

function takeFile(path) {
  const blob = new Blob([python.FS.readFile(path)]);
  python.FS.unlink(path);
  return blob;
}

async function transact(work, then) {
  if (!engine) return;
  try {
    await store.transact(work);
  } catch (error) {
    if (!(error instanceof Taken)) throw error;
    call("taken");
    await store.transact(work); // it holds nothing now, and the work may be for another match
  }
  then?.();
}

/** It must not dial for a seat that another tab has taken meanwhile. */
function comeBack(mayBeCut) {
  return transact(
    () => {},
    () => call("returned", mayBeCut),
  );
}

function pulse() {
  const hasSlept = Date.now() - lastPulse > SLEPT_MS;
  lastPulse = Date.now();
  if (hasSlept) inTurn(() => comeBack(true));
}
