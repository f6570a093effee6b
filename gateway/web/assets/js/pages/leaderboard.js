// The boards of the daily puzzles.

import { facts } from "../facts.js";
import { dailyUrl, gameKind, gameTitle } from "../games.js";
import { read } from "../net/api.js";
import { byId, h } from "../ui/dom.js";
import { startHeader } from "../ui/header.js";
import { phrase, t } from "../ui/lines.js";
import { load } from "../ui/notices.js";
import { drawEmpty, drawRankedRow, drawSheet, followFilters, moreButton } from "../ui/sheet.js";
import { addDays, clock, dayName, monthName, seconds } from "../ui/words.js";

const PAGE_SIZE = 25;
/** @type {Record<string, object | undefined>} The boards that add up many days, and how each is asked for. */
const LONG_BOARDS = { week: { period: "PERIOD_WEEK" }, month: { period: "PERIOD_MONTH" }, all: { allTime: true } };

startHeader();
followFilters({ game: facts.games[0] }, ({ game, period }) => load(byId("content"), () => drawBoard(game, period)));

/**
 * @param {Kind} kind
 * @param {string} period
 */
async function drawBoard(kind, period) {
  const manyDays = period in LONG_BOARDS;
  const pastDay = period === "yesterday" ? await yesterday() : "";
  const query = { kind: gameKind(kind), ...LONG_BOARDS[period], day: pastDay, pageSize: PAGE_SIZE };
  /** @type {(pageToken: string) => Promise<playersv1.GetLeaderboardResponse>} */
  const fetchPage = (pageToken) => read("/v1/leaderboard", { ...query, pageToken });

  const first = await fetchPage("");
  const { me, day, totalSize } = first;
  const daily = dailyUrl(kind);
  if (totalSize === 0) return drawEmpty(t("leaderboard.empty"), t("leaderboard.play"), daily);

  const body = h("tbody");
  const add = (/** @type {playersv1.GetLeaderboardResponse} */ { entries, nextPageToken }) => {
    body.append(...entries.map((entry) => drawEntry(entry, manyDays, entry.player.id === me?.player.id)));
    return nextPageToken;
  };
  const caption = `${gameTitle(kind)} · ${periodName(period, day)}`;
  const headings = [t("figure.player"), t("figure.score"), t(manyDays ? "verdict.solved" : "figure.time"), t("figure.moves"), t("figure.hints")];
  return [
    me
      ? h("p", { id: "my-rank" }, phrase("leaderboard.your-rank", { rank: h("b", {}, me.rank), count: totalSize }))
      : h("p", {}, t("leaderboard.so-far", { count: totalSize }), " ", h("a", { href: daily }, t("leaderboard.play"))),
    drawSheet(caption, headings, body, "ranking"),
    moreButton(add(first), (pageToken) => fetchPage(pageToken).then(add)),
  ];
}

/**
 * @param {playersv1.LeaderboardEntry} entry
 * @param {boolean} manyDays
 * @param {boolean} mine
 */
function drawEntry({ rank, player, score, solvedCount, elapsed, moveCount, hintCount }, manyDays, mine) {
  const time = elapsed ? clock(seconds(elapsed)) : "–";
  return drawRankedRow(rank, player, mine, [score, manyDays ? solvedCount : time, moveCount, hintCount]);
}

/**
 * @param {string} period
 * @param {string} firstDay
 */
function periodName(period, firstDay) {
  if (period === "all") return t("leaderboard.all-time");
  if (period === "month") return monthName(firstDay);
  return period === "week" ? t("leaderboard.week-from", { day: dayName(firstDay, "short") }) : dayName(firstDay);
}

// The day turns in the realm's time zone, not the browser's.
async function yesterday() {
  /** @type {playersv1.GetTodayResponse} */
  const { day } = await read("/v1/today");
  return addDays(day, -1);
}
