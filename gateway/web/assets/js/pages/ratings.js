// One game's ratings: the player's own with its chart, the ladder, and the scores against recent opponents.

import { FIRST_RATING, gameKind, gameTitle, pageUrl, ratingText } from "../games.js";
import { read } from "../net/api.js";
import { drawLineChart } from "../ui/chart.js";
import { byId, h, set } from "../ui/dom.js";
import { startHeader } from "../ui/header.js";
import { language, t } from "../ui/lines.js";
import { load } from "../ui/notices.js";
import { drawEmpty, drawRankedRow, drawRow, drawSheet, followFilters, moreButton } from "../ui/sheet.js";

const PAGE_SIZE = 25;
const CHARTED_GAMES = 50;
const SEARCHED_GAMES = 200;
const MOST_OPPONENTS = 10;

startHeader();
followFilters({ game: document.querySelector("#game-tabs input")?.getAttribute("value") ?? "" }, ({ game }) =>
  load(byId("content"), async () => (await Promise.all([drawOwn(game), drawLadder(game), drawOpponents(game)])).flat()),
);

/** @param {Kind} kind */
async function drawOwn(kind) {
  /** @type {[playersv1.ListRatingsResponse, playersv1.ListRatingHistoryResponse]} */
  const [{ ratings }, { points, nextPageToken }] = await Promise.all([
    read("/v1/players/me/ratings"),
    read("/v1/players/me/ratingHistory", { kind: gameKind(kind), pageSize: CHARTED_GAMES }),
  ]);
  const own = ratings.find((rating) => rating.kind === gameKind(kind));
  if (!own) return drawEmpty(t("ratings.none"), t("seek.start"), pageUrl(`/play/${kind}`));

  const dayOf = (/** @type {string} */ time) => new Date(time).toLocaleDateString(language, { dateStyle: "medium" });
  const history = points.toReversed().map(({ rating, endTime = "" }) => ({ rating, label: dayOf(endTime) }));
  if (!nextPageToken) history.unshift({ rating: FIRST_RATING, label: t("ratings.at-first") });
  const values = history.map(({ rating }) => rating);
  const chart = drawLineChart({
    title: t("ratings.chart", { from: String(values[0]), to: String(own.rating) }),
    labels: history.map(({ label }) => label),
    series: [{ name: t("ratings.rating"), values }],
  });
  return h(
    "section",
    { id: "my-rating", class: "card stack" },
    h("h2", {}, t("ratings.yours")),
    h("p", { class: "headline" }, h("b", {}, ratingText(own)), t("ratings.after", { count: own.gameCount })),
    chart,
    own.provisional && h("small", {}, t("ratings.provisional")),
  );
}

/** @param {Kind} kind */
async function drawLadder(kind) {
  /** @type {(pageToken: string) => Promise<playersv1.GetLadderResponse>} */
  const fetchPage = (pageToken) => read("/v1/ladder", { kind: gameKind(kind), pageSize: PAGE_SIZE, pageToken });
  const first = await fetchPage("");
  const { me, totalSize } = first;
  if (totalSize === 0) return [];

  const body = h("tbody", { id: "ladder" });
  const drawEntry = (/** @type {playersv1.LadderEntry} */ { rank, player, rating }) =>
    drawRankedRow(rank, player, player.id === me?.player.id, [rating && ratingText(rating), rating?.gameCount]);
  const add = (/** @type {playersv1.GetLadderResponse} */ { entries, nextPageToken }) => {
    body.append(...entries.map(drawEntry));
    return nextPageToken;
  };
  return [
    me && h("p", { id: "my-rank" }, t("leaderboard.your-rank", { rank: me.rank, count: totalSize })),
    drawSheet(`${gameTitle(kind)} · ${t("ratings.ladder")}`, [t("figure.player"), t("ratings.rating"), t("ratings.games")], body),
    moreButton(add(first), (pageToken) => fetchPage(pageToken).then(add)),
  ];
}

/** @param {Kind} kind */
async function drawOpponents(kind) {
  /** @type {playersv1.ListHistoryResponse} */
  const { entries } = await read("/v1/players/me/history", { kind: gameKind(kind), pageSize: SEARCHED_GAMES });
  const names = new Map(entries.filter((entry) => entry.counted && entry.opponentId).map((entry) => [entry.opponentId, entry.opponentName]));
  const drawOpponent = async (/** @type {[string, string]} */ [opponentId, name]) => {
    /** @type {playersv1.GetHeadToHeadResponse} */
    const { records } = await read("/v1/players/me/headToHead", { opponentId });
    const { wins = 0, draws = 0, losses = 0 } = records.find((record) => record.kind === gameKind(kind)) ?? {};
    return drawRow(h("bdi", {}, name || t("seat.guest")), [wins, draws, losses]);
  };
  const rows = await Promise.all([...names].slice(0, MOST_OPPONENTS).map(drawOpponent));
  const headings = [t("setup.opponent"), t("records.column.won"), t("records.column.drawn"), t("records.column.lost")];
  return rows.length > 0 && set(drawSheet(t("ratings.head-to-head"), headings, h("tbody", {}, rows), "stacked"), { id: "head-to-head" });
}
