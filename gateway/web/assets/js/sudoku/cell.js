// One cell of the grid.

import { h, range, redraw, set } from "../ui/dom.js";
import { t } from "../ui/lines.js";
import { capitalize, place } from "../ui/words.js";

/**
 * @typedef {object} Look
 * @property {number[]} marks
 * @property {number[]} struck The candidates that a hint removes.
 * @property {number[]} placed The one that it finds right.
 * @property {Record<string, boolean>} highlights Classes, and whether each applies.
 */

/**
 * @param {HTMLElement} cell
 * @param {sudokuv1.Game} game
 * @param {number} index
 * @param {Look} look
 */
export function drawCell(cell, game, index, { marks, struck, placed, highlights }) {
  const kind = kindOf(game, index);
  const digit = kind === "answer" ? game.answer[index] : game.solution[index];
  const lit = Object.keys(highlights).filter((name) => highlights[name]);
  const contents = !digit && marks.length > 0 ? t("sudoku.cell.pencilled", { marks: marks.join(" ") }) : t(`sudoku.cell.${kind}`, { digit });
  const label = `${capitalize(place(index, 9))}: ${contents}${highlights.marked ? `, ${t("place.marked")}` : ""}`;
  set(cell, { class: ["cell", kind, ...lit].join(" "), "aria-label": label });

  redraw(cell, digit || [marks, struck, placed], () => {
    if (digit) return h("span", { class: "digit" }, digit);
    const drawMark = (/** @type {number} */ mark) =>
      struck.includes(mark) ? h("s", {}, mark) : h(placed.includes(mark) ? "b" : "span", {}, marks.includes(mark) && mark);
    return marks.length + struck.length > 0 && h("span", { class: "marks" }, range(9).map((at) => drawMark(at + 1)));
  });
}

/**
 * @param {sudokuv1.Game} game
 * @param {number} index
 */
function kindOf({ problem, solution, answer, invalidIndexes }, index) {
  if (problem[index]) return "given";
  // A game that was given up shows the answer in place of what is missing or wrong, so nothing in it clashes.
  if (answer.length > 0) return answer[index] === solution[index] ? "entered" : "answer";
  if (!solution[index]) return "blank";
  return invalidIndexes.includes(index) ? "invalid" : "entered";
}
