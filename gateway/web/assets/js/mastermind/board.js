// Mastermind's board: the secret, and a row for each guess.

import { aboutSeat, isOver, passTurn, seatName } from "../table/match.js";
import { byId, fill, h, icon, range, redraw, reveal, set } from "../ui/dom.js";
import { keepFocusOnClick, onKey } from "../ui/keys.js";
import { phrase, t } from "../ui/lines.js";
import { announce, toast } from "../ui/notices.js";
import { Draft } from "./draft.js";
import { drawExamples } from "./examples.js";
import { describeFeedback, digitOfKey, drawPeg, drawPins, pegName, pinsAcross, showsDigits, switchStyle } from "./pegs.js";

/** @typedef {mastermindv1.Game} Game */

// A board with more rows than this fits no screen, and scrolls within the page.
const MOST_ROWS_UNSCROLLED = 12;

export class MastermindBoard {
  #table;
  #list = byId("rows");
  #submitButton = h("button", { id: "submit", class: "button primary", onclick: () => this.#submit() }, t("mastermind.submit"));
  /** @type {Draft | null} */
  #draft = null;
  /** @type {HTMLElement[]} */
  #rows = [];
  #builtFor = "";
  #announced = 0;
  #inSight = -1;

  /** @param {import("../table/page.js").Table<Game>} table */
  constructor(table) {
    this.#table = table;
    keepFocusOnClick(byId("board"));
    keepFocusOnClick(byId("pad"));
    byId("clear").addEventListener("click", () => this.#draft?.clear());
    byId("remove-peg").addEventListener("click", () => this.#draft?.remove());
    byId("digits").addEventListener("click", () => {
      switchStyle();
      table.draw();
    });
    onKey((key, event) => this.#press(key, event));
  }

  /**
   * @param {Game} game
   * @param {number[]} marked Rows.
   */
  draw(game, marked) {
    this.#build(game);
    const current = this.#canEdit() ? game.guesses.length : -1;
    set(byId("digits"), { "aria-pressed": showsDigits() });
    set(this.#submitButton, { "aria-disabled": !this.#draft?.code });
    this.#draft?.draw();
    this.#drawSecret(game);
    drawExamples();
    this.#rows.forEach((row, index) => {
      const guess = game.guesses[index];
      row.classList.toggle("unused", !guess && index !== current);
      row.classList.toggle("current", index === current);
      row.classList.toggle("marked", marked.includes(index));
      row.classList.toggle("cracked", guess?.exact === game.pegs);
      const shown = [guess, index === current, game.awaitingSecret, showsDigits()];
      redraw(row, shown, () => this.#drawRow(game, index, index === current));
    });
    this.#keepInSight(marked[0] ?? Math.max(current, game.guesses.length - 1));
    this.#announceGuesses(game);
  }

  /** @param {mastermindv1.Hint} hint */
  showHint({ index, digit }) {
    this.#table.advise(phrase("mastermind.hint", { number: index + 1, peg: h("span", { class: "inline-code" }, drawPeg(digit)) }));
  }

  focusTarget() {
    return this.#list;
  }

  /** @param {Game} game */
  #build(game) {
    const shape = [game.id, game.pegs, game.colors, game.maxGuesses, game.duplicates].join();
    if (shape === this.#builtFor) return;
    this.#builtFor = shape;
    this.#announced = game.guesses.length;
    this.#inSight = -1;
    this.#draft = new Draft(game, () => this.#canEdit(), () => this.#table.draw());
    this.#rows = range(game.maxGuesses).map(() => h("li", { class: "guess" }));
    fill(this.#list, this.#rows);
    this.#list.classList.toggle("long", game.maxGuesses > MOST_ROWS_UNSCROLLED);
    set(byId("board"), { "--pegs": game.pegs, "--pins-across": pinsAcross(game.pegs) });
    byId("board").classList.toggle("two-rows-of-pins", pinsAcross(game.pegs) < game.pegs);
  }

  #canEdit() {
    return this.#table.canMove && this.#table.game.guessesLeft > 0;
  }

  /** @param {Game} game */
  #drawSecret({ pegs, secret, hints }) {
    const known = range(pegs).map((at) => secret[at] ?? hints.find((hint) => hint.index === at)?.digit ?? null);
    const drawPlace = (/** @type {number | null} */ digit, /** @type {number} */ at) =>
      digit === null ? h("span", { class: "peg covered", role: "img", "aria-label": t("mastermind.hidden") }, "?") : drawPeg(digit, at);
    redraw(byId("secret"), [known, showsDigits()], () => [
      h("span", { class: "guess-number", role: "img", "aria-label": t("mastermind.code") }, icon("key")),
      h("span", { class: "code" }, known.map(drawPlace)),
    ]);
  }

  /**
   * @param {Game} game
   * @param {number} index
   * @param {boolean} isCurrent
   */
  #drawRow(game, index, isCurrent) {
    const guess = game.guesses.at(index);
    const number = h("span", { class: "guess-number" }, isCurrent && game.awaitingSecret ? icon("key") : index + 1);
    if (isCurrent) return [number, this.#draft?.element, this.#submitButton];
    if (guess && game.mode === "MODE_DUEL") {
      const guesser = seatName(game, guess.seat);
      number.append(h("span", { class: "token", "data-seat": guess.seat, role: "img", "aria-label": guesser }));
    }
    const pegs = guess?.code.map(drawPeg) ?? range(game.pegs).map(() => h("span", { class: "hole" }));
    return [number, h("span", { class: "code" }, pegs), drawPins(game.pegs, guess)];
  }

  /** @param {number} index */
  #keepInSight(index) {
    const row = this.#rows[index];
    if (!row || index === this.#inSight) return;
    this.#inSight = index;
    this.#list.scrollTop = row.offsetTop + row.offsetHeight * 1.25 - this.#list.clientHeight;
    if (index > 0 && this.#list.contains(document.activeElement) && document.hasFocus()) reveal(row);
  }

  /** @param {Game} game */
  #announceGuesses(game) {
    for (const guess of game.guesses.slice(this.#announced).filter(({ pattern }) => pattern)) {
      this.#announced++;
      announce(`${aboutSeat("mastermind.guessed", game, guess.seat)} ${guess.code.map(pegName).join(", ")}: ${describeFeedback(guess)}.`);
    }
  }

  /**
   * @param {string} key
   * @param {KeyboardEvent} event
   */
  #press(key, { target }) {
    if (!this.#canEdit()) return false;
    const digit = digitOfKey(key);
    // Enter on a button or a link belongs to that control.
    const onControl = target instanceof Element && target.matches("a, button, summary");
    if (digit >= 0) this.#draft?.put(digit);
    else if (key === ";" || (key === "Enter" && !onControl)) this.#submit();
    else if (["Backspace", "Delete", "Escape"].includes(key)) this.#draft?.remove();
    else return false;
    // From a control that was last used, the next Enter would not submit.
    if (key !== "Enter") this.#list.focus({ preventScroll: true });
    return true;
  }

  async #submit() {
    const draft = this.#draft;
    const code = draft?.code;
    const { awaitingSecret, pegs } = this.#table.game;
    if (!code) {
      toast(t("mastermind.fill-first", { count: pegs }));
      return;
    }
    this.#list.focus({ preventScroll: true });
    draft.clear();
    const reply = awaitingSecret
      ? await this.#table.move("setSecret", { code }, (game) => passTurn({ ...game, secret: code, awaitingSecret: false }))
      : await this.#table.move("guess", { code }, (game) => withGuess(game, code));
    if (!reply && !isOver(this.#table.game)) draft.replace(code);
  }
}

/**
 * @param {Game} game
 * @param {number[]} code
 */
function withGuess(game, code) {
  const unjudged = { code, exact: 0, partial: 0, pattern: "", seat: game.match.turnSeat ?? 0 };
  const next = { ...game, guesses: [...game.guesses, unjudged], guessesLeft: game.guessesLeft - 1 };
  return game.mode === "MODE_DUEL" ? passTurn(next) : next;
}
