// Lists of games to resume.

import { gameTitle, gameUrl } from "../games.js";
import { gamesPath, read, remove } from "../net/api.js";
import { hostName, isInvited, isMyTurn, isSeeking, seatName } from "../table/match.js";
import { byId, fill, h, icon } from "./dom.js";
import { t } from "./lines.js";
import { confirmFirst, toastError } from "./notices.js";

/**
 * What a list needs to know of a game: the exports of its glance.js.
 * @typedef {{hasOpponents: boolean, progress: (game: any) => string}} Glance
 */
/** @typedef {{kind: Kind, game: AnyGame, glance: Glance}} Unfinished */

const MOST_LISTED = 12;

/**
 * @param {Kind} kind
 * @returns {Promise<Glance>}
 */
export function glanceAt(kind) {
  return import(`../${kind}/glance.js`);
}

/**
 * @param {Kind} kind
 * @returns {Promise<Unfinished[]>}
 */
export async function listUnfinished(kind) {
  const states = ["STATE_ACTIVE", "STATE_WAITING"];
  /** @type {{games: AnyGame[]}[]} */
  const pages = await Promise.all(states.map((state) => read(gamesPath(kind), { state, pageSize: MOST_LISTED })));
  const glance = await glanceAt(kind);
  return pages.flatMap((page) => page.games).map((game) => ({ kind, game, glance }));
}

/**
 * Shows the games that were played last.
 * @param {string} section The id of the section, whose list has the same id and "-games".
 * @param {Unfinished[]} games
 * @param {(entry: Unfinished) => void} [onDeleted]
 */
export function drawUnfinished(section, games, onDeleted) {
  const lastPlayed = (/** @type {Unfinished} */ { game }) => Date.parse(game.match.updateTime);
  const latest = games.toSorted((a, b) => lastPlayed(b) - lastPlayed(a)).slice(0, MOST_LISTED);
  const drop = onDeleted ?? ((entry) => drawUnfinished(section, games.filter((other) => other !== entry)));
  byId(section).hidden = games.length === 0;
  fill(byId(`${section}-games`), latest.map((entry) => drawEntry(entry, () => drop(entry))));
}

/**
 * @param {Unfinished} entry
 * @param {() => void} onDeleted
 */
function drawEntry({ kind, game, glance }, onDeleted) {
  const title = gameTitle(kind);
  const discard = async () => {
    if (!(await confirmFirst(t("resume.delete-question"), t("resume.delete")))) return;
    await remove(gamesPath(kind, game.id)).then(onDeleted, toastError);
  };
  const words = h("span", {}, h("b", {}, title), h("small", {}, situation(game)), h("small", {}, glance.progress(game)));
  return h(
    "li",
    { class: "tile" },
    h("a", { href: gameUrl(kind, game.id) }, h("span", { class: "emblem" }, icon(kind)), words),
    h("button", { class: "icon-button", "aria-label": t("resume.delete-game", { title }), onclick: discard }, icon("close")),
  );
}

/** @param {AnyGame} game */
function situation(game) {
  const { seats, yourSeats, daily } = game.match;
  if (daily) return t("daily.puzzle");
  if (isInvited(game)) return t("invitation.from", { name: hostName(game) });
  if (isSeeking(game)) return t("seek.looking");
  if (game.state === "STATE_WAITING") return t("invitation.sent");
  if (seats.length === yourSeats.length) return t(seats.length === 1 ? "opponent.none" : "opponent.self");
  return t(isMyTurn(game) ? "resume.your-turn" : "turn.waiting-for", { name: seatName(game, yourSeats.includes(0) ? 1 : 0) });
}
