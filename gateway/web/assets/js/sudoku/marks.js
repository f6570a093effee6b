// Pencil marks. They are no part of the game on the server, so the browser keeps them, for its latest games.

import { recall, remember } from "../storage.js";
import { range } from "../ui/dom.js";

/** @typedef {number[][]} Marks The digits pencilled in each cell. */

const GAMES_KEPT = 20;

/**
 * Whether two cells share a row, a column or a box.
 * @param {number} a
 * @param {number} b
 */
export function sees(a, b) {
  const box = (/** @type {number} */ index) => Math.floor(index / 27) * 3 + Math.floor((index % 9) / 3);
  return a % 9 === b % 9 || Math.floor(a / 9) === Math.floor(b / 9) || box(a) === box(b);
}

/** @returns {{id: string, marks: Marks}[]} */
function kept() {
  return recall("marks") ?? [];
}

/**
 * @param {string} id
 * @returns {Marks}
 */
export function loadMarks(id) {
  return kept().find((game) => game.id === id)?.marks ?? range(81).map(() => []);
}

/**
 * @param {string} id
 * @param {Marks} marks
 */
export function saveMarks(id, marks) {
  remember("marks", [{ id, marks }, ...kept().filter((game) => game.id !== id)].slice(0, GAMES_KEPT));
}

/**
 * @param {Marks} marks
 * @param {number} index
 * @param {number} digit 0 rubs the cell's marks out.
 */
export function toggled(marks, index, digit) {
  const others = marks[index].filter((mark) => mark !== digit);
  return marks.with(index, digit === 0 ? [] : marks[index].includes(digit) ? others : [...others, digit].sort());
}

/**
 * The marks without those that an entry rules out.
 * @param {Marks} marks
 * @param {number} index
 * @param {number} digit
 */
export function pruned(marks, index, digit) {
  return marks.map((cell, other) => (sees(index, other) ? cell.filter((mark) => mark !== digit) : cell));
}
