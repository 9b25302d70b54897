// Has the service worker keep the page, where the page names one and the browser allows it.

const script = document.querySelector("link[rel=manifest]")?.dataset.worker;

let kept;

/**
 * Settles with whether the page now works offline. Call it once the engine has started, so that
 * the runtime comes from the browser's cache and is not downloaded twice.
 */
export function keepForOffline() {
  kept ??= register().catch(() => false);
  return kept;
}

async function register() {
  if (!script || !(await navigator.serviceWorker?.register(script))) return false;
  await navigator.serviceWorker.ready;
  return true;
}
