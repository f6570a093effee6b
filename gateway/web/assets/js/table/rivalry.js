// What a game against a person has changed: the score between the two, and in a rated game the player's rating.

import { FIRST_RATING, gameKind, pageUrl } from "../games.js";
import { read, readOnceRecorded } from "../net/api.js";
import { fill, h, icon } from "../ui/dom.js";
import { t } from "../ui/lines.js";

/**
 * @param {Kind} kind
 * @param {AnyGame} game A finished game.
 */
export function drawRivalry(kind, game) {
  const element = h("div", { id: "rivalry", class: "standing", role: "status", "--lines": game.match.rated ? 2 : 1 });
  // The result is whole without this part, so a failure to fetch it is not reported.
  Promise.all([game.match.rated && drawRatingChange(kind, game), drawHeadToHead(kind, game)]).then((parts) => fill(element, parts), () => {});
  return element;
}

/**
 * @param {Kind} kind
 * @param {AnyGame} game
 */
async function drawRatingChange(kind, { id }) {
  const placeIn = (/** @type {playersv1.ListRatingHistoryResponse} */ { points }) => points.findIndex(({ gameId }) => gameId === id);
  const page = await readOnceRecorded("/v1/players/me/ratingHistory", { kind: gameKind(kind) }, (page) => placeIn(page) >= 0);
  const at = placeIn(page);
  const before = page.points[at + 1]?.rating ?? (page.nextPageToken ? undefined : FIRST_RATING);
  if (at < 0 || before === undefined) return null;
  const { rating } = page.points[at];
  const gain = rating - before;
  const text = t("ratings.change", { rating: String(rating), change: `${gain < 0 ? "−" : "+"}${Math.abs(gain)}` });
  const href = pageUrl("/ratings", { game: kind });
  return h("p", { class: "badges" }, h("a", { class: `badge ${gain < 0 ? "bad" : "good"}`, href }, icon("chart"), text));
}

/**
 * @param {Kind} kind
 * @param {AnyGame} game
 */
async function drawHeadToHead(kind, { id, match }) {
  const opponentId = match.seats[1 - match.yourSeats[0]].playerId;
  if (!opponentId) return null;
  const hasGame = (/** @type {playersv1.ListHistoryResponse} */ { entries }) => entries.some(({ gameId }) => gameId === id);
  await readOnceRecorded("/v1/players/me/history", { kind: gameKind(kind) }, hasGame);
  /** @type {playersv1.GetHeadToHeadResponse} */
  const { records } = await read("/v1/players/me/headToHead", { opponentId });
  const record = records.find((record) => record.kind === gameKind(kind));
  return record && h("p", {}, t("ratings.between-you", { wins: record.wins, draws: record.draws, losses: record.losses }));
}
