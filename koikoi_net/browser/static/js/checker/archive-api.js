// The requests of the page that checks files. Each throws a `Refused`, or the signal's reason.

import { Refused } from "./refused.js";
import { text } from "./viewer.js";

const EXPLAINED = [408, 409, 410, 413, 429, 503, 507, "busy", "overran"];
// These come again however often one tries.
const FINAL = [409, 410, 413, 507, "overran"];
const USUAL_WAIT_SECONDS = 5;
// Publishing gets this long, and the time to send the file at the slowest rate that a server takes.
const PUBLISH_MS = 60_000;
const BYTES_PER_MS = 8;
const LOOK_UP_MS = 15_000;

/** `cause` is what the archive itself gives for some 503s. */
export function refusal(status, { cause, seconds = USUAL_WAIT_SECONDS } = {}) {
  const key = [cause, status].find((one) => EXPLAINED.includes(one)) ?? "failed";
  const said = text(`verify.${key}`, { status, seconds });
  return new Refused(said, { status, isFinal: FINAL.includes(key) });
}

/** The verdict and the replay. */
export function check(body, token, signal) {
  return send("api/verify", {}, body, token, signal);
}

export function download(address, signal) {
  return ask(address, { signal }, (response) => response.arrayBuffer());
}

export function publish(body, unlisted, token, signal) {
  return within(PUBLISH_MS + body.byteLength / BYTES_PER_MS, signal, (limited) =>
    send("api/matches", { unlisted, cancellable: true }, body, token, limited),
  );
}

/** What the archive holds under that id, or null. It is `damaged` if it cannot be read back. */
export function lookUp(id, signal) {
  return within(LOOK_UP_MS, signal, async (limited) => {
    try {
      await ask(`api/matches/${id}/log`, { method: "HEAD", signal: limited }, () => {});
      return await ask(`api/matches/${id}`, { signal: limited });
    } catch (error) {
      if (error.status === 404) return null;
      if (error.status === 500) return { damaged: true };
      throw error;
    }
  });
}

async function within(milliseconds, signal, request) {
  signal.throwIfAborted();
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(new Refused(text("verify.late"))), milliseconds);
  signal.addEventListener("abort", () => limit.abort(signal.reason));
  try {
    return await request(limit.signal);
  } finally {
    clearTimeout(timer);
  }
}

function send(path, parameters, body, token, signal) {
  // A header holds bytes, and fetch refuses any character above 255.
  const bytes = String.fromCharCode(...new TextEncoder().encode(token));
  const headers = {
    "Content-Type": "application/octet-stream",
    ...(token && { Authorization: `Bearer ${bytes}` }),
  };
  const query = new URLSearchParams({ ...parameters, lang: document.documentElement.lang });
  return ask(`${path}?${query}`, { method: "POST", headers, body, signal });
}

async function ask(address, options, read = (response) => response.json()) {
  let response;
  try {
    response = await fetch(address, options);
    if (response.ok) return await read(response);
  } catch {
    options.signal.throwIfAborted();
    throw new Refused(text("verify.offline"));
  }
  const said = await response.json().catch(() => null);
  const seconds = Number(response.headers.get("Retry-After")) || undefined;
  throw refusal(response.status, { cause: said?.cause, seconds });
}
