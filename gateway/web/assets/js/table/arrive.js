// A game's address, and the game that an address asks for.

import { facts } from "../facts.js";
import { gamesPath, read, write } from "../net/api.js";
import { Refusal } from "../net/http.js";
import { t } from "../ui/lines.js";
import { findBegunDaily } from "./daily.js";
import { isOver } from "./match.js";

/**
 * Fetches ?game=ID, joins it with #invite=CODE, or starts ?daily=DATE.
 * A frame only looks for the daily puzzle: it loads with the site's page, and the clock must wait for the reader.
 * @param {Kind} kind
 * @returns {Promise<any> | null} Null if the address names no game.
 */
export function addressedGame(kind) {
  const id = new URLSearchParams(location.search).get("game");
  const daily = addressedDay();
  const inviteCode = new URLSearchParams(location.hash.slice(1)).get("invite");
  if (id && inviteCode) return join(kind, id, inviteCode);
  if (id) return fetchGame(kind, id);
  if (daily) return facts.framed ? findBegunDaily(kind, daily) : createGame(kind, { daily });
  return null;
}

export function addressedDay() {
  return new URLSearchParams(location.search).get("daily") ?? "";
}

/**
 * Gives the page a new address. A frame adds nothing to the history, which it shares with the site's page.
 * @param {string} url
 */
export function goTo(url) {
  history[facts.framed ? "replaceState" : "pushState"](null, "", url);
}

/**
 * @param {Kind} kind
 * @param {object} request
 * @returns {Promise<any>}
 */
export async function createGame(kind, request) {
  return (await write(gamesPath(kind), request)).game;
}

/**
 * Whether the address names this game, or like a preview names none. A link within the page changes nothing.
 * @param {AnyGame} game
 */
export function isAddressOf({ id }) {
  return !addressedDay() && id === (new URLSearchParams(location.search).get("game") ?? "");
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
 * @returns {Promise<any>} The game, or if it only waited until its player was seated in another, that one.
 */
async function fetchGame(kind, id) {
  try {
    const { game } = await read(gamesPath(kind, id));
    return game.match.pairedGameId ? fetchGame(kind, game.match.pairedGameId) : game;
  } catch (error) {
    if (!(error instanceof Refusal && error.status === 404)) throw error;
    throw new Error(t("error.no-game"));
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
