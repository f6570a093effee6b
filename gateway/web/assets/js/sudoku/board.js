// Sudoku's grid, keypad and tools.

import { note, notesOn, recall, remember } from "../storage.js";
import { isOver } from "../table/match.js";
import { byId, fill, h, range, redraw, reveal, set } from "../ui/dom.js";
import { arrowKeys, isTyping, keepFocusOnClick, onKey } from "../ui/keys.js";
import { t } from "../ui/lines.js";
import { announce, toast } from "../ui/notices.js";
import { drawCell } from "./cell.js";
import { NO_DRAWING, drawHint } from "./hint.js";
import { candidatesOf, isEnteredNear, sees, shownMarks, toggled } from "./marks.js";
import { Writing } from "./writing.js";

/** @typedef {sudokuv1.Game} Game */

export class SudokuBoard {
  #table;
  #cells = range(81).map((index) => this.#makeCell(index));
  #keys = range(9).map((at) => h("button", { class: "button", onclick: () => this.#write(at + 1) }));
  #gameId = "";
  #selected = 0;
  #pencilling = false;
  #paused = false;
  #writing;
  /** A hint's drawing, and the grid for which it holds. */
  #hint = { drawing: NO_DRAWING, grid: "" };

  /** @param {import("../table/page.js").Table<Game>} table */
  constructor(table) {
    this.#table = table;
    this.#writing = new Writing(table, "");
    arrowKeys(this.#cells, 9);
    fill(byId("grid"), this.#cells);
    keepFocusOnClick(fill(byId("keypad"), this.#keys));
    const tools = { undo: "u", redo: "r", erase: "Delete", pencil: "p", candidates: "c" };
    for (const [id, key] of Object.entries(tools)) byId(id).addEventListener("click", () => this.#press(key));
    for (const id of ["pause", "resume"]) byId(id).addEventListener("click", () => this.#setPaused(!this.#paused));
    onKey((key, event) => this.#pressDigit(event) || this.#press(key));
    document.addEventListener("keydown", (event) => {
      const key = event.key.toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || isTyping(event) || !["y", "z"].includes(key)) return;
      if (this.#press(key === "y" || event.shiftKey ? "r" : "u")) event.preventDefault();
    });
  }

  /**
   * @param {Game} game
   * @param {number[]} marked Cells.
   */
  draw(game, marked) {
    if (game.id !== this.#gameId) this.#begin(game);
    const playing = this.#table.canMove;
    const drawing = playing && this.#hint.grid === game.solution.join() ? this.#hint.drawing : NO_DRAWING;
    const pointing = playing && drawing === NO_DRAWING;
    const selectedDigit = game.solution[this.#selected];
    const marks = drawing.candidates ?? shownMarks(game, this.#writing.pencilwork, playing && isAutomatic());
    const digitsAt = (/** @type {sudokuv1.Candidate[]} */ candidates, /** @type {number} */ cell) =>
      candidates.filter(({ index }) => index === cell).map(({ digit }) => digit);

    this.#cells.forEach((cell, index) => {
      const target = drawing.targets.includes(index) || marked.includes(index);
      const highlights = {
        selected: pointing && index === this.#selected,
        peer: pointing && sees(index, this.#selected),
        twin: pointing && selectedDigit > 0 && game.solution[index] === selectedDigit,
        marked: target || drawing.marked.includes(index),
        target,
      };
      const [struck, placed] = [digitsAt(drawing.removals, index), digitsAt(drawing.placements, index)];
      drawCell(cell, game, index, { marks: isOver(game) ? [] : marks[index], struck, placed, highlights });
    });
    byId("grid").classList.toggle("solved", game.status === "STATUS_VALID");
    this.#drawPause(game, playing && this.#paused);
    this.#drawKeypad(game);
  }

  /** @param {sudokuv1.Hint} hint */
  showHint(hint) {
    const grid = this.#table.game.solution;
    const draw = (/** @type {import("./hint.js").Drawing} */ drawing) => {
      this.#hint = { drawing, grid: grid.join() };
      this.#table.draw();
    };
    const enter = (/** @type {sudokuv1.Candidate} */ entry) => {
      this.#cells[entry.index].focus();
      this.#closeHint();
      this.#writing.make(entry);
    };
    const close = () => {
      this.#closeHint();
      this.focusTarget().focus();
    };
    if (!this.#paused) this.#table.advise(drawHint(hint, grid, { draw, enter, close }));
  }

  focusTarget() {
    return this.#paused ? byId("resume") : this.#cells[this.#selected];
  }

  /** @param {number} index */
  #makeCell(index) {
    const select = () => {
      this.#selected = index;
      this.#table.draw();
    };
    const distance = Math.abs((index % 9) - 4) + Math.abs(Math.floor(index / 9) - 4);
    // Safari gives a clicked button no focus. A phone's keypad makes way for a hint, so choosing a cell closes that.
    const onclick = () => {
      cell.focus();
      if (this.#hint.drawing !== NO_DRAWING) this.#closeHint();
    };
    const cell = h("button", { "--distance": distance, onfocus: select, onclick });
    return cell;
  }

  /** @param {Game} game */
  #begin({ id, solution }) {
    this.#gameId = id;
    this.#selected = Math.max(0, solution.indexOf(0));
    this.#writing = new Writing(this.#table, id);
    this.#hint = { drawing: NO_DRAWING, grid: "" };
    this.#paused = Boolean(notesOn(id).paused);
  }

  #closeHint() {
    this.#hint = { drawing: NO_DRAWING, grid: "" };
    this.#table.advise();
    this.#table.draw();
  }

  /**
   * @param {Game} game
   * @param {boolean} paused
   */
  #drawPause({ match }, paused) {
    byId("paused").hidden = !paused;
    byId("table").toggleAttribute("data-paused", paused);
    byId("pad").inert = byId("tools").inert = paused;
    fill(byId("pause-note"), t(match.ranked ? "sudoku.pause-note-ranked" : "sudoku.pause-note"));
  }

  /** @param {Game} game */
  #drawKeypad({ solution }) {
    set(byId("undo"), { "aria-disabled": !this.#writing.canUndo });
    set(byId("redo"), { "aria-disabled": !this.#writing.canRedo });
    set(byId("pencil"), { "aria-pressed": this.#pencilling });
    set(byId("candidates"), { "aria-pressed": isAutomatic() });
    byId("keypad").classList.toggle("pencilling", this.#pencilling);
    this.#keys.forEach((key, at) => {
      const left = Math.max(0, 9 - solution.filter((digit) => digit === at + 1).length);
      set(key, { "aria-label": t("sudoku.keypad", { digit: at + 1, count: left }) });
      redraw(key, left, () => [at + 1, h("small", {}, left || "✓")]);
    });
  }

  /**
   * Goes by where a key lies, since with Shift it types no digit, and on some keyboards it types none without.
   * @param {KeyboardEvent} event
   */
  #pressDigit({ code, key, shiftKey }) {
    const digit = (/^Digit(\d)$/.exec(code) ?? /^(\d)$/.exec(key))?.[1];
    if (!digit || !this.#table.canMove || this.#paused) return false;
    this.#write(Number(digit), this.#pencilling || shiftKey);
    return true;
  }

  /** @param {string} key */
  #press(key) {
    if (!this.#table.canMove || (this.#paused && key !== "Escape")) return key === "h" && this.#paused;
    if (key === "Escape" && this.#hint.drawing !== NO_DRAWING && byId("advice").hasChildNodes()) this.#closeHint();
    else if (key === "Escape") this.#setPaused(!this.#paused);
    else if (key === "Backspace" || key === "Delete") this.#write(0);
    else if (key === "p") this.#switchPencil();
    else if (key === "c") this.#switchCandidates();
    else if (key === "u") this.#withoutHint(() => this.#writing.undo());
    else if (key === "r") this.#withoutHint(() => this.#writing.redo());
    else return false;
    return true;
  }

  /** @param {() => void} change */
  #withoutHint(change) {
    this.#closeHint();
    change();
  }

  #switchPencil() {
    this.#pencilling = !this.#pencilling;
    announce(t(this.#pencilling ? "sudoku.pencil-on" : "sudoku.pencil-off"));
    this.#table.draw();
  }

  #switchCandidates() {
    remember("candidates", !isAutomatic());
    this.#table.draw();
  }

  /** @param {boolean} paused */
  #setPaused(paused) {
    this.#paused = paused;
    note(this.#gameId, { paused });
    this.#closeHint();
    this.focusTarget().focus({ preventScroll: true });
    reveal(byId("board"));
  }

  /**
   * Writes in the selected cell.
   * @param {number} digit 0 erases the entry, or if there is none, the player's work on the marks.
   * @param {boolean} [inPencil]
   */
  #write(digit, inPencil = this.#pencilling) {
    const { canMove, game } = this.#table;
    const index = this.#selected;
    const entered = game.solution[index];
    if (!canMove || game.problem[index]) return;
    if (digit === 0 ? entered : !inPencil) {
      if (digit !== entered) this.#withoutHint(() => this.#writing.make({ index, digit }));
    } else if (!entered) {
      this.#pencil(game, index, digit);
    }
  }

  /**
   * @param {Game} game
   * @param {number} index
   * @param {number} digit
   */
  #pencil(game, index, digit) {
    const { pencilwork } = this.#writing;
    const layer = isAutomatic() ? "struckOut" : "marks";
    if (digit === 0 && pencilwork[layer][index].length === 0) return;
    // Such a mark would be hidden, and the key would seem to do nothing.
    const ruledOut = isAutomatic() ? !candidatesOf(game.solution)[index].includes(digit) : isEnteredNear(game, index, digit);
    if (digit > 0 && ruledOut) return toast(t("sudoku.ruled-out", { digit }));
    this.#withoutHint(() => this.#writing.make({ ...pencilwork, [layer]: toggled(pencilwork[layer], index, digit) }));
  }
}

function isAutomatic() {
  return recall("candidates") === true;
}
