// What the checker shares with the replay viewer.

export { copyOnClick } from "../../../viewer/js/copy.js";
export { button, el, fill, parts, say, stamp } from "../../../viewer/js/dom.js";
export { text } from "../../../viewer/js/words.js";
