// The home page: the games that wait for the player, today's puzzles, and the games to resume.

import { facts } from "../facts.js";
import { dailyUrl, gameTitle, isOffered, kindOf } from "../games.js";
import { gamesPath, read } from "../net/api.js";
import { follow } from "../net/stream.js";
import { isAgainstPerson, isInvited, isMyTurn, isOver } from "../table/match.js";
import { drawCountdown } from "../ui/countdown.js";
import { byId, fill, h, icon } from "../ui/dom.js";
import { startHeader } from "../ui/header.js";
import { t } from "../ui/lines.js";
import { load } from "../ui/notices.js";
import { drawUnfinished, glanceAt, listUnfinished } from "../ui/unfinished.js";
import { dayName } from "../ui/words.js";

/** @import { Unfinished } from "../ui/unfinished.js" */

const plainTitle = document.title;
/** @type {Map<string, Unfinished>} The latest view of each game, by its id. */
const games = new Map();
let watching = new AbortController();

startHeader();
show();
// The Back button may bring the page out of the browser's cache, as it was before the game.
addEventListener("pageshow", (event) => event.persisted && show());
// A browser opens only six connections to a host, so of several windows only the one in use keeps its streams.
addEventListener("blur", () => watching.abort());
addEventListener("focus", () => watching.signal.aborted && refresh());

function show() {
  load(byId("today"), async () => {
    /** @type {[playersv1.GetTodayResponse, playersv1.GetStreaksResponse, playersv1.ListHistoryResponse, void]} */
    const [today, { streaks, overall }, { entries }] = await Promise.all([
      read("/v1/today"),
      read("/v1/players/me/streaks"),
      read("/v1/players/me/history"),
      refresh(),
    ]);
    const describe = (/** @type {string} */ when) => t("home.today-note", { day: dayName(today.day), when });
    fill(byId("today-note"), drawCountdown(today, describe, show));
    fill(byId("streak"), icon("flame"), t("daily.streak", { count: overall.current })).hidden = overall.current === 0;

    const tiles = streaks.filter(isOffered).map((streak) => {
      const result = entries.find((entry) => entry.kind === streak.kind && entry.daily === today.day);
      const begun = [...games.values()].some(({ kind, game }) => kind === kindOf(streak.kind) && game.match.daily === today.day);
      return drawDaily(streak, begun, result);
    });
    return h("ul", { class: "tiles" }, tiles);
  });
}

async function refresh() {
  watching.abort();
  const { signal } = (watching = new AbortController());
  // One game's service being away must not hide the others' games.
  await Promise.allSettled(facts.games.map(listAfresh));
  for (const kind of facts.games) watch(kind, signal).catch(() => {});
}

/** @param {Kind} kind */
async function listAfresh(kind) {
  const listed = await listUnfinished(kind);
  const known = [...games.values()].filter((entry) => entry.kind === kind);
  // The click that gave the window its focus must still find the tile that it was aimed at.
  if (JSON.stringify(listed) === JSON.stringify(known)) return;
  for (const { game } of known) games.delete(game.id);
  for (const entry of listed) games.set(entry.game.id, entry);
  drawGames();
}

/**
 * Hears of invitations and of opponents' moves.
 * @param {Kind} kind
 * @param {AbortSignal} signal
 */
async function watch(kind, signal) {
  const glance = await glanceAt(kind);
  if (!glance.hasOpponents) return;
  const hear = (/** @type {{game: AnyGame}} */ { game }) => {
    if (game.version <= (games.get(game.id)?.game.version ?? 0)) return;
    games.set(game.id, { kind, game, glance });
    drawGames();
  };
  await follow(`${gamesPath(kind)}:watch`, signal, hear, () => listAfresh(kind));
}

function drawGames() {
  const unfinished = [...games.values()].filter(({ game }) => !isOver(game));
  const mine = unfinished.filter(({ game }) => isInvited(game) || (isAgainstPerson(game) && isMyTurn(game)));
  const forget = (/** @type {Unfinished} */ { game }) => {
    games.delete(game.id);
    drawGames();
  };
  drawUnfinished("your-turn", mine, forget);
  drawUnfinished("unfinished", unfinished.filter((entry) => !mine.includes(entry)), forget);
  document.title = mine.length > 0 ? `(${mine.length}) ${plainTitle}` : plainTitle;
}

/**
 * @param {playersv1.Streak} streak
 * @param {boolean} begun
 * @param {playersv1.HistoryEntry} [result] Today's, if it is among the latest games.
 */
function drawDaily({ kind: name, solvedToday, current }, begun, result) {
  const kind = kindOf(name);
  let note = current > 0 ? t("home.keep-streak", { count: current }) : t(`teaser.${kind}`);
  let badge = h("span", { class: begun ? "badge fair" : "badge plain" }, t(begun ? "home.continue" : "home.play"));
  if (solvedToday) {
    note = result ? t("list.points", { count: result.score }) : t("home.done");
    badge = h("span", { class: "badge good" }, icon("check"), h("span", { class: "unseen" }, t("verdict.solved")));
  } else if (result) {
    note = t("home.better-luck");
    badge = h("span", { class: "badge fair" }, icon("close"), h("span", { class: "unseen" }, t("verdict.unsolved")));
  }
  const words = h("span", {}, h("b", {}, gameTitle(kind)), h("small", {}, note));
  const link = h("a", { href: dailyUrl(kind) }, h("span", { class: "emblem" }, icon(kind)), words, badge);
  return h("li", { class: "tile" }, link);
}
