// What the page itself remembers. Matches and keys are the engine's, so all of this may be lost.

/** What the template gives the scripts. */
export const DATA = JSON.parse(document.getElementById("page-data").textContent);

// Two servers may share an origin under different prefixes.
const PREFIX = `koikoi:${new URL(".", location.href).pathname}:`;

export function recall(key, storage = "localStorage") {
  try {
    return JSON.parse(window[storage].getItem(PREFIX + key));
  } catch {
    return null;
  }
}

export function remember(key, value, storage = "localStorage") {
  try {
    window[storage].setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    // Storage that is blocked or full is the engine's to report.
  }
}

// A picture made by other scripts, or in another language, is not drawn.
const MADE_BY = `${import.meta.url} ${document.documentElement.lang}`;

/** The match or invite to come back to, with the message that draws it before the engine can. */
export function rememberSeat(id, picture) {
  const seat = id && { id, picture, madeBy: MADE_BY };
  for (const storage of ["sessionStorage", "localStorage"]) remember("seat", seat, storage);
}

/** This tab's, or else that of the tab which played last. */
export function recallSeat() {
  const seat = recall("seat", "sessionStorage") ?? recall("seat");
  return seat && { id: seat.id, picture: seat.madeBy === MADE_BY ? seat.picture : null };
}
