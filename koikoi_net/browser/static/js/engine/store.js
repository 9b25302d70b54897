// The home folder: Python's files in memory, mirrored in IndexedDB, which all tabs share.
//
// Python does its work inside a transaction, so no two tabs ever work at once, and each starts
// from what the last one left. docs/browser.md describes what is stored.
import { writeFile } from "./python.js";

export const HOME = "/koikoi";

const VERSION = 1;

/** Another tab has taken over something that this one held. */
export class Taken extends Error {}

export class Store {
  #database;
  #FS;
  #tab = crypto.getRandomValues(new BigUint64Array(1))[0].toString(16);
  #tabs;
  #revision; // of the whole store, when the files in memory last matched it
  #known = new Map(); // path -> that file's revision, and its stamp in memory
  #held = new Set();
  #owners; // name -> tab, during a transaction

  /** `onClaim` is called when another tab has claimed something. */
  constructor(database, FS, onClaim) {
    this.#database = database;
    this.#FS = FS;
    this.#tabs = new BroadcastChannel(database.name);
    this.#tabs.onmessage = onClaim;
    FS.mkdirTree(HOME);
  }

  /**
   * Brings the files up to date, calls `work`, and resolves once all that has changed is on the
   * disk. If it rejects nothing was stored, and the next transaction undoes the changes in memory.
   */
  async transact(work) {
    this.#database = await reopened(this.#database);
    const transaction = this.#database.transaction(["files", "state"], "readwrite", {
      durability: "strict",
    });
    const [files, state] = ["files", "state"].map((name) => transaction.objectStore(name));
    const ended = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error ?? new Error("aborted"));
    });
    try {
      const { revision, owners } = (await result(state.get("home"))) ?? { revision: 0, owners: {} };
      if (revision !== this.#revision) this.#pull(await result(files.getAll()));
      this.#revision = revision;
      this.#owners = { ...owners };
      if ([...this.#held].some((name) => owners[name] !== this.#tab)) throw new Taken();
      work();
      const hasWritten = this.#push(files, revision + 1);
      const hasClaimed = JSON.stringify(owners) !== JSON.stringify(this.#owners);
      if (hasWritten) this.#revision += 1;
      if (hasWritten || hasClaimed) {
        state.put({ revision: this.#revision, owners: this.#owners }, "home");
      }
      await ended;
      if (hasClaimed) this.#tabs.postMessage(null);
    } catch (error) {
      this.#revision = undefined;
      this.#known.clear();
      this.#held.clear();
      ended.catch(() => {});
      abandon(transaction);
      throw error;
    }
  }

  /** During `work`: take this over from whichever tab has it. The newest tab always wins. */
  claim(name) {
    this.#owners[name] = this.#tab;
    this.#held.add(name);
  }

  /** During `work`. */
  release() {
    for (const name of this.#held) delete this.#owners[name];
    this.#held.clear();
  }

  #pull(records) {
    const stored = new Set(records.map(({ path }) => path));
    // A file that no transaction has seen yet is this tab's own news, unless all must be undone.
    const isNews = (path) => this.#revision !== undefined && !this.#known.has(path);
    for (const path of this.#stamps().keys()) {
      if (stored.has(path) || isNews(path)) continue;
      this.#FS.unlink(`${HOME}/${path}`);
      this.#known.delete(path);
    }
    for (const { path, content, modified, revision } of records) {
      if (this.#known.get(path)?.revision === revision) continue;
      const place = `${HOME}/${path}`;
      writeFile(this.#FS, place, content);
      this.#FS.utime(place, modified, modified);
      this.#known.set(path, { revision, stamp: stampOf(this.#FS.stat(place)) });
    }
  }

  /** Whether anything had changed. */
  #push(files, revision) {
    const stamps = this.#stamps();
    const paths = new Set([...stamps.keys(), ...this.#known.keys()]);
    const changed = [...paths].filter((path) => stamps.get(path) !== this.#known.get(path)?.stamp);
    for (const path of changed) {
      if (stamps.has(path)) {
        const place = `${HOME}/${path}`;
        const modified = +this.#FS.stat(place).mtime;
        files.put({ path, content: this.#FS.readFile(place), modified, revision });
        this.#known.set(path, { revision, stamp: stamps.get(path) });
      } else {
        files.delete(path);
        this.#known.delete(path);
      }
    }
    return changed.length > 0;
  }

  #stamps(folder = "", found = new Map()) {
    for (const name of this.#FS.readdir(`${HOME}/${folder}`)) {
      if (name === "." || name === "..") continue;
      const status = this.#FS.stat(`${HOME}/${folder}${name}`);
      if (this.#FS.isDir(status.mode)) this.#stamps(`${folder}${name}/`, found);
      else found.set(folder + name, stampOf(status));
    }
    return found;
  }
}

/** Two servers may share an origin under different prefixes, each with a relay of its own. */
export function openHome(page) {
  return openDatabase(`koikoi:${new URL(".", page).pathname}`);
}

/** The content of one file, if there is one, for a page that runs no home. */
export async function storedFile(page, path) {
  const database = await openHome(page);
  const record = await result(database.transaction("files").objectStore("files").get(path));
  database.close();
  return record?.content;
}

async function openDatabase(name) {
  const opening = indexedDB.open(name, VERSION);
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore("files", { keyPath: "path" });
    opening.result.createObjectStore("state");
  };
  const database = await result(opening);
  // A later release's page, in another tab, could not otherwise upgrade it.
  database.onversionchange = () => database.close();
  return database;
}

/** Safari drops the connection of a page that has been in the background. */
async function reopened(database) {
  try {
    database.transaction("state");
    return database;
  } catch {
    return openDatabase(database.name);
  }
}

function abandon(transaction) {
  try {
    transaction.abort();
  } catch {
    // It has been aborted already.
  }
}

// A file is replaced by another, or else it grows, so one of these changes within a millisecond too.
function stampOf({ ino, size, mtime }) {
  return `${ino} ${size} ${+mtime}`;
}

function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
