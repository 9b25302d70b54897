// What the page shares with the replay viewer.

export { Board } from "../../viewer/js/board.js";
export { face, faces } from "../../viewer/js/cards.js";
export { copyOnClick } from "../../viewer/js/copy.js";
export { arrange, button, el, fill, parts, player, say, stamp } from "../../viewer/js/dom.js";
export { hurry } from "../../viewer/js/motion.js";
export { drawSlip } from "../../viewer/js/slip.js";
export { keepPlaces } from "../../viewer/js/timeline.js";
export { inJapanese, phrase, text } from "../../viewer/js/words.js";
