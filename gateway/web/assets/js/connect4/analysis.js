// The overlay of each column's outcome under perfect play.

import { facts } from "../facts.js";
import { ask } from "../net/api.js";
import { may } from "../net/scopes.js";
import { isOver } from "../table/match.js";
import { byId, h, set } from "../ui/dom.js";
import { onKey } from "../ui/keys.js";
import { t } from "../ui/lines.js";
import { toastError } from "../ui/notices.js";
import { positionOf } from "./discs.js";

/** @type {Record<connect4aiv1.Prospect, import("../table/review.js").Tone>} */
const TONES = { PROSPECT_UNSPECIFIED: "plain", PROSPECT_WIN: "good", PROSPECT_DRAW: "fair", PROSPECT_LOSS: "bad" };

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
    // It says more than a hint does, which is too much for a ranked puzzle. An editor's token cannot ask the engine.
    const allowed = !facts.atDesk && may("solve") && (isOver(game) || (Boolean(game.id) && game.match.hintsAllowed && !game.match.ranked));
    const { columns, rows, moves, winningCells } = shown;
    const open = winningCells.length === 0 && moves.length < columns * rows;
    const showing = allowed && this.#wanted && open && settled && (canMove || isOver(game));
    const known = this.#known.get(positionOf(shown));
    if (showing && !known && !this.#searching) this.#search(shown);
    set(this.#button, { hidden: !allowed, "aria-pressed": this.#wanted, "aria-busy": showing && !known });
    return (showing && known) || [];
  }

  #switch() {
    this.#wanted = !this.#wanted;
    this.#table.draw();
  }

  /** @param {connect4v1.Game} position */
  async #search(position) {
    const { columns, rows, moves, match } = position;
    this.#searching = true;
    try {
      /** @type {connect4aiv1.AnalyzeResponse} */
      const reply = await ask("POST", "/v1/connect4-ai:analyze", { columns, rows, moves });
      // Against an opponent each position shown is a hint taken, or following it would set a record "without a hint".
      const { game, canMove } = this.#table;
      const free = isOver(game) || match.yourSeats.length === 2;
      const paid = free || (canMove && positionOf(game) === positionOf(position) && (await this.#table.payForHint()));
      if (paid) this.#known.set(positionOf(position), reply.evaluations);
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
  const word = h("span", {}, t(`connect4.prospect.${prospect}`));
  return h("span", { class: `outcome ${TONES[prospect]}` }, word, movesToEnd > 0 && h("span", {}, movesToEnd));
}

/**
 * Such as "a win in 4 moves".
 * @param {connect4aiv1.Evaluation} evaluation
 */
export function describeOutcome({ prospect, movesToEnd }) {
  return movesToEnd > 0 ? t(`connect4.outcome-in.${prospect}`, { count: movesToEnd }) : t(`connect4.outcome.${prospect}`);
}
