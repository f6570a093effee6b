// Dragging a peg. It uses pointer events, because the browser's own drag and drop does not work by touch.

import { set } from "../ui/dom.js";
import { drawPeg } from "./pegs.js";

// A press that moves less than this is a click.
const SLACK_PX = 6;

/**
 * @param {HTMLElement} source
 * @param {() => number | null} pickUp The digit to drag, if any.
 * @param {(digit: number, hole: HTMLElement | null) => void} drop
 */
export function makeDraggable(source, pickUp, drop) {
  source.addEventListener("pointerdown", (press) => {
    const digit = pickUp();
    if (digit === null || press.button !== 0 || !press.isPrimary) return;
    const peg = set(drawPeg(digit), { class: "peg dragged", "aria-hidden": true });
    const dragging = new AbortController();
    /** @type {HTMLElement | null} */
    let hole = null;

    const move = (/** @type {PointerEvent} */ { clientX, clientY }) => {
      if (!peg.isConnected && Math.hypot(clientX - press.clientX, clientY - press.clientY) < SLACK_PX) return;
      set(peg, { "--x": `${clientX}px`, "--y": `${clientY}px` });
      if (!peg.isConnected) document.body.append(peg);
      hole?.classList.remove("over");
      hole = document.elementFromPoint(clientX, clientY)?.closest("button.hole") ?? null;
      hole?.classList.add("over");
    };
    const end = (/** @type {PointerEvent} */ { type, clientX, clientY }) => {
      const leftSource = peg.isConnected && !source.contains(document.elementFromPoint(clientX, clientY));
      dragging.abort();
      peg.remove();
      hole?.classList.remove("over");
      if (type === "pointerup" && leftSource) drop(digit, hole);
    };
    addEventListener("pointermove", move, { signal: dragging.signal });
    addEventListener("pointerup", end, { signal: dragging.signal });
    addEventListener("pointercancel", end, { signal: dragging.signal });
  });
}
