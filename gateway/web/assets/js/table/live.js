// One game, kept in step with the server.

import { gamesPath, read, write } from "../net/api.js";
import { Refusal } from "../net/http.js";
import { follow } from "../net/stream.js";
import { toastError } from "../ui/notices.js";
import { isAgainstPerson, isOver } from "./match.js";

/**
 * The view is the server's last word with the player's unanswered moves laid over it, so a move shows at once.
 * Moves are sent one at a time, in order.
 * @template {AnyGame} G
 */
export class LiveGame {
  #kind;
  #confirmed;
  #onChange;
  #advance;
  #confirmedAt = Date.now();
  /** @type {{predict: (game: G) => G}[]} */
  #unanswered = [];
  /** @type {Promise<unknown>} */
  #lastCall = Promise.resolve();
  /** @type {G | null} */
  #heldBack = null;
  #watching = new AbortController();
  #closed = false;

  /**
   * @param {Kind} kind
   * @param {G} game A preview has no id, and must be created before its first move.
   * @param {() => void} onChange
   * @param {(game: G, age: number) => G} [advance] What time alone does to a view.
   */
  constructor(kind, game, onChange, advance = (same) => same) {
    this.#kind = kind;
    this.#confirmed = game;
    this.#onChange = onChange;
    this.#advance = advance;
    if (game.id) this.#watch();
  }

  get view() {
    return this.#unanswered.reduce((game, move) => move.predict(game), this.#advance(this.#confirmed, this.age));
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
  create(request) {
    return this.#enqueue(
      (game) => game,
      () => write(gamesPath(this.#kind), request),
    );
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
      return write(`${gamesPath(this.#kind, id)}:${verb}`, body, { patient: Boolean(predict) });
    });
  }

  close() {
    this.#closed = true;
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
      this.#confirm((await read(gamesPath(this.#kind, this.#confirmed.id))).game);
      throw new Error("the game had moved on, so that move was not played");
    } finally {
      if (this.#heldBack && this.settled) this.#confirm(this.#heldBack);
      this.#changed();
    }
  }

  /** @param {G} game */
  #confirm(game) {
    const before = this.#confirmed;
    if (game.version <= before.version) return;
    this.#confirmed = game;
    this.#confirmedAt = Date.now();
    if (!before.id || isOver(game)) this.#watch();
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
    this.#watching.abort();
    this.#watching = new AbortController();
    const path = this.#streamPath();
    if (!path || this.#closed) return;
    follow(path, this.#watching.signal, ({ game }) => this.#hear(game)).catch(toastError);
  }

  // A game's own stream ends with the game, so an offer of a rematch is heard on the stream of all games.
  #streamPath() {
    const game = this.#confirmed;
    if (!isOver(game)) return `${gamesPath(this.#kind, game.id)}:watch`;
    if (!isAgainstPerson(game) || game.match.rematchId) return null;
    return `${gamesPath(this.#kind)}:watch?since=${encodeURIComponent(game.match.updateTime)}`;
  }

  #changed() {
    if (!this.#closed) this.#onChange();
  }
}
