// What surrounds a daily puzzle: the doorstep before it, and the streak, the rank and the next puzzle after it.

import { facts } from "../facts.js";
import { dailyUrl, gameKind, gameTitle, isOffered, kindOf, pageUrl } from "../games.js";
import { gamesPath, read, readOnceRecorded } from "../net/api.js";
import { mayHavePlayed } from "../net/player.js";
import { recall } from "../storage.js";
import { drawCountdown } from "../ui/countdown.js";
import { fill, h, icon, set } from "../ui/dom.js";
import { t } from "../ui/lines.js";

const LATEST_GAMES = 5;
const STREAK_WORTH_A_KEY = 3;

/**
 * Looks among the player's latest games for a day's puzzle, without starting its clock as a create would.
 * @param {Kind} kind
 * @param {string} daily "today", or a date.
 * @returns {Promise<any>} Undefined if it is not there.
 */
export async function findBegunDaily(kind, daily) {
  if (!mayHavePlayed()) return undefined;
  /** @type {[{day: string}, {games: AnyGame[]}]} */
  const [{ day }, { games }] = await Promise.all([
    daily === "today" ? read("/v1/today") : { day: daily },
    read(gamesPath(kind), { pageSize: LATEST_GAMES }),
  ]);
  return games.find(({ match }) => match.daily === day);
}

/**
 * @param {Kind} kind
 * @param {AnyGame} game A finished daily puzzle.
 */
export function drawStanding(kind, { match }) {
  const element = h("div", { id: "standing", class: "standing", role: "status" });
  if (!match.ranked) return fill(element, h("p", {}, t("daily.unranked")));
  set(element, { "--lines": facts.framed ? 2 : 3 });
  // The result is whole without this part, so a failure to fetch it is not reported.
  fetchStanding(kind, match.daily).then((parts) => fill(element, parts), () => {});
  return element;
}

/**
 * @param {Kind} kind
 * @param {string} day
 */
async function fetchStanding(kind, day) {
  const hasMe = (/** @type {playersv1.GetLeaderboardResponse} */ { me }) => Boolean(me);
  const board = await readOnceRecorded("/v1/leaderboard", { kind: gameKind(kind), day, pageSize: 1 }, hasMe);
  /** @type {[playersv1.GetTodayResponse, playersv1.GetStreaksResponse]} */
  const [today, { streaks }] = await Promise.all([read("/v1/today"), read("/v1/players/me/streaks")]);
  const streak = streaks.find((streak) => kindOf(streak.kind) === kind)?.current ?? 0;
  // A site chooses the games that its page shows, so a frame does not lead to others.
  const unsolved = facts.framed ? [] : streaks.filter((streak) => isOffered(streak) && !streak.solvedToday);
  const next = unsolved.map((streak) => kindOf(streak.kind)).find((other) => other !== kind);
  return [
    h(
      "p",
      { class: "badges" },
      streak > 0 && h("span", { class: "badge fair" }, icon("flame"), t("daily.streak", { count: streak })),
      board.me && h("span", { class: "badge plain" }, icon("podium"), t("daily.rank", { rank: board.me.rank, count: board.totalSize })),
    ),
    drawNextDay(kind, day, today),
    next && h("a", { id: "next-puzzle", href: dailyUrl(next) }, t("daily.try-next", { title: gameTitle(next) })),
    !facts.framed && streak >= STREAK_WORTH_A_KEY && !recall("has-key") && h("a", { href: `${pageUrl("/profile")}#devices` }, t("daily.keep-safe")),
  ];
}

/**
 * @param {Kind} kind
 * @param {string} day That of the finished puzzle.
 * @param {playersv1.GetTodayResponse} today
 */
function drawNextDay(kind, day, today) {
  const element = h("p", { id: "next-day" });
  const offer = () => fill(element, h("a", { href: dailyUrl(kind) }, t("leaderboard.play")));
  return today.day === day ? fill(element, drawCountdown(today, (when) => t("daily.next", { when }), offer)) : offer();
}
