// The service worker. `offline.py` writes `self.kept`, and then imports this.
//
// It stores one whole version or nothing, so an offline page never mixes two. It answers only for
// the addresses in that list: the archive, its API and the relay are never its business.

// A page that takes longer than this is on a network that only seems to work.
const PATIENCE_MS = 4000;

// Two servers may share an origin under different prefixes.
const FAMILY = `koikoi ${self.registration.scope} `;
const CACHE = FAMILY + self.kept.version;

const absolute = (paths) => new Set(paths.map((path) => new URL(path, self.location).href));
const lasting = absolute(self.kept.lasting);
const changing = absolute(self.kept.changing);

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  // A query names a language, or is a chat program's own.
  const address = request.url.split(/[?#]/)[0];
  if (request.method !== "GET") return;
  if (lasting.has(address)) event.respondWith(stored(address).then((it) => it ?? fetch(request)));
  else if (changing.has(address)) event.respondWith(newest(event, address));
});

async function install() {
  const cache = await caches.open(CACHE);
  const keep = async (address) => {
    // The runtime outlives most versions.
    const older = lasting.has(address) && (await caches.match(address, { ignoreVary: true }));
    await cache.put(address, older || (await download(address)));
  };
  await Promise.all([...lasting, ...changing].map(keep));
  await self.skipWaiting();
}

async function download(address) {
  const response = await fetch(address, { cache: lasting.has(address) ? "default" : "no-cache" });
  if (!response.ok) throw new Error(`${address} answered ${response.status}`);
  // A page is refused if its answer is known to have come by a redirect.
  return new Response(response.body, response);
}

async function activate() {
  const others = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
  await self.clients.claim();
}

function stored(address) {
  return caches.match(address, { cacheName: CACHE, ignoreVary: true });
}

async function newest(event, address) {
  const asked = fetch(event.request);
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([asked, late]).catch(() => null);
  // A proxy answers for a server that has stopped.
  if (!response || response.status >= 500) return (await stored(address)) ?? asked;
  if (event.request.mode === "navigate")
    event.waitUntil(Promise.allSettled([...changing].map(renew)));
  return response;
}

/** The reader may have chosen another language since. A page of a newer version is not ours. */
async function renew(address) {
  const response = await download(address);
  if (!(await response.clone().text()).includes(self.kept.version)) return;
  await (await caches.open(CACHE)).put(address, response);
}
