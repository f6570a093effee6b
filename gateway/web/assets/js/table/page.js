// A game's page, from the choice of settings to the review. A game supplies its Rules and its Board.

import { facts } from "../facts.js";
import { gameUrl } from "../games.js";
import { byId, fill, redraw, reveal, set } from "../ui/dom.js";
import { startHeader } from "../ui/header.js";
import { keepFocusOnClick, onKey } from "../ui/keys.js";
import { t } from "../ui/lines.js";
import { confirmFirst, load, toastError, whileBusy } from "../ui/notices.js";
import { drawUnfinished, listUnfinished } from "../ui/unfinished.js";
import { dayName, explain } from "../ui/words.js";
import { addressedDay, addressedGame, createGame, goTo, isAddressOf, rematch } from "./arrive.js";
import { drawAttention, startAttention } from "./attention.js";
import { takeHint } from "./hints.js";
import { drawInvitation } from "./invitation.js";
import { LiveGame } from "./live.js";
import { isMyTurn, isOver, isSeeking } from "./match.js";
import { drawResult } from "./result.js";
import { drawReview } from "./review.js";
import { enterScene } from "./scene.js";
import { drawScoreboard } from "./scoreboard.js";
import { drawSeek, leaveSeek } from "./seek.js";
import { carrySeries } from "./series.js";
import { SEEK, botSeating, readChoices, rememberSettings, startSetup } from "./setup.js";

/** @import { Child } from "../ui/dom.js" */
/** @import { Choices } from "./setup.js" */

/**
 * @template {AnyGame} G
 * @typedef {object} Rules
 * @property {Kind} kind
 * @property {string} movesLabel What the game calls its moves.
 * @property {string[]} [sides] What it calls its seats.
 * @property {boolean} [playablePreview] Whether a move on the preview starts the game.
 * @property {(choices: Choices) => object} request
 * @property {(choices: Choices) => G} preview The board that those choices would give.
 * @property {(game: G, age: number) => G} [advance] What time alone does to a view.
 * @property {(before: G, after: G) => G[]} [unfold] The views to show one by one, where many moves came at once.
 * @property {(game: G) => string} [position] What a hint depends on. Without it, every hint is a new one.
 * @property {(game: G) => number} [moveCount] The moves that a result shows, if not the player's own.
 * @property {(game: G) => object} [settingsOf] In a game for two, the request for another like it, but for its seats.
 * @property {(game: G) => object} [retry] The request for another go at a daily puzzle, just for practice.
 * @property {(game: G) => string} previewPrompt
 * @property {(game: G) => string} prompt What the player to move should do.
 * @property {(game: G, age: number) => import("./scoreboard.js").Figure[]} figures
 * @property {(game: G, seat: number) => string} [seatNote]
 * @property {(game: G) => string} ending How a game ended that was played out.
 * @property {(game: G) => Promise<import("./review.js").Review<G>>} review
 */

/**
 * @template {AnyGame} G
 * @typedef {object} Board
 * @property {(game: G, marked: number[]) => void} draw
 * @property {(hint: any) => void} showHint
 * @property {() => HTMLElement} focusTarget
 */

/** @template {AnyGame} G */
export class Table {
  #rules;
  #board;
  /** @type {LiveGame<G> | null} */
  #live = null;
  /** @type {import("./review.js").Step<G> | null} */
  #reviewed = null;
  #reviewing = false;
  #loading = false;
  /** In a frame, the daily puzzle that waits for the reader to begin it. */
  #dayAtDoorstep = "";
  #arrivals = 0;

  /**
   * @param {Rules<G>} rules
   * @param {new (table: Table<G>) => Board<G>} BoardClass
   */
  constructor(rules, BoardClass) {
    this.#rules = rules;
    this.#board = new BoardClass(this);
  }

