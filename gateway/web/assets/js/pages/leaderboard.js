// The boards of the daily puzzles.

import { facts } from "../facts.js";
import { dailyUrl, gameKind, gameTitle } from "../games.js";
import { read } from "../net/api.js";
import { byId, h, set } from "../ui/dom.js";
import { startHeader } from "../ui/header.js";
import { phrase, t } from "../ui/lines.js";
import { load } from "../ui/notices.js";
import { drawEmpty, drawRow, drawSheet, followFilters, moreButton } from "../ui/sheet.js";
import { addDays, clock, dayName, seconds } from "../ui/words.js";

const PAGE_SIZE = 25;

startHeader();
followFilters({ game: facts.games[0] }, ({ game, period }) => load(byId("content"), () => drawBoard(game, period)));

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
  const daily = dailyUrl(kind);
  if (totalSize === 0) return drawEmpty(t("leaderboard.empty"), t("leaderboard.play"), daily);

  const body = h("tbody");
  const add = (/** @type {playersv1.GetLeaderboardResponse} */ { entries, nextPageToken }) => {
    body.append(...entries.map((entry) => drawEntry(entry, allTime, entry.player.id === me?.player.id)));
    return nextPageToken;
  };
  const caption = `${gameTitle(kind)} · ${allTime ? t("leaderboard.all-time") : dayName(day)}`;
  const headings = [t("figure.player"), t("figure.score"), t(allTime ? "verdict.solved" : "figure.time"), t("figure.moves"), t("figure.hints")];
  return [
    me
      ? h("p", { id: "my-rank" }, phrase("leaderboard.your-rank", { rank: h("b", {}, me.rank), count: totalSize }))
      : h("p", {}, t("leaderboard.so-far", { count: totalSize }), " ", h("a", { href: daily }, t("leaderboard.play"))),
    drawSheet(caption, headings, body),
    moreButton(add(first), (pageToken) => fetchPage(pageToken).then(add)),
  ];
}

/**
 * @param {playersv1.LeaderboardEntry} entry
 * @param {boolean} allTime
 * @param {boolean} mine
 */
function drawEntry({ rank, player, score, solvedCount, elapsed, moveCount, hintCount }, allTime, mine) {
  const name = h("span", {}, h("bdi", {}, player.displayName || t("seat.guest")), mine && ` ${t("leaderboard.you")}`);
  const who = h("span", { class: "ranked" }, h("span", { class: "rank", "data-rank": rank }, rank), name);
  const time = elapsed ? clock(seconds(elapsed)) : "–";
  return set(drawRow(who, [score, allTime ? solvedCount : time, moveCount, hintCount]), { "aria-current": mine });
}

// The day turns in the server's time zone, not the browser's.
async function yesterday() {
  /** @type {playersv1.GetTodayResponse} */
  const { day } = await read("/v1/today");
  return addDays(day, -1);
}
