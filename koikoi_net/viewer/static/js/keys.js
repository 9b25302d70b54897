// Keys work the replay, but give way when the reader means the page or a control.

const TAKES_KEYS = "select, textarea, input:not([type=range], [type=checkbox], [type=file])";

// Whether the focus was last moved with Tab. If not, it lies on a button only by a past click.
let tabbed = false;
let clicked = null;
addEventListener("pointerdown", ({ target }) => ([tabbed, clicked] = [false, target]), true);
addEventListener("keydown", ({ key }) => (tabbed ||= key === "Tab"), true);

/** `actions` are by key, as in `Shift+ArrowLeft` or `m`. `signal` ends their effect. */
export function bindKeys(actions, board, signal) {
  const onKey = (event) => {
    const { key, target, shiftKey } = event;
    const isLeftOver = !tabbed && target.localName === "select" && target.contains(clicked);
    if (isLeftOver && /^(Arrow|Page|Home|End| )/.test(key)) {
      event.preventDefault(); // or the menu, which is done with, would take the key itself
      target.blur();
    }
    const action = actions[(shiftKey ? "Shift+" : "") + (key.length > 1 ? key : key.toLowerCase())];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    if (!isLeftOver && target.closest(TAKES_KEYS)) return;
    if (key === " " && target.type === "file") return;
    if (key === " " && tabbed && target.closest("button, summary, [type=checkbox]")) return;
    const onSlider = target.type === "range";
    if ((tabbed && onSlider) || meantForTheTable(key, board)) {
      event.preventDefault();
      action();
    } else if (onSlider) {
      event.preventDefault(); // or the slider, clicked a while ago, would take the key itself
      target.blur();
      if (key === "Home") scrollTo(0, 0);
    } else if (key === " ") {
      target.blur(); // or it would press what was last clicked
    }
  };
  document.addEventListener("keydown", onKey, { signal });
}

function meantForTheTable(key, board) {
  const { top, bottom } = board.getBoundingClientRect();
  if (key === "Home") return scrollY < 1;
  if (key === "End" || key === " ") return top + bottom > 0 && top < innerHeight;
  return bottom > 0 && top < innerHeight;
}
