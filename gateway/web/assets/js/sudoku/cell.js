// One cell of the grid.

import { h, range, redraw, set } from "../ui/dom.js";
import { capitalize, place } from "../ui/words.js";

/**
 * @typedef {object} Look
 * @property {number[]} marks
 * @property {number[]} struck The candidates that a hint removes.
 * @property {Record<string, boolean>} highlights Classes, and whether each applies.
 */

/**
 * @param {HTMLElement} cell
 * @param {sudokuv1.Game} game
 * @param {number} index
 * @param {Look} look
 */
export function drawCell(cell, game, index, { marks, struck, highlights }) {
  const kind = kindOf(game, index);
  const digit = kind === "answer" ? game.answer[index] : game.solution[index];
  const lit = Object.keys(highlights).filter((name) => highlights[name]);
  const contents = digit ? `${digit}, ${kind}` : marks.length > 0 ? `empty, pencilled ${marks.join(" ")}` : "empty";
  const label = `${capitalize(place(index, 9))}: ${contents}${highlights.marked ? ", marked" : ""}`;
  set(cell, { class: ["cell", kind, ...lit].join(" "), "aria-label": label });

  redraw(cell, digit || [marks, struck], () => {
    if (digit) return h("span", { class: "digit" }, digit);
    const drawMark = (/** @type {number} */ mark) =>
      struck.includes(mark) ? h("s", {}, mark) : h("span", {}, marks.includes(mark) && mark);
    return marks.length + struck.length > 0 && h("span", { class: "marks" }, range(9).map((at) => drawMark(at + 1)));
  });
}

/**
 * @param {sudokuv1.Game} game
 * @param {number} index
 */
function kindOf({ problem, solution, answer, invalidIndexes }, index) {
  if (problem[index]) return "given";
  // A game that was given up shows the answer in place of what is missing or wrong.
  if (answer.length > 0 && answer[index] !== solution[index]) return "answer";
  if (!solution[index]) return "blank";
  return invalidIndexes.includes(index) ? "invalid" : "entered";
}
