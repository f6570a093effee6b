// The boards of the daily puzzles.

import { GAMES, gameKind } from "../games.js";
import { read } from "../net/api.js";
import { byId, h, set } from "../ui/dom.js";
import { startHeader } from "../ui/header.js";
import { load } from "../ui/notices.js";
import { drawEmpty, drawRow, drawSheet, followFilters, moreButton } from "../ui/sheet.js";
import { clock, count, dayName, seconds } from "../ui/words.js";

const PAGE_SIZE = 25;
const DAY_MS = 24 * 3600 * 1000;

startHeader();
followFilters({ game: "mastermind" }, ({ game, period }) =>
  load(byId("content"), () => drawBoard(/** @type {Kind} */ (game), period)),
);

/**
 * @param {Kind} kind
 * @param {string} period
 */
async function drawBoard(kind, period) {
  const allTime = period === "all";
  const pastDay = period === "yesterday" ? await yesterday() : "";
  const query = { kind: gameKind(kind), allTime, day: pastDay, pageSize: PAGE_SIZE };
  /** @type {(pageToken: string) => Promise<playersv1.GetLeaderboardResponse>} */
  const fetchPage = (pageToken) => read("/v1/leaderboard", { ...query, pageToken });

  const first = await fetchPage("");
  const { me, day, totalSize } = first;
  const daily = `/play/${kind}?daily=today`;
  if (totalSize === 0) return drawEmpty("Nobody is on this board.", "Play today’s puzzle", daily);

  const body = h("tbody");
  const add = (/** @type {playersv1.GetLeaderboardResponse} */ { entries, nextPageToken }) => {
    body.append(...entries.map((entry) => drawEntry(entry, allTime, entry.player.id === me?.player.id)));
    return nextPageToken;
  };
  const caption = `${GAMES[kind].title} · ${allTime ? "all time" : dayName(day)}`;
  const players = count(totalSize, "player");
  return [
    me
      ? h("p", { id: "my-rank" }, "You are ", h("b", {}, `number ${me.rank}`), ` of ${players}.`)
      : h("p", {}, `${players} so far. `, h("a", { href: daily }, "Play today’s puzzle")),
    drawSheet(caption, ["Player", "Score", allTime ? "Solved" : "Time", "Moves", "Hints"], body),
    moreButton(add(first), (pageToken) => fetchPage(pageToken).then(add)),
  ];
}

/**
 * @param {playersv1.LeaderboardEntry} entry
 * @param {boolean} allTime
 * @param {boolean} mine
 */
function drawEntry({ rank, player, score, solvedCount, elapsed, moveCount, hintCount }, allTime, mine) {
  const name = h("span", {}, h("bdi", {}, player.displayName || "Guest"), mine && " (you)");
  const who = h("span", { class: "ranked" }, h("span", { class: "rank", "data-rank": rank }, rank), name);
  const time = elapsed ? clock(seconds(elapsed)) : "–";
  return set(drawRow(who, [score, allTime ? solvedCount : time, moveCount, hintCount]), { "aria-current": mine });
}

// The day turns in the server's time zone, not the browser's.
async function yesterday() {
  /** @type {playersv1.GetTodayResponse} */
  const { day } = await read("/v1/today");
  return new Date(Date.parse(day) - DAY_MS).toISOString().slice(0, "YYYY-MM-DD".length);
}
