// Connect 4's board: a button for each column, under one frame.

import { passTurn } from "../table/match.js";
import { byId, fill, h, range, redraw, set, svg } from "../ui/dom.js";
import { arrowKeys, onKey } from "../ui/keys.js";
import { t } from "../ui/lines.js";
import { announce, toast } from "../ui/notices.js";
import { Analysis, describeOutcome, drawOutcome } from "./analysis.js";
import { AtHand } from "./at-hand.js";
import { SIDES, discsIn, drawWinningLines, positionOf } from "./discs.js";

/** @typedef {connect4v1.Game} Game */

const COLUMN_KEYS = [..."1234567890-="];
// The computer's answer comes at once, and waits this long for the disc before it to land.
const FALL_MS = 380;

export class Connect4Board {
  #table;
  #analysis;
  #atHand;
  /** @type {{button: HTMLElement, shaft: HTMLElement, ghost: HTMLElement, overlay: HTMLElement}[]} */
  #columns = [];
  /** @type {{column: number, element: HTMLElement}[]} */
  #discs = [];
  #lines = svg("svg", { class: "winning-lines", "aria-hidden": true });
  #size = "";
  #lastFall = 0;
  #hint = { position: "", column: 0 };

  /** @param {import("../table/page.js").Table<Game>} table */
  constructor(table) {
    this.#table = table;
    this.#analysis = new Analysis(table);
    this.#atHand = new AtHand(table);
    onKey((key) => {
      const column = COLUMN_KEYS.indexOf(key) + 1;
      if (column < 1 || column > this.#columns.length) return false;
      this.#drop(column);
      return true;
    });
  }

  /**
   * @param {Game} game
   * @param {number[]} marked Columns.
   */
  draw(game, marked) {
    this.#build(game);
    this.#drawDiscs(game);
    this.#atHand.draw();
    redraw(this.#lines, game.winningCells, () => drawWinningLines(game));
    const evaluations = this.#analysis.evaluations(game);
    const { canMove } = this.#table;
    const hinted = canMove && this.#hint.position === positionOf(game) ? this.#hint.column : 0;

    this.#columns.forEach(({ button, ghost, overlay }, index) => {
      const column = index + 1;
      const discs = discsIn(game, column);
      const evaluation = evaluations.find((evaluation) => evaluation.column === column);
      const contents = discs.map((move) => SIDES[move % 2].toLowerCase()).join(", ") || t("place.empty");
      const label = t("connect4.column", { column, contents }) + (evaluation ? `; ${describeOutcome(evaluation)}` : "");
      set(button, { "aria-label": label, "aria-disabled": !canMove || discs.length === game.rows });
      button.classList.toggle("marked", marked.includes(column) || column === hinted);
      set(ghost, { "data-seat": game.moves.length % 2, "--row": Math.min(discs.length + 1, game.rows) });
      redraw(overlay, evaluation ?? null, () => evaluation && drawOutcome(evaluation));
    });
  }

  /** @param {connect4v1.Hint} hint */
  showHint({ column, exact, evaluation }) {
    const outlook = evaluation && evaluation.prospect !== "PROSPECT_UNSPECIFIED" ? `: ${describeOutcome(evaluation)}` : "";
    this.#table.advise(`${t(exact ? "connect4.hint.proved" : "connect4.hint.unproved", { column })}${outlook}.`);
    this.#hint = { position: positionOf(this.#table.game), column };
    this.#table.draw();
  }

  focusTarget() {
    return this.#columns[Math.floor(this.#columns.length / 2)].button;
  }

  /** @param {Game} game */
  #build({ columns, rows }) {
    if (this.#size === `${columns} ${rows}`) return;
    this.#size = `${columns} ${rows}`;
    this.#discs = [];
    this.#columns = range(columns).map((index) => {
      const ghost = h("span", { class: "ghost" });
      const overlay = h("span");
      const head = h("span", { class: "column-head" }, h("span", {}, index + 1));
      const shaft = h("span", { class: "shaft" }, ghost, overlay);
      const button = h("button", { class: "column", onclick: () => this.#drop(index + 1) }, head, shaft);
      return { button, shaft, ghost, overlay };
    });
    const buttons = this.#columns.map(({ button }) => button);
    arrowKeys(buttons, columns);
    set(this.#lines, { viewBox: `0 0 ${this.#size}` });
    set(fill(byId("rack"), buttons, h("div", { class: "frame" }), this.#lines), { "--columns": columns, "--rows": rows });
  }

  /**
   * Keeps the discs that are right, so that only new ones fall.
   * @param {Game} game
   */
  #drawDiscs({ moves }) {
    const firstWrong = this.#discs.findIndex(({ column }, move) => column !== moves[move]);
    if (firstWrong >= 0) for (const { element } of this.#discs.splice(firstWrong)) element.remove();

    const falling = moves.length - this.#discs.length <= 2;
    for (let move = this.#discs.length; move < moves.length; move++) {
      const column = moves[move];
      const row = this.#discs.filter((disc) => disc.column === column).length + 1;
      const element = h("span", { class: "disc", "data-seat": move % 2, "--row": row });
      if (falling) this.#letFall(element, t("connect4.dropped", { name: SIDES[move % 2], column }));
      this.#columns[column - 1].shaft.append(element);
      this.#discs.push({ column, element });
    }
    this.#discs.forEach(({ element }, move) => element.classList.toggle("last", move === moves.length - 1));
  }

  /**
   * @param {HTMLElement} disc
   * @param {string} announcement
   */
  #letFall(disc, announcement) {
    // A player's own disc is drawn before the server has answered, and never waits.
    const wait = this.#table.settled ? Math.min(FALL_MS, Math.max(0, this.#lastFall + FALL_MS - performance.now())) : 0;
    this.#lastFall = performance.now() + wait;
    set(disc, { class: "disc falling", "--wait": wait });
    announce(announcement);
  }

  /** @param {number} column */
  #drop(column) {
    const { canMove, game } = this.#table;
    if (!canMove) return;
    if (discsIn(game, column).length === game.rows) toast(t("connect4.full", { column }));
    else this.#table.move("drop", { column }, (before) => passTurn({ ...before, moves: [...before.moves, column] }));
  }
}
