// The list of games to resume.

import { GAMES, gameUrl } from "../games.js";
import { gamesPath, read, remove } from "../net/api.js";
import { isMyTurn, seatName } from "../table/match.js";
import { byId, fill, h, icon } from "./dom.js";
import { confirmFirst, toastError } from "./notices.js";

/** @typedef {{kind: Kind, game: AnyGame}} Unfinished */

const MOST_LISTED = 12;

/**
 * @param {Kind} kind
 * @returns {Promise<Unfinished[]>}
 */
export async function listUnfinished(kind) {
  const states = ["STATE_ACTIVE", "STATE_WAITING"];
  /** @type {{games: AnyGame[]}[]} */
  const pages = await Promise.all(states.map((state) => read(gamesPath(kind), { state, pageSize: MOST_LISTED })));
  return pages.flatMap((page) => page.games).map((game) => ({ kind, game }));
}

/**
 * Shows the games that were played last.
 * @param {Unfinished[]} games
 */
export function drawUnfinished(games) {
  const lastPlayed = (/** @type {Unfinished} */ { game }) => Date.parse(game.match.updateTime);
  const latest = games.toSorted((a, b) => lastPlayed(b) - lastPlayed(a)).slice(0, MOST_LISTED);
  byId("unfinished").hidden = games.length === 0;
  fill(
    byId("unfinished-games"),
    latest.map((entry) => drawEntry(entry, () => drawUnfinished(games.filter((other) => other !== entry)))),
  );
}

/**
 * @param {Unfinished} entry
 * @param {() => void} onDeleted
 */
function drawEntry({ kind, game }, onDeleted) {
  const { title, progress } = GAMES[kind];
  const discard = async () => {
    if (!(await confirmFirst("Delete this game? If it has begun, it will count as a loss.", "Delete"))) return;
    await remove(gamesPath(kind, game.id)).then(onDeleted, toastError);
  };
  const words = h("span", {}, h("b", {}, title), h("small", {}, situation(game)), h("small", {}, progress(game)));
  return h(
    "li",
    { class: "tile" },
    h("a", { href: gameUrl(kind, game.id) }, h("span", { class: "emblem" }, icon(kind)), words),
    h("button", { class: "icon-button", "aria-label": `Delete this game of ${title}`, onclick: discard }, icon("close")),
  );
}

/** @param {AnyGame} game */
function situation(game) {
  const { seats, yourSeats, daily } = game.match;
  if (daily) return "Daily puzzle";
  if (game.state === "STATE_WAITING") return "Invitation";
  if (seats.length === yourSeats.length) return seats.length === 1 ? "Solo" : "Two at one screen";
  const opponent = seatName(game, yourSeats.includes(0) ? 1 : 0);
  return isMyTurn(game) ? `Your turn against ${opponent}` : `Waiting for ${opponent}`;
}
