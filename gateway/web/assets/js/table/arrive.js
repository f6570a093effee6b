// Finds the game that a page's address asks for.

import { gamesPath, read, write } from "../net/api.js";
import { Refusal } from "../net/http.js";
import { isOver } from "./match.js";

/**
 * Fetches ?game=ID, joins it with #invite=CODE, or starts ?daily=DATE.
 * @param {Kind} kind
 * @returns {Promise<any> | null} Null if the address names no game.
 */
export function addressedGame(kind) {
  const query = new URLSearchParams(location.search);
  const id = query.get("game");
  const daily = query.get("daily");
  const inviteCode = new URLSearchParams(location.hash.slice(1)).get("invite");
  if (id && inviteCode) return join(kind, id, inviteCode);
  if (id) return fetchGame(kind, id);
  if (daily) return write(gamesPath(kind), { daily }).then((reply) => reply.game);
  return null;
}

/**
 * Whether the address names this game, or like a preview names none. A link within the page changes nothing.
 * @param {AnyGame} game
 */
export function isAddressOf({ id }) {
  return location.search === (id && `?game=${encodeURIComponent(id)}`);
}

/**
 * Starts or joins a finished game's rematch.
 * @param {Kind} kind
 * @param {string} id
 * @returns {Promise<any>}
 */
export async function rematch(kind, id) {
  const { game } = await write(`${gamesPath(kind, id)}:rematch`);
  // From an old game, the rematch may itself have been played.
  return isOver(game) ? rematch(kind, game.id) : game;
}

/**
 * @param {Kind} kind
 * @param {string} id
 */
async function fetchGame(kind, id) {
  try {
    return (await read(gamesPath(kind, id))).game;
  } catch (error) {
    if (!(error instanceof Refusal && error.status === 404)) throw error;
    throw new Error("that game is not here: it has expired, was deleted, or belongs to somebody else");
  }
}

/**
 * @param {Kind} kind
 * @param {string} id
 * @param {string} inviteCode
 */
async function join(kind, id, inviteCode) {
  try {
    return (await write(`${gamesPath(kind, id)}:join`, { inviteCode })).game;
  } catch (refusal) {
    // One of the game's own players may open the link.
    return fetchGame(kind, id).catch(() => Promise.reject(refusal));
  }
}