  start() {
    startHeader();
    startSetup({
      onChange: () => this.draw(),
      onStart: (choices, button) => whileBusy(button, () => this.#create(choices)),
    });
    startAttention();
    keepFocusOnClick(byId("tools"));
    byId("begin").addEventListener("click", () => whileBusy(byId("begin"), () => this.begin({ daily: this.#dayAtDoorstep })));
    byId("hint").addEventListener("click", () => this.hint());
    byId("resign").addEventListener("click", () => this.#resign());
    byId("new-game").addEventListener("click", () => this.#chooseSettings());
    byId("close-review").addEventListener("click", () => this.#closeReview());
    onKey((key) => key === "h" && (this.hint(), true));
    addEventListener("popstate", () => {
      if (isAddressOf(this.game)) return;
      this.#leaveIfSeeking();
      this.#arrive();
    });
    addEventListener("pagehide", () => this.#leaveIfSeeking());
    setInterval(() => this.#loading || drawScoreboard(this.#rules, this.game, this.age), 500);
    this.#arrive();
  }

  /** The game with the player's latest moves, or the preview if there is none yet. */
  get game() {
    return this.#live?.view ?? this.#rules.preview(readChoices());
  }

  /** Whether the server has answered every move. */
  get settled() {
    return this.#live?.settled ?? true;
  }

  get age() {
    return this.#live?.age ?? 0;
  }

  get canMove() {
    const { game } = this;
    return !this.#loading && !this.#dayAtDoorstep && isMyTurn(game) && Boolean(game.id || this.#rules.playablePreview);
  }

  /**
   * Plays a move, on screen at once and then on the server.
   * @param {string} verb
   * @param {object} fields
   * @param {(game: G) => G} predict
   * @returns {Promise<any>} The reply, or null if the move was refused.
   */
  async move(verb, fields, predict) {
    if (!this.#live) this.#create(readChoices());
    this.advise();
    return this.#live?.send(verb, fields, predict).catch((error) => (toastError(error), null));
  }

  hint() {
    if (!this.#canHint()) return;
    whileBusy(byId("hint"), async () => {
      const hint = await this.payForHint();
      if (!hint) return;
      this.#board.showHint(hint);
      reveal(byId("advice"));
    });
  }

  /** Takes the position's hint without showing it. Undefined means that the position has changed meanwhile. */
  async payForHint() {
    const live = this.#live;
    const hint = live && (await takeHint(this.#rules, live));
    return live === this.#live ? hint : undefined;
  }

  /**
   * Leaves the present game for a new one.
   * @param {object} request
   */
  async begin(request) {
    this.#moveTo(await createGame(this.#rules.kind, request));
  }

  /**
   * Puts a remark under the board, until the next move.
   * @param {...(Child | Child[])} remark
   */
  advise(...remark) {
    fill(byId("advice"), ...remark);
  }

  draw() {
    const { game } = this;
    const phase = this.#phase(game);
    const { match } = game;
    set(byId("table"), { "data-phase": phase, "data-settled": this.settled });
    for (const part of document.querySelectorAll("[data-in]")) {
      part.toggleAttribute("hidden", !part.getAttribute("data-in")?.includes(phase));
    }
    byId("board").inert = ["loading", "doorstep", "waiting"].includes(phase) || (phase === "setup" && !this.canMove);
    byId("resign").hidden = phase !== "playing" || match.yourSeats.length === 0;
    set(byId("hint"), { hidden: phase !== "playing" || !match.hintsAllowed, "aria-disabled": !this.#canHint() });
    byId("new-game").hidden = isSeeking(game);
    fill(byId("subtitle"), match.daily && `${t("daily.puzzle")}\u00a0· ${dayName(match.daily, "short")}`, match.rated && t("ratings.rated-game"));

    if (!this.#loading) drawScoreboard(this.#rules, game, this.age);
    this.#board.draw(this.#reviewed?.game ?? game, this.#reviewed?.marked ?? []);
    this.#drawCards(game, phase);
    drawAttention(game);
    enterScene(this.#rules, this.#board, game, phase);
  }

  /** @param {G} game */
  #phase(game) {
    if (this.#loading) return "loading";
    if (!game.id) return this.#dayAtDoorstep ? "doorstep" : "setup";
    if (game.state === "STATE_WAITING") return "waiting";
    if (!isOver(game)) return "playing";
    return this.#reviewing ? "review" : "result";
  }

  #canHint() {
    const { game } = this;
    return this.canMove && Boolean(game.id) && game.match.hintsAllowed;
  }

  /**
   * @param {G} game
   * @param {string} phase
   */
  #drawCards(game, phase) {
    const version = [game.id, game.version];
    if (isSeeking(game)) {
      const leave = () => leaveSeek(this.#rules.kind, game);
      const cancel = async () => (await leave()) && this.#chooseSettings();
      const playBot = async () => (await leave()) && this.#beginLike(game, botSeating());
      redraw(byId("invitation"), version, () => drawSeek(cancel, playBot));
    } else if (phase === "waiting") {
      const send = async (/** @type {string} */ verb) => this.#live?.send(verb);
      redraw(byId("invitation"), version, () => drawInvitation(this.#rules.kind, game, send));
    } else if (phase === "doorstep") {
      fill(byId("doorstep-note"), t(this.#dayAtDoorstep === "today" ? "daily.doorstep" : "daily.doorstep-archive"));
    } else if (phase === "result") {
      this.advise();
      const actions = { playAgain: () => this.#playAgain(), seek: () => this.#beginLike(game, SEEK), review: () => this.#openReview() };
      const hadFocus = byId("result").contains(document.activeElement);
      redraw(byId("result"), version, () => {
        if (game.match.rematchId) carrySeries(game, game.match.rematchId);
        return drawResult(this.#rules, game, actions);
      });
      // An offer of a rematch draws the card again.
      if (hadFocus && document.activeElement === document.body) byId("result-title").focus();
    }
  }

  /** @param {G | null} game */
  #sitAt(game) {
    this.#live?.close();
    this.#live = game && new LiveGame(this.#rules, game, () => this.#follow());
    this.#dayAtDoorstep = !game && facts.framed ? addressedDay() : "";
    this.advise();
    this.#loading = this.#reviewing = false;
    this.#reviewed = null;
    this.draw();
    if (game?.match.hintHeld) this.hint();
    return this.#live;
  }

  #follow() {
    // A player who waits may be seated in another waiting player's game, to which the address then leads.
    if (this.game.match.pairedGameId && !this.#loading) this.#arrive();
    else this.draw();
  }

  // If this request is lost, the server still lets go of a player who has stopped asking.
  #leaveIfSeeking() {
    if (isSeeking(this.game)) leaveSeek(this.#rules.kind, this.game).catch(() => {});
  }

  /**
   * @param {G} game
   * @param {object} seats
   */
  #beginLike(game, seats) {
    return this.begin({ ...this.#rules.settingsOf?.(game), ...seats });
  }

  /** @param {G} game */
  #moveTo(game) {
    goTo(gameUrl(this.#rules.kind, game.id));
    this.#sitAt(game);
  }

  async #arrive() {
    const arrival = ++this.#arrivals;
    const coming = addressedGame(this.#rules.kind);
    const complaint = fill(byId(facts.framed && addressedDay() ? "doorstep-error" : "setup-error"));
    if (coming) {
      this.#loading = true;
      this.draw();
    }
    /** @type {G | null | undefined} */
    const game = await coming?.catch((error) => (fill(complaint, explain(error)), null));
    if (arrival !== this.#arrivals) return;
    if (game) history.replaceState(null, "", gameUrl(this.#rules.kind, game.id));
    this.#sitAt(game ?? null);
    if (!game && !this.#dayAtDoorstep) this.#offerUnfinished();
  }

  async #offerUnfinished() {
    // The form works without this list, and says what is wrong if it is used.
    const games = await listUnfinished(this.#rules.kind).catch(() => []);
    drawUnfinished("unfinished", games);
  }

  /** @param {Choices} choices */
  async #create(choices) {
    if (this.#live) return;
    fill(byId("setup-error"));
    const live = this.#sitAt(this.#rules.preview(choices));
    try {
      await live?.create(this.#rules.request(choices));
      rememberSettings();
      if (live === this.#live) goTo(gameUrl(this.#rules.kind, this.game.id));
    } catch (error) {
      if (live !== this.#live) return;
      fill(byId("setup-error"), explain(error));
      this.#sitAt(null);
    }
  }

  async #chooseSettings() {
    goTo(location.pathname);
    await this.#arrive();
    byId("start").focus();
  }

  async #playAgain() {
    const { game } = this;
    if (game.match.daily && this.#rules.retry) return this.begin(this.#rules.retry(game));
    const next = await rematch(this.#rules.kind, game.id);
    if (!game.match.rematchId) carrySeries(game, next.id);
    this.#moveTo(next);
  }

  async #resign() {
    const sure = await confirmFirst(t("table.give-up-question"), t("table.give-up"));
    if (sure) await this.#live?.send("resign").catch(toastError);
  }

  async #openReview() {
    const { game } = this;
    const show = (/** @type {import("./review.js").Step<G>} */ step) => {
      if (!this.#reviewing || this.game.id !== game.id) return;
      this.#reviewed = step;
      this.draw();
    };
    this.#reviewing = true;
    this.draw();
    await load(byId("review-body"), async () => drawReview(await this.#rules.review(game), show, (request) => this.begin(request)));
    (document.getElementById("review-next") ?? byId("close-review")).focus();
  }

  #closeReview() {
    this.#reviewing = false;
    this.#reviewed = null;
    this.draw();
  }
}
