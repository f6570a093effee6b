// Memory's board.

import { remember } from "../storage.js";
import { isOver } from "../table/match.js";
import { byId, fill, h, set } from "../ui/dom.js";
import { arrowKeys } from "../ui/keys.js";
import { t } from "../ui/lines.js";
import { announce } from "../ui/notices.js";
import { capitalize, place } from "../ui/words.js";
import { drawFace, faceName, showsPictures } from "./faces.js";
import { openIndexes, revealLeft } from "./reveal.js";

/** @typedef {memoryv1.Game} Game */

export class MemoryBoard {
  #table;
  /** @type {{button: HTMLElement, face: HTMLElement, value: number}[]} */
  #cards = [];
  /** @type {number[]} */
  #hinted = [];
  /** @type {Set<number>} */
  #seen = new Set();
  #builtFor = "";
  #revealTimer = 0;

  /** @param {import("../table/page.js").Table<Game>} table */
  constructor(table) {
    this.#table = table;
    byId("pictures").addEventListener("click", () => {
      remember("pictures", !showsPictures());
      table.draw();
    });
  }

  /**
   * @param {Game} game
   * @param {number[]} marked Cards.
   */
  draw(game, marked) {
    this.#build(game);
    set(byId("pictures"), { "aria-pressed": showsPictures() });
    byId("cards").classList.toggle("pictures", showsPictures());
    const open = openIndexes(game).map((index) => game.cards[index].value);
    const matched = open[0] > 0 && open[0] === open[1];
    const unlocked = this.#table.canMove && open.length < 2;
    this.#hinted = this.#hinted.filter((index) => game.cards[index].state === "CARD_STATE_HIDDEN");

    game.cards.forEach((card, index) => {
      const state = isOver(game) ? "open" : stateOf(card, matched);
      const { button } = this.#cards[index];
      const label = state === "removed" ? t("memory.taken") : card.value ? faceName(card.value) : t("memory.face-down");
      const pointedAt = marked.includes(index) || this.#hinted.includes(index);
      const name = `${capitalize(place(index, game.columns))}: ${label}${pointedAt ? `, ${t("place.marked")}` : ""}`;
      const turnedUp = card.state === "CARD_STATE_OPEN" && card.value > 0;
      if (turnedUp && !isOver(game) && button.ariaLabel !== name) announce(name);
      if (turnedUp) this.#seen.add(index);
      set(button, { "data-state": state, "aria-label": name, "aria-disabled": !unlocked || state !== "hidden" });
      button.classList.toggle("marked", pointedAt);
      this.#drawFace(index, card.value, state);
    });

    clearTimeout(this.#revealTimer);
    if (game.revealEndTime) {
      this.#revealTimer = setTimeout(() => this.#table.draw(), revealLeft(game, this.#table.age) * 1000);
    }
    if (unlocked) this.#tellMissed(game, game.recentFlips);
  }

  /** @param {memoryv1.Hint} hint */
  showHint({ indexes }) {
    const [first, second] = indexes.map((index) => place(index, this.#table.game.columns));
    this.#table.advise(second ? t("memory.hint.pair", { first, second }) : t("memory.hint.twin", { place: first }));
    this.#hinted = indexes;
    this.#table.draw();
  }

  focusTarget() {
    return this.#cards[0].button;
  }

  /** @param {Game} game */
  #build({ id, rows, columns, cards }) {
    const shape = [id, rows, columns].join();
    if (shape === this.#builtFor) return;
    this.#builtFor = shape;
    this.#hinted = [];
    this.#seen.clear();
    this.#cards = cards.map((_, index) => {
      const face = h("span", { class: "face" });
      const leaf = h("span", { class: "leaf", "aria-hidden": true }, h("span", { class: "back" }), face);
      return { button: h("button", { class: "tablecard", onclick: () => this.#flip(index) }, leaf), face, value: 0 };
    });
    const buttons = this.#cards.map(({ button }) => button);
    arrowKeys(buttons, columns);
    set(fill(byId("cards"), buttons), { "--rows": rows, "--columns": columns });
  }

  /**
   * @param {number} index
   * @param {number} value
   * @param {string} state
   */
  async #drawFace(index, value, state) {
    const card = this.#cards[index];
    if (value === card.value || state === "removed") return;
    if (state === "hidden") {
      // The face stays while the card turns back, and then leaves the page so that it cannot be looked up.
      await Promise.allSettled(card.button.getAnimations({ subtree: true }).map(({ finished }) => finished));
      if (card.button.dataset.state !== "hidden") return;
    }
    card.value = value;
    drawFace(card.face, value);
  }

  /**
   * Says what was turned while the page was closed, hidden or cut off.
   * @param {Game} game
   * @param {{index: number, value: number}[]} flips
   */
  #tellMissed({ cards, columns }, flips) {
    const missed = flips.filter(({ index }) => !this.#seen.has(index) && cards[index].state === "CARD_STATE_HIDDEN");
    if (missed.length === 0) return;
    for (const { index } of missed) this.#seen.add(index);
    const sightings = missed.map(({ index, value }) => t("memory.sighting", { face: faceName(value), place: place(index, columns) }));
    this.#table.advise(t("memory.missed", { sightings: sightings.join("; ") }));
  }

  /** @param {number} index */
  async #flip(index) {
    const { canMove, game } = this.#table;
    if (!canMove || openIndexes(game).length >= 2 || game.cards[index].state !== "CARD_STATE_HIDDEN") return;
    /** @type {(before: Game) => Game} */
    const turning = (before) => ({ ...before, cards: before.cards.with(index, { value: 0, state: "CARD_STATE_OPEN" }) });
    /** @type {memoryv1.FlipResponse | null} */
    const reply = await this.#table.move("flip", { index }, turning);
    // The answer to a retried flip may come after the reveal is over.
    if (reply?.game.id === this.#table.game.id) this.#tellMissed(reply.game, [{ index, value: reply.value }]);
  }
}

/**
 * @param {memoryv1.Card} card
 * @param {boolean} matched Whether the open cards are a pair.
 */
function stateOf({ state }, matched) {
  if (state === "CARD_STATE_OPEN") return matched ? "matched" : "open";
  return state === "CARD_STATE_REMOVED" ? "removed" : "hidden";
}
