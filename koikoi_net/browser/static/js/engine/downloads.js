// The engine's files, all fetched at once, with a count of the bytes that have come.

export class DownloadError extends Error {}

/** `sizes` gives each address its length. Each has a promise of its Response, and of its end. */
export function downloadAll(sizes, onProgress) {
  const total = Object.values(sizes).reduce((sum, size) => sum + size, 0);
  let loaded = 0;

  async function count(response, size) {
    const reader = response.body.getReader();
    let length = 0;
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      length += part.value.length;
      loaded += part.value.length;
      onProgress(Math.min(loaded, total), total);
    }
    // A network's sign-in page answers for any address.
    if (!response.ok || length !== size) throw new Error("it is another file");
  }

  const responses = new Map();
  const finished = new Map();
  for (const [address, size] of Object.entries(sizes)) {
    const blame = (cause) => Promise.reject(new DownloadError(address, { cause }));
    const twins = fetch(address).then((response) => [response, response.clone()], blame);
    responses.set(address, twins.then(([response]) => response));
    finished.set(address, twins.then(([, copy]) => count(copy, size).catch(blame)));
  }
  return { responses, finished, all: Promise.all([...responses.values(), ...finished.values()]) };
}
