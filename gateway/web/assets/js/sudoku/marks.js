// Pencil marks. They are no part of the game on the server, so the browser keeps them.
//
// An entry hides the marks that it rules out and never removes them, so they are back when a mistyped digit goes.

import { note, notesOn } from "../storage.js";
import { range } from "../ui/dom.js";

/** @typedef {number[][]} Marks Some digits for each cell. */
/**
 * @typedef {object} Pencilwork
 * @property {Marks} marks What the player has pencilled in.
 * @property {Marks} struckOut What the player has taken out of the automatic candidates.
 */

const DIGITS = range(9).map((at) => at + 1);
const PEERS = range(81).map((cell) => range(81).filter((other) => other !== cell && sees(cell, other)));

/** @param {number} index */
export function boxOf(index) {
  return Math.floor(index / 27) * 3 + Math.floor((index % 9) / 3);
}

/**
 * Whether two cells share a row, a column or a box.
 * @param {number} a
 * @param {number} b
 */
export function sees(a, b) {
  return a % 9 === b % 9 || Math.floor(a / 9) === Math.floor(b / 9) || boxOf(a) === boxOf(b);
}

/**
 * The digits that each empty cell can hold by the rules alone.
 * @param {number[]} grid
 * @returns {Marks}
 */
export function candidatesOf(grid) {
  return grid.map((held, cell) => (held ? [] : DIGITS.filter((digit) => !PEERS[cell].some((peer) => grid[peer] === digit))));
}

/**
 * Whether one of the player's own entries rules a digit out of a cell.
 * @param {sudokuv1.Game} game
 * @param {number} cell
 * @param {number} digit
 */
export function isEnteredNear({ problem, solution }, cell, digit) {
  return PEERS[cell].some((peer) => solution[peer] === digit && !problem[peer]);
}

/**
 * @param {sudokuv1.Game} game
 * @param {Pencilwork} pencilwork
 * @param {boolean} automatic
 * @returns {Marks}
 */
export function shownMarks(game, { marks, struckOut }, automatic) {
  if (automatic) return candidatesOf(game.solution).map((digits, cell) => digits.filter((digit) => !struckOut[cell].includes(digit)));
  return marks.map((digits, cell) => digits.filter((digit) => !isEnteredNear(game, cell, digit)));
}

/**
 * @param {string} id
 * @returns {Pencilwork}
 */
export function loadPencilwork(id) {
  const none = range(81).map(() => []);
  const { marks = none, struckOut = none } = notesOn(id);
  return { marks, struckOut };
}

/**
 * @param {string} id
 * @param {Pencilwork} pencilwork
 */
export function savePencilwork(id, pencilwork) {
  note(id, pencilwork);
}

/**
 * @param {Marks} marks
 * @param {number} index
 * @param {number} digit 0 clears the cell.
 */
export function toggled(marks, index, digit) {
  const others = marks[index].filter((mark) => mark !== digit);
  return marks.with(index, digit === 0 ? [] : marks[index].includes(digit) ? others : [...others, digit].sort());
}
