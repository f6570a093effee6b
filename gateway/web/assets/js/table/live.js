// One game, kept in step with the server.

import { facts } from "../facts.js";
import { gamesPath, read, write } from "../net/api.js";
import { Refusal } from "../net/http.js";
import { follow } from "../net/stream.js";
import { t } from "../ui/lines.js";
import { toast, toastError } from "../ui/notices.js";
import { isAgainstPerson, isMyTurn, isOver, isSeeking } from "./match.js";

// How long each of the views that a game unfolds stays on the screen.
const INTERLUDE_MS = 800;
// A hidden tab has no stream, and asks this often whether the other player has moved.
const HIDDEN_POLL_MS = 10_000;
// A player who waits to be paired shows that they are still there by asking. A stream would outlive a lost network.
const SEEK_POLL_MS = 1000;

/**
 * The view is the server's last word with the player's unanswered moves laid over it, so a move shows at once.
 * Moves are sent one at a time, in order.
 * @template {AnyGame} G
 */
export class LiveGame {
  #rules;
  #confirmed;
  #onChange;
  #confirmedAt = Date.now();
  /** @type {{predict: (game: G) => G}[]} */
  #unanswered = [];
  /** @type {Promise<unknown>} */
  #lastCall = Promise.resolve();
  /** @type {G | null} */
  #heldBack = null;
  #watching = new AbortController();
  #watchedPath = "";
  /** @type {G[]} */
  #interludes = [];
  #poll = setInterval(() => this.#lookWhileHidden(), HIDDEN_POLL_MS);
  #closed = false;

  /**
   * @param {import("./page.js").Rules<G>} rules
   * @param {G} game A preview has no id, and must be created before its first move.
   * @param {() => void} onChange
   */
  constructor(rules, game, onChange) {
    this.#rules = rules;
    this.#confirmed = game;
    this.#onChange = onChange;
    this.#watch();
    this.#lookWhileSeeking();
  }

  get view() {
    const latest = this.#interludes[0] ?? this.#rules.advance?.(this.#confirmed, this.age) ?? this.#confirmed;
    return this.#unanswered.reduce((game, move) => move.predict(game), latest);
  }

  /** Whether the server has answered every move. */
  get settled() {
    return this.#unanswered.length === 0;
  }

  /** The seconds since the server's last word, which a running clock must add. */
  get age() {
    return this.#confirmed.state === "STATE_ACTIVE" ? (Date.now() - this.#confirmedAt) / 1000 : 0;
  }

