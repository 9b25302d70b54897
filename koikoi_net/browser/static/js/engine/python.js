// Starts Python in this worker, with our packages and libsodium importable.
import { DownloadError, downloadAll } from "./downloads.js";

export class TooOld extends Error {}

const TAR_BLOCK = 512;

/** Pyodide, once `startPython` has finished. */
export let python;

export async function startPython({ runtime, archive, sizes }, onProgress) {
  const { responses, finished, all } = downloadAll(sizes, onProgress);

  // A module is imported by its address, so it waits until the cache has it.
  async function load(name, ...imported) {
    await Promise.all([name, ...imported].map((file) => finished.get(runtime + file)));
    return import(runtime + name).catch((cause) => {
      throw cause instanceof SyntaxError ? new TooOld(name) : new DownloadError(name, { cause });
    });
  }

  async function install(FS, { sitePackages }) {
    const packages = await (await responses.get(archive)).arrayBuffer();
    for (const [name, content] of untar(new Uint8Array(packages))) {
      writeFile(FS, `${sitePackages}/${name}`, content);
    }
  }

  async function pyodide() {
    const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
      load("pyodide.js"),
      load("pyodide.asm.js"),
    ]);
    return loadPyodide({ indexURL: runtime, createPyodideModule, fsInit: install });
  }

  async function sodium() {
    const library = (await load("libsodium-wrappers.js", "libsodium-sumo.js")).default;
    await library.ready;
    return library;
  }

  const [started, libsodium] = await watching(responses, all, () =>
    Promise.all([pyodide(), sodium()]),
  );
  started.registerJsModule("libsodium", libsodium);
  python = started;
  return python;
}

export function writeFile(FS, path, content) {
  FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  FS.writeFile(path, content);
}

/**
 * Pyodide fetches and compiles by itself, tells of no progress, and waits for ever if either fails.
 * So while `start` runs it is handed our downloads, and its compiling is overheard.
 */
async function watching(responses, downloaded, start) {
  const { fetch } = self;
  const { instantiateStreaming } = WebAssembly;
  const { promise: failed, reject } = deferred();
  self.fetch = (address, options) => responses.get(String(address)) ?? fetch(address, options);
  WebAssembly.instantiateStreaming = (...given) => {
    const instance = instantiateStreaming(...given);
    // A download that was cut short does not compile either.
    instance.catch((cause) => downloaded.then(() => reject(blamed(cause)), reject));
    return instance;
  };
  try {
    return (await Promise.race([Promise.all([start(), downloaded]), failed]))[0];
  } finally {
    self.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}

function blamed(cause) {
  return cause instanceof WebAssembly.CompileError ? new TooOld(cause.message) : cause;
}

function deferred() {
  let reject;
  const promise = new Promise((_, rejecter) => (reject = rejecter));
  return { promise, reject };
}

function* untar(bytes) {
  const decoder = new TextDecoder();
  for (let at = 0; bytes[at]; ) {
    const field = (start, length) =>
      decoder.decode(bytes.subarray(at + start, at + start + length)).split("\0")[0];
    const name = [field(345, 155), field(0, 100)].filter(Boolean).join("/");
    const size = parseInt(field(124, 12), 8);
    yield [name, bytes.subarray(at + TAR_BLOCK, at + TAR_BLOCK + size)];
    at += TAR_BLOCK * (1 + Math.ceil(size / TAR_BLOCK));
  }
}
