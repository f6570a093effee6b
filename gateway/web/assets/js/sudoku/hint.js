// A hint's explanation, and the cells that it lights up.

import { h, set } from "../ui/dom.js";
import { keepFocusOnClick } from "../ui/keys.js";

/** @typedef {{indexes: number[], targets: number[], removals: sudokuv1.Candidate[]}} Light */

/** @type {Light} */
export const UNLIT = { indexes: [], targets: [], removals: [] };

/**
 * @param {sudokuv1.Hint} hint
 * @param {object} board
 * @param {(light: Light) => void} board.light
 * @param {(index: number, digit: number) => void} board.enter
 */
export function drawHint({ wrongIndex, steps, explanation, lesson }, { light, enter }) {
  const action = (/** @type {string} */ label, /** @type {number} */ index, /** @type {number} */ digit) =>
    h("button", { id: "apply-hint", class: "button", onclick: () => enter(index, digit) }, label);

  if (wrongIndex !== undefined) {
    light({ ...UNLIT, targets: [wrongIndex] });
    return [h("p", { class: "hint-steps" }, explanation), action("Erase it", wrongIndex, 0)];
  }
  if (steps.length === 0) return [explanation];

  const show = (/** @type {number} */ chosen) => {
    const { indexes, placements, removals } = steps[chosen];
    buttons.forEach((button, at) => set(button, { "aria-current": at === chosen }));
    light({ indexes, targets: placements.map(({ index }) => index), removals });
  };
  const buttons = steps.map((step, at) =>
    h("button", { onclick: () => show(at) }, steps.length > 1 && h("b", {}, `${at + 1}. `), step.explanation),
  );
  const list = h("div", { class: "hint-steps" }, buttons);
  keepFocusOnClick(list);
  show(0);
  const placement = steps.at(-1)?.placements.at(0);
  return [
    list,
    lesson ? h("p", { class: "lesson" }, lesson) : null,
    placement && action("Fill it in", placement.index, placement.digit),
  ];
}
