// The computer's switch and the size menu during a game. A game's seats and size are fixed, so each makes a new game
// and deletes the one that it replaces.

import { gamesPath, remove } from "../net/api.js";
import { isAgainstPerson, isBot } from "../table/match.js";
import { readChoices, rememberSettings, restore, seating } from "../table/setup.js";
import { byId, byIdAs } from "../ui/dom.js";
import { t } from "../ui/lines.js";
import { confirmFirst, toastError, whileBusy } from "../ui/notices.js";

/** @typedef {connect4v1.Game} Game */

export class AtHand {
  #table;
  #card = byId("at-hand");
  #computer = byIdAs("computer-now", HTMLInputElement);
  #size = byIdAs("size-now", HTMLSelectElement);

  /** @param {import("../table/page.js").Table<Game>} table */
  constructor(table) {
    this.#table = table;
    for (const control of [this.#computer, this.#size]) control.addEventListener("input", () => this.#change());
  }

  draw() {
    const { game } = this.#table;
    this.#card.hidden = !game.id || game.state !== "STATE_ACTIVE" || Boolean(game.match.daily) || isAgainstPerson(game);
    if (this.#card.ariaBusy === "true") return;
    this.#computer.checked = game.match.seats.some(isBot);
    this.#size.value = sizeOf(game);
  }

  async #change() {
    await whileBusy(this.#card, () => this.#replaceGame());
    this.draw();
  }

  async #replaceGame() {
    const { game } = this.#table;
    const size = this.#size.value || sizeOf(game);
    const resized = size !== sizeOf(game);
    // Only a game against the computer from the empty board is in the records.
    const counts = game.match.seats.some(isBot) && game.openingLength === 0;
    const question = [resized && t("connect4.resize-question"), counts && t("connect4.counts-as-loss")].filter(Boolean).join(" ");
    const worthAsking = counts || (resized && game.moves.length > 0);
    if (worthAsking && !(await confirmFirst(question, t(resized ? "connect4.start-over" : "connect4.go-on-alone")))) return;

    restore({ size, opponent: this.#computer.checked ? "computer" : "" });
    rememberSettings();
    const [columns, rows] = resized ? size.split("x").map(Number) : [game.columns, game.rows];
    await this.#table.begin({ columns, rows, moves: resized ? [] : game.moves, ...seating(readChoices()) });
    // The controls serve the new game already, so they do not wait for the old one to go.
    remove(gamesPath("connect4", game.id)).catch(toastError);
  }
}

/** @param {Game} game */
function sizeOf({ columns, rows }) {
  return `${columns}x${rows}`;
}
