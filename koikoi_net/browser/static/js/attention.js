// Reaching a player who is looking elsewhere: the title, a sound, a toast and a screen reader.

import { recall, remember } from "./memory.js";
import { on } from "./messages.js";
import { el, fill } from "./viewer.js";

const TITLE = document.title;
const TOAST_MS = 6000;
const ANNOUNCEMENTS_KEPT = 8;
// In hertz, from a pentatonic scale.
const TUNES = { turn: [587, 880], arrival: [440, 587, 659, 880] };
const NOTE_SECONDS = 0.13;

const toastNode = document.getElementById("toast");
const announcements = document.getElementById("announcements");
const switches = [...document.querySelectorAll("[data-sound]")];

let sounding = Boolean(recall("sound"));
let audio;
let toastTimer;
let wantsAwake = false;
let wakeLock;

/** With no text, the usual title. */
export function entitle(text) {
  document.title = text ? `● ${text} · ${TITLE}` : TITLE;
}

export function announce(text) {
  if (!text) return;
  announcements.append(el("p", {}, text));
  if (announcements.children.length > ANNOUNCEMENTS_KEPT) announcements.firstChild.remove();
}

/** A warning stays until it is tapped. */
export function toast(content, { warning = false } = {}) {
  clearTimeout(toastTimer);
  fill(toastNode, content);
  toastNode.classList.toggle("warning", warning);
  if (content && !warning) toastTimer = setTimeout(toast, TOAST_MS);
}

export function chime(tune) {
  if (!sounding || !audio) return;
  TUNES[tune].forEach((frequency, n) => {
    const at = audio.currentTime + n * NOTE_SECONDS;
    const note = new OscillatorNode(audio, { frequency, type: "triangle" });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.18, at).exponentialRampToValueAtTime(0.001, at + 0.7);
    note.connect(volume).connect(audio.destination);
    note.start(at);
    note.stop(at + 0.7);
  });
}

/** A browser allows sound only after a tap. */
function unlockSound() {
  if (sounding) (audio ??= new AudioContext()).resume();
}

/** The lock is lost whenever the page is hidden, and plain HTTP has none. */
async function keepAwake() {
  wakeLock?.release();
  if (!wantsAwake || document.hidden) return;
  const lock = await navigator.wakeLock?.request("screen").catch(() => null);
  (wantsAwake ? wakeLock : lock)?.release();
  wakeLock = lock;
}

for (const control of switches) {
  control.checked = sounding;
  control.addEventListener("change", () => {
    sounding = control.checked;
    remember("sound", sounding);
    for (const other of switches) other.checked = sounding;
    unlockSound();
    chime("turn");
  });
}
addEventListener("click", unlockSound);
toastNode.addEventListener("click", () => toast());
document.addEventListener("visibilitychange", keepAwake);
on("screen", ({ name }) => {
  wantsAwake = ["starting", "invite", "table"].includes(name);
  keepAwake();
  entitle();
  toast();
});