  /**
   * Makes a real game of a preview.
   * @param {object} request
   */
  async create(request) {
    await this.#enqueue(
      (game) => game,
      () => write(gamesPath(this.#rules.kind), request),
    );
    this.#lookWhileSeeking();
  }

  /**
   * Sends a move, or any other change to the game.
   * @param {string} verb
   * @param {object} [fields]
   * @param {(game: G) => G} [predict] What the move will do. A predicted move is never given up for a busy server.
   * @returns {Promise<any>} The reply, or null if the move was dropped because the one before it was refused.
   */
  send(verb, fields = {}, predict) {
    return this.#enqueue(predict ?? ((game) => game), () => {
      const { id, version } = this.#confirmed;
      const body = predict ? { ...fields, expectedVersion: version } : fields;
      return write(`${gamesPath(this.#rules.kind, id)}:${verb}`, body, { patient: Boolean(predict) });
    });
  }

  close() {
    this.#closed = true;
    clearInterval(this.#poll);
    this.#watching.abort();
  }

  /**
   * @param {(game: G) => G} predict
   * @param {() => Promise<{game: G}>} call
   */
  #enqueue(predict, call) {
    const move = { predict };
    this.#unanswered.push(move);
    this.#changed();
    const reply = this.#lastCall.then(() => (this.#unanswered.includes(move) ? this.#answer(call) : null));
    this.#lastCall = reply.catch(() => {});
    return reply;
  }

  /** @param {() => Promise<{game: G}>} call */
  async #answer(call) {
    try {
      const reply = await call();
      this.#unanswered.shift();
      this.#confirm(reply.game);
      return reply;
    } catch (error) {
      // Later moves were chosen on a board that never came to be.
      this.#unanswered = [];
      if (!(error instanceof Refusal && error.reason === "VERSION_MISMATCH")) throw error;
      this.#adopt(await this.#fetch());
      throw new Error(t("error.moved-on"));
    } finally {
      if (this.#heldBack && this.settled) this.#confirm(this.#heldBack);
      this.#changed();
    }
  }

  /** @returns {Promise<G>} */
  async #fetch() {
    return (await read(gamesPath(this.#rules.kind, this.#confirmed.id))).game;
  }

  // It takes its turn among the moves, so that no reply can make its reading look like a step back.
  #checkForLostMoves() {
    const check = this.#lastCall.then(async () => {
      const [game, shown] = [await this.#fetch(), this.#confirmed];
      const intact = game.version === shown.version ? game.match.updateTime === shown.match.updateTime : game.version > shown.version;
      if (intact || this.#closed) return;
      this.#unanswered = [];
      this.#adopt(game);
      toast(t("error.went-back"));
    });
    this.#lastCall = check.catch(() => {});
    return check;
  }

  /**
   * Takes the server's word for the game, even at a lower version than it had.
   * @param {G} game
   */
  #adopt(game) {
    this.#heldBack = null;
    this.#confirmed = { ...this.#confirmed, version: 0 };
    this.#confirm(game);
    this.#changed();
  }

  /** @param {G} game */
  #confirm(game) {
    const before = this.#confirmed;
    if (game.version <= before.version) return;
    this.#confirmed = game;
    this.#confirmedAt = Date.now();
    this.#watch();
    if (this.#interludes.length === 0) this.#unfold(this.#rules.unfold?.(before, game) ?? []);
  }

  /** @param {G[]} interludes */
  #unfold(interludes) {
    this.#interludes = interludes;
    if (interludes.length === 0) return;
    setTimeout(() => {
      this.#unfold(interludes.slice(1));
      this.#changed();
    }, INTERLUDE_MS);
  }

  #lookWhileHidden() {
    const game = this.#confirmed;
    if (!document.hidden || !game.id || !isAgainstPerson(game) || isOver(game) || isMyTurn(game) || isSeeking(game)) return;
    this.#fetch().then((latest) => this.#hear(latest), () => {});
  }

  async #lookWhileSeeking() {
    while (isSeeking(this.#confirmed)) {
      await new Promise((resolve) => setTimeout(resolve, SEEK_POLL_MS));
      if (this.#closed) return;
      await this.#fetch().then((latest) => this.#hear(latest), toastError);
    }
  }

  /** @param {G} game */
  #hear(game) {
    if (game.id !== this.#confirmed.id) return;
    // The stream may bring a move before its reply does, and the move would then be laid over itself.
    if (!this.settled) {
      this.#heldBack = game;
      return;
    }
    this.#confirm(game);
    this.#changed();
  }

  #watch() {
    const path = this.#streamPath();
    if (path === this.#watchedPath) return;
    this.#watchedPath = path;
    this.#watching.abort();
    this.#watching = new AbortController();
    if (!path || this.#closed) return;
    follow(path, this.#watching.signal, ({ game }) => this.#hear(game), () => this.#checkForLostMoves()).catch(toastError);
  }

  // A game's own stream ends with the game, so an offer of a rematch is heard on the stream of all games.
  #streamPath() {
    const game = this.#confirmed;
    // A browser opens only six connections to a host, and a page may hold many frames. So a frame has no stream
    // while only its own player can change the game.
    if (!game.id || isSeeking(game) || (facts.framed && isMyTurn(game) && !isAgainstPerson(game))) return "";
    if (!isOver(game)) return `${gamesPath(this.#rules.kind, game.id)}:watch`;
    if (!isAgainstPerson(game) || game.match.rematchId || !game.match.startTime) return "";
    return `${gamesPath(this.#rules.kind)}:watch?since=${encodeURIComponent(game.match.updateTime)}`;
  }

  #changed() {
    if (!this.#closed) this.#onChange();
  }
}
