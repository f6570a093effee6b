// Where the discs lie. Columns count from 1 on the left, and rows from 1 at the bottom.

import { svg } from "../ui/dom.js";
import { t } from "../ui/lines.js";

export const SIDES = [t("connect4.black"), t("connect4.red")];

/**
 * The discs in a column from the bottom up, each as its move's index. Black made the even moves.
 * @param {connect4v1.Game} game
 * @param {number} column
 */
export function discsIn({ moves }, column) {
  return moves.flatMap((played, move) => (played === column ? [move] : []));
}

/**
 * A ring on each winning disc and a stroke through each line of them, in units of one cell.
 * @param {connect4v1.Game} game
 */
export function drawWinningLines({ winningCells, rows }) {
  const wins = (/** @type {number} */ column, /** @type {number} */ row) =>
    winningCells.some((cell) => cell.column === column && cell.row === row);

  return winningCells.flatMap(({ column, row }) => {
    const [x, y] = [column - 0.5, rows - row + 0.5];
    const lines = [[1, 0], [0, 1], [1, 1], [1, -1]].flatMap(([right, up]) => {
      let length = 1;
      while (wins(column + right * length, row + up * length)) length++;
      if (length < 4 || wins(column - right, row - up)) return [];
      return svg("line", { x1: x, y1: y, x2: x + right * (length - 1), y2: y - up * (length - 1), pathLength: 1 });
    });
    return [svg("circle", { cx: x, cy: y, r: 0.41 }), ...lines];
  });
}

/**
 * Tells a position of a game from every other.
 * @param {connect4v1.Game} game
 */
export function positionOf({ id, moves }) {
  return [id, moves].join();
}
