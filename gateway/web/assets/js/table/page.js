// A game's page, from the choice of settings to the review. A game supplies its Rules and its Board.

import { gameUrl } from "../games.js";
import { drawUnfinished, listUnfinished } from "../ui/unfinished.js";
import { byId, fill, redraw, reveal, set } from "../ui/dom.js";
import { startHeader } from "../ui/header.js";
import { keepFocusOnClick, onKey } from "../ui/keys.js";
import { confirmFirst, load, toastError, whileBusy } from "../ui/notices.js";
import { dayName, explain } from "../ui/words.js";
import { addressedGame, isAddressOf, rematch } from "./arrive.js";
import { drawInvitation } from "./invitation.js";
import { LiveGame } from "./live.js";
import { isMyTurn, isOver } from "./match.js";
import { drawResult } from "./result.js";
import { drawReview } from "./review.js";
import { drawScoreboard } from "./scoreboard.js";
import { readChoices, startSetup } from "./setup.js";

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

// Time to see the last move land, before a phone scrolls down to the result.
const LAST_MOVE_MS = 1300;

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
  #arrivals = 0;
  #scene = "";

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
    keepFocusOnClick(byId("tools"));
    byId("hint").addEventListener("click", () => this.hint());
    byId("resign").addEventListener("click", () => this.#resign());
    byId("new-game").addEventListener("click", () => this.#chooseSettings());
    byId("close-review").addEventListener("click", () => this.#closeReview());
    onKey((key) => key === "h" && (this.hint(), true));
    addEventListener("popstate", () => isAddressOf(this.game) || this.#arrive());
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
    return !this.#loading && isMyTurn(game) && Boolean(game.id || this.#rules.playablePreview);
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
      const live = this.#live;
      const reply = await live?.send("hint");
      if (reply && live === this.#live) this.#board.showHint(reply.hint);
      reveal(byId("advice"));
    });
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
    byId("board").inert = phase === "loading" || phase === "waiting" || (phase === "setup" && !this.canMove);
    byId("resign").hidden = phase !== "playing" || match.yourSeats.length === 0;
    set(byId("hint"), { hidden: phase !== "playing" || !match.hintsAllowed, "aria-disabled": !this.#canHint() });
    fill(byId("subtitle"), match.daily ? `Daily puzzle · ${dayName(match.daily, "short")}` : null);

    if (!this.#loading) drawScoreboard(this.#rules, game, this.age);
    this.#board.draw(this.#reviewed?.game ?? game, this.#reviewed?.marked ?? []);
    this.#drawCards(game, phase);
    this.#enter(game, phase);
  }

  /** @param {G} game */
  #phase(game) {
    if (this.#loading) return "loading";
    if (!game.id) return "setup";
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
    if (phase === "waiting") {
      const send = async (/** @type {string} */ verb) => this.#live?.send(verb);
      redraw(byId("invitation"), version, () => drawInvitation(this.#rules.kind, game, send));
    } else if (phase === "result") {
      const actions = { playAgain: () => this.#playAgain(), review: () => this.#openReview() };
      const hadFocus = byId("result").contains(document.activeElement);
      redraw(byId("result"), version, () => drawResult(this.#rules, game, actions));
      // An offer of a rematch draws the card again.
      if (hadFocus && document.activeElement === document.body) byId("result-title").focus();
    }
  }

  /**
   * Takes the focus to where the action is, whenever that changes.
   * @param {G} game
   * @param {string} phase
   */
  #enter(game, phase) {
    const scene = `${game.id} ${phase}`;
    if (scene === this.#scene) return;
    this.#scene = scene;
    if (phase === "waiting") byId("invitation").focus();
    if (phase === "playing") {
      if (!byId("board").contains(document.activeElement)) this.#board.focusTarget().focus({ preventScroll: true });
      reveal(byId("stage"));
    }
    if (phase === "result") {
      this.advise();
      byId("result-title").focus({ preventScroll: true });
      reveal(byId("result"), LAST_MOVE_MS);
    }
  }

  /** @param {G | null} game */
  #sitAt(game) {
    this.#live?.close();
    this.#live = game && new LiveGame(this.#rules.kind, game, () => this.draw(), this.#rules.advance);
    this.advise();
    this.#loading = this.#reviewing = false;
    this.#reviewed = null;
    this.draw();
    return this.#live;
  }

  async #arrive() {
    const arrival = ++this.#arrivals;
    const coming = addressedGame(this.#rules.kind);
    fill(byId("setup-error"));
    if (coming) {
      this.#loading = true;
      this.draw();
    }
    /** @type {G | null} */
    const game = await coming?.catch((error) => (fill(byId("setup-error"), explain(error)), null));
    if (arrival !== this.#arrivals) return;
    if (game) history.replaceState(null, "", gameUrl(this.#rules.kind, game.id));
    else this.#offerUnfinished();
    this.#sitAt(game ?? null);
  }

  async #offerUnfinished() {
    // The form works without this list, and says what is wrong if it is used.
    const games = await listUnfinished(this.#rules.kind).catch(() => []);
    drawUnfinished(games);
  }

  /** @param {Choices} choices */
  async #create(choices) {
    if (this.#live) return;
    fill(byId("setup-error"));
    const live = this.#sitAt(this.#rules.preview(choices));
    try {
      await live?.create(this.#rules.request(choices));
      if (live === this.#live) history.pushState(null, "", gameUrl(this.#rules.kind, this.game.id));
    } catch (error) {
      if (live !== this.#live) return;
      fill(byId("setup-error"), explain(error));
      this.#sitAt(null);
    }
  }

  async #chooseSettings() {
    history.pushState(null, "", location.pathname);
    await this.#arrive();
    byId("start").focus();
  }

  async #playAgain() {
    // There is only one daily puzzle.
    if (this.game.match.daily) return this.#chooseSettings();
    const game = await rematch(this.#rules.kind, this.game.id);
    history.pushState(null, "", gameUrl(this.#rules.kind, game.id));
    this.#sitAt(game);
  }

  async #resign() {
    const sure = await confirmFirst("Give up this game? It will count as a loss.", "Give up");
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
    await load(byId("review-body"), async () => drawReview(await this.#rules.review(game), show));
    (document.getElementById("review-next") ?? byId("close-review")).focus();
  }

  #closeReview() {
    this.#reviewing = false;
    this.#reviewed = null;
    this.draw();
  }
}
