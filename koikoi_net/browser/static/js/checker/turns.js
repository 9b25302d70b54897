let lastInLine = Promise.resolve();

/** Runs `job` after those before it. The signal also ends the wait. */
export function inTurn(signal, job) {
  return new Promise((resolve, reject) => {
    signal.addEventListener("abort", () => reject(signal.reason));
    lastInLine = lastInLine.then(() => signal.aborted || job().then(resolve, reject));
  });
}
