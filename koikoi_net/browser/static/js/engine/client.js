// The page's end of the engine, which is our Python in a worker.

// One function that uses exception handling and reference types, which Pyodide needs.
const MODERN_WASM = new Uint8Array([
  0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 11, 1, 9, 0, 6, 64, 208, 112, 26,
  25, 11, 11,
]);

/**
 * `onFailure` is told "old-browser", "download", "storage-blocked", "storage-full" or "crashed",
 * after which the engine is gone. `entry` is the Python module that the worker's `script` runs.
 */
export function startEngine({
  language,
  onProgress,
  onMessage,
  onFailure,
  script = new URL("worker.js", import.meta.url),
  entry = "koikoi_net.browser.worker.main",
}) {
  const config = JSON.parse(document.getElementById("engine-config").textContent);
  const listening = new AbortController();
  let worker;

  function stop() {
    listening.abort();
    worker?.terminate();
  }

  function fail(cause) {
    stop();
    onFailure(cause);
  }

  function launch() {
    let hasRun = false;
    worker = new Worker(script, { type: "module" });
    worker.onmessage = ({ data }) => {
      hasRun = true;
      if (data.progress) onProgress(...data.progress);
      if (data.message) onMessage({ ...JSON.parse(data.message), blob: data.blob });
      if (data.failure) fail(data.failure);
    };
    // A script that did not arrive gives an event with no message.
    worker.onerror = ({ message }) => fail(hasRun ? "crashed" : message ? "old-browser" : "download");
    worker.postMessage({ start: { ...absolute(config), language, entry } });
    passOnReturns(worker, listening.signal);
  }

  if (isModern()) launch();
  else queueMicrotask(() => fail("old-browser"));

  return {
    /** Python finds `blob` at the command's `path`. */
    send: (command, blob) => worker?.postMessage({ command: JSON.stringify(command), blob }),
    stop,
    /** Whether the server has another version by now. Ask between matches, and then reload. */
    async isOutdated() {
      const answer = await fetch(config.versionFile, { cache: "no-store" }).catch(() => null);
      const version = answer?.ok ? await answer.text().catch(() => "") : "";
      return /^[0-9a-f]+$/.test(version) && version !== config.version;
    },
  };
}

function isModern() {
  return Boolean(self.Worker && self.BroadcastChannel && self.WebAssembly?.validate(MODERN_WASM));
}

function absolute({ runtime, archive, sizes, relay }) {
  const resolved = (path) => new URL(path, location.href).href;
  const base = resolved(".").replace(/\/$/, "");
  return {
    runtime: resolved(runtime),
    archive: resolved(archive),
    sizes: Object.fromEntries(Object.entries(sizes).map(([path, size]) => [resolved(path), size])),
    base,
    relay: relay === "" ? base : relay,
  };
}

/** A socket that died while the page was away would be noticed only after a long silence. */
function passOnReturns(worker, signal) {
  const on = (target, event, handler) => target?.addEventListener(event, handler, { signal });
  const moved = () => worker.postMessage({ returned: { mayBeCut: true } });
  let network = navigator.connection?.type;
  on(document, "visibilitychange", () => {
    if (!document.hidden) worker.postMessage({ returned: { mayBeCut: false } });
  });
  on(document, "resume", moved);
  on(self, "pageshow", ({ persisted }) => persisted && moved());
  on(self, "online", moved);
  // This also fires for every new estimate of the speed.
  on(navigator.connection, "change", () => {
    if (network !== navigator.connection.type) moved();
    network = navigator.connection.type;
  });
}
