// Sudoku's grid and keypad.

import { isOver } from "../table/match.js";
import { byId, fill, h, range, redraw, set } from "../ui/dom.js";
import { arrowKeys, isTyping, keepFocusOnClick, onKey } from "../ui/keys.js";
import { announce } from "../ui/notices.js";
import { drawCell } from "./cell.js";
import { UNLIT, drawHint } from "./hint.js";
import { loadMarks, pruned, saveMarks, sees, toggled } from "./marks.js";

/** @typedef {sudokuv1.Game} Game */
/** @import { Marks } from "./marks.js" */

export class SudokuBoard {
  #table;
  #cells = range(81).map((index) => this.#makeCell(index));
  #keys = range(9).map((at) => h("button", { class: "button", onclick: () => this.#write(at + 1) }));
  #gameId = "";
  #selected = 0;
  #pencilling = false;
  #marks = loadMarks("");
  #light = UNLIT;
  /**
   * What to go back to, for each change since the page was opened. Before that, only the server can undo.
   * @type {{marks: Marks, entry?: {index: number, digit: number}}[]}
   */
  #past = [];

  /** @param {import("../table/page.js").Table<Game>} table */
  constructor(table) {
    this.#table = table;
    arrowKeys(this.#cells, 9);
    fill(byId("grid"), this.#cells);
    keepFocusOnClick(fill(byId("keypad"), this.#keys));
    byId("undo").addEventListener("click", () => this.#undo());
    byId("erase").addEventListener("click", () => this.#write(0));
    byId("pencil").addEventListener("click", () => this.#switchPencil());
    onKey((key) => this.#press(key));
    document.addEventListener("keydown", (event) => {
      if (event.key === "z" && (event.ctrlKey || event.metaKey) && !isTyping(event)) this.#undo();
    });
  }

  /**
   * @param {Game} game
   * @param {number[]} marked Cells.
   */
  draw(game, marked) {
    if (game.id !== this.#gameId) this.#begin(game);
    const playing = this.#table.canMove;
    const { indexes, targets, removals } = playing ? this.#light : UNLIT;
    const pointing = playing && this.#light === UNLIT;
    const selectedDigit = game.solution[this.#selected];

    this.#cells.forEach((cell, index) => {
      const highlights = {
        selected: playing && index === this.#selected,
        peer: pointing && sees(index, this.#selected),
        twin: pointing && selectedDigit > 0 && game.solution[index] === selectedDigit,
        marked: [marked, indexes, targets].some((cells) => cells.includes(index)),
        target: targets.includes(index) || marked.includes(index),
      };
      const struck = removals.filter((removal) => removal.index === index).map(({ digit }) => digit);
      drawCell(cell, game, index, { marks: isOver(game) ? [] : this.#marks[index], struck, highlights });
    });
    byId("grid").classList.toggle("solved", game.status === "STATUS_VALID");
    this.#drawKeypad(game);
  }

  /** @param {sudokuv1.Hint} hint */
  showHint(hint) {
    const light = (/** @type {import("./hint.js").Light} */ lit) => {
      this.#light = lit;
      this.#table.draw();
    };
    const enter = (/** @type {number} */ index, /** @type {number} */ digit) => {
      this.#cells[index].focus();
      this.#enter(index, digit);
    };
    this.#table.advise(drawHint(hint, { light, enter }));
  }

  focusTarget() {
    return this.#cells[this.#selected];
  }

  /** @param {number} index */
  #makeCell(index) {
    const select = () => {
      this.#selected = index;
      this.#table.draw();
    };
    const distance = Math.abs((index % 9) - 4) + Math.abs(Math.floor(index / 9) - 4);
    // Safari gives a clicked button no focus.
    const cell = h("button", { "--distance": distance, onfocus: select, onclick: () => cell.focus() });
    return cell;
  }

  /** @param {Game} game */
  #begin({ id, solution }) {
    this.#gameId = id;
    this.#selected = Math.max(0, solution.indexOf(0));
    this.#marks = loadMarks(id);
    this.#light = UNLIT;
    this.#past = [];
  }

  /** @param {Game} game */
  #drawKeypad({ solution, canUndo }) {
    set(byId("undo"), { "aria-disabled": !canUndo && this.#past.length === 0 });
    set(byId("pencil"), { "aria-pressed": this.#pencilling });
    byId("keypad").classList.toggle("pencilling", this.#pencilling);
    this.#keys.forEach((key, at) => {
      const left = Math.max(0, 9 - solution.filter((digit) => digit === at + 1).length);
      set(key, { "aria-label": `${at + 1}, ${left} left` });
      redraw(key, left, () => [at + 1, h("small", {}, left || "✓")]);
    });
  }

  /** @param {string} key */
  #press(key) {
    if (!this.#table.canMove) return false;
    if (/^\d$/.test(key)) this.#write(Number(key));
    else if (key === "Backspace" || key === "Delete") this.#write(0);
    else if (key === "p") this.#switchPencil();
    else if (key === "u") this.#undo();
    else return false;
    return true;
  }

  #switchPencil() {
    this.#pencilling = !this.#pencilling;
    announce(this.#pencilling ? "Pencil on." : "Pencil off.");
    this.#table.draw();
  }

  /**
   * Writes in the selected cell, in pen or pencil.
   * @param {number} digit 0 erases the entry, or if there is none, the marks.
   */
  #write(digit) {
    const { canMove, game } = this.#table;
    const index = this.#selected;
    if (!canMove || game.problem[index]) return;
    const marksOnly = digit === 0 ? !game.solution[index] : this.#pencilling;
    if (!marksOnly) {
      this.#enter(index, digit);
    } else if (!game.solution[index] && (digit > 0 || this.#marks[index].length > 0)) {
      this.#past.push({ marks: this.#marks });
      this.#setMarks(toggled(this.#marks, index, digit));
    }
  }

  /**
   * @param {number} index
   * @param {number} digit
   */
  async #enter(index, digit) {
    const before = this.#table.game.solution[index];
    if (digit === before) return;
    const change = { marks: this.#marks, entry: { index, digit: before } };
    this.#past.push(change);
    this.#light = UNLIT;
    const answered = this.#table.move("place", { index, digit }, (game) => withEntry(game, { index, digit }));
    this.#setMarks(pruned(this.#marks, index, digit));
    if (!(await answered)) this.#past = this.#past.filter((other) => other !== change);
  }

  #undo() {
    const { canMove, game, settled } = this.#table;
    if (!canMove) return;
    const change = this.#past.pop();
    const entry = change?.entry;
    this.#light = UNLIT;
    if (entry) this.#table.move("undo", {}, (before) => withEntry(before, entry));
    else if (!change && game.canUndo && settled) this.#table.move("undo", {}, (before) => before);
    this.#setMarks(change?.marks ?? this.#marks);
  }

  /** @param {Marks} marks */
  #setMarks(marks) {
    this.#marks = marks;
    saveMarks(this.#gameId, marks);
    this.#table.draw();
  }
}

/**
 * The grid with a digit written in. Whether it is invalid is left to the server.
 * @param {Game} game
 * @param {{index: number, digit: number}} entry
 */
function withEntry(game, { index, digit }) {
  const invalidIndexes = game.invalidIndexes.filter((other) => other !== index);
  return { ...game, solution: game.solution.with(index, digit), invalidIndexes };
}
