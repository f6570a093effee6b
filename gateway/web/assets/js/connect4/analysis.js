// The overlay of each column's outcome under perfect play.

import { asGuest } from "../net/guest.js";
import { request } from "../net/http.js";
import { isOver } from "../table/match.js";
import { byId, h, set } from "../ui/dom.js";
import { onKey } from "../ui/keys.js";
import { toastError } from "../ui/notices.js";

/** @type {Record<connect4aiv1.Prospect, [word: string, tone: import("../table/review.js").Tone]>} */
const OUTCOMES = {
  PROSPECT_UNSPECIFIED: ["?", "plain"],
  PROSPECT_WIN: ["Win", "good"],
  PROSPECT_DRAW: ["Draw", "fair"],
  PROSPECT_LOSS: ["Loss", "bad"],
};

export class Analysis {
  #table;
  #button = byId("analysis");
  #wanted = false;
  #searching = false;
  /** @type {Map<string, connect4aiv1.Evaluation[]>} */
  #known = new Map();

  /** @param {import("../table/page.js").Table<connect4v1.Game>} table */
  constructor(table) {
    this.#table = table;
    this.#button.addEventListener("click", () => this.#switch());
    onKey((key) => key === "a" && !this.#button.hidden && (this.#switch(), true));
  }

  /**
   * Draws the overlay's button, and returns what to show for a position. If the engine has to be asked first,
   * the table is drawn again when it answers.
   * @param {connect4v1.Game} shown
   */
  evaluations(shown) {
    const { game, canMove, settled } = this.#table;
    // It would be a free hint where hints are off, and an uncounted one in a ranked puzzle.
    const allowed = isOver(game) || (game.match.hintsAllowed && !game.match.ranked);
    const { columns, rows, moves, winningCells } = shown;
    const open = winningCells.length === 0 && moves.length < columns * rows;
    const showing = allowed && this.#wanted && open && settled && (canMove || isOver(game));
    const known = this.#known.get([columns, rows, moves].join());
    if (showing && !known && !this.#searching) this.#search(shown);
    set(this.#button, { hidden: !allowed, "aria-pressed": this.#wanted, "aria-busy": showing && !known });
    return (showing && known) || [];
  }

  #switch() {
    this.#wanted = !this.#wanted;
    this.#table.draw();
  }

  /** @param {connect4v1.Game} position */
  async #search({ columns, rows, moves }) {
    const body = { columns, rows, moves };
    this.#searching = true;
    try {
      /** @type {connect4aiv1.AnalyzeResponse} */
      const reply = await asGuest((token) => request("POST", "/v1/connect4-ai:analyze", { token, body }));
      this.#known.set([columns, rows, moves].join(), reply.evaluations);
    } catch (error) {
      this.#wanted = false;
      toastError(error);
    }
    this.#searching = false;
    this.#table.draw();
  }
}

/** @param {connect4aiv1.Evaluation} evaluation */
export function drawOutcome({ prospect, movesToEnd }) {
  const [word, tone] = OUTCOMES[prospect];
  return h("span", { class: `outcome ${tone}` }, h("span", {}, word), movesToEnd > 0 && h("span", {}, movesToEnd));
}
