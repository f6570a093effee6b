// What the player writes in one game, in pen and in pencil, with undo and redo.

import { loadPencilwork, savePencilwork } from "./marks.js";

/** @import { Pencilwork } from "./marks.js" */
/** @typedef {sudokuv1.Game} Game */
/** @typedef {{index: number, digit: number}} Entry */
/** @typedef {Entry | Pencilwork} Change What a cell, or else the pencil marks, are to become. */

export class Writing {
  #table;
  #gameId;
  #pencilwork;
  /** @type {Change[]} What undoes each change since the page was opened. Before that, only the server can undo. */
  #past = [];
  /** @type {Change[]} */
  #future = [];

  /**
   * @param {import("../table/page.js").Table<Game>} table
   * @param {string} gameId
   */
  constructor(table, gameId) {
    this.#table = table;
    this.#gameId = gameId;
    this.#pencilwork = loadPencilwork(gameId);
  }

  get pencilwork() {
    return this.#pencilwork;
  }

  get canUndo() {
    return this.#past.length > 0 || this.#table.game.canUndo;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** @param {Change} change */
  make(change) {
    this.#future = [];
    this.#apply(change, "place", this.#past);
  }

  redo() {
    const change = this.#future.pop();
    if (change) this.#apply(change, "place", this.#past);
  }

  async undo() {
    const change = this.#past.pop();
    if (change) return this.#apply(change, "undo", this.#future);

    const { game, settled } = this.#table;
    if (!game.canUndo || !settled) return;
    /** @type {sudokuv1.UndoResponse | null} */
    const reply = await this.#table.move("undo", {}, (same) => same);
    const index = reply?.game.solution.findIndex((digit, cell) => digit !== game.solution[cell]) ?? -1;
    if (index >= 0) this.#future.push({ index, digit: game.solution[index] });
    this.#table.draw();
  }

  /**
   * @param {Change} change
   * @param {"place" | "undo"} verb How the server is told of an entry.
   * @param {Change[]} waysBack Gains the change that reverses this one.
   */
  async #apply(change, verb, waysBack) {
    if ("marks" in change) {
      waysBack.push(this.#pencilwork);
      this.#pencilwork = change;
      savePencilwork(this.#gameId, change);
      return this.#table.draw();
    }
    const wayBack = { index: change.index, digit: this.#table.game.solution[change.index] };
    waysBack.push(wayBack);
    const answered = await this.#table.move(verb, verb === "place" ? change : {}, (game) => withEntry(game, change));
    if (!answered && waysBack.includes(wayBack)) waysBack.splice(waysBack.indexOf(wayBack), 1);
  }
}

/**
 * The grid with a digit written in. Whether it is invalid is left to the server.
 * @param {Game} game
 * @param {Entry} entry
 */
function withEntry(game, { index, digit }) {
  const invalidIndexes = game.invalidIndexes.filter((other) => other !== index);
  return { ...game, solution: game.solution.with(index, digit), invalidIndexes };
}
