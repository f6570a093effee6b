// The player's finished games.

import { GAMES, botName, gameKind, gameUrl, kindOf, modeName } from "../games.js";
import { read } from "../net/api.js";
import { byId, h, icon } from "../ui/dom.js";
import { startHeader } from "../ui/header.js";
import { load } from "../ui/notices.js";
import { drawEmpty, followFilters, moreButton } from "../ui/sheet.js";
import { clock, count, moment, seconds } from "../ui/words.js";

const PAGE_SIZE = 20;

startHeader();
followFilters({}, ({ game }) => load(byId("content"), () => drawHistory(game)));

/** @param {string} kind Empty for all four. */
async function drawHistory(kind) {
  const list = h("ol", { class: "tiles column" });
  const addPage = async (/** @type {string} */ pageToken) => {
    /** @type {playersv1.ListHistoryResponse} */
    const page = await read("/v1/players/me/history", { kind: gameKind(kind), pageSize: PAGE_SIZE, pageToken });
    list.append(...page.entries.map(drawEntry));
    return page.nextPageToken;
  };
  const next = await addPage("");
  if (list.childElementCount === 0) return drawEmpty("No finished games yet.", "Play one", kind ? `/play/${kind}` : "/");
  return [list, moreButton(next, addPage)];
}

/** @param {playersv1.HistoryEntry} entry */
function drawEntry(entry) {
  const kind = kindOf(entry.kind);
  const [word, tone] = verdict(entry);
  const words = h(
    "span",
    {},
    h("b", {}, `${GAMES[kind].title} · ${entry.daily ? "Daily" : modeName(entry.mode)}`),
    h("small", {}, opponent(entry), ` · ${count(entry.moveCount, "move")} · ${clock(seconds(entry.elapsed))}`),
    h("small", {}, moment(entry.endTime ?? "")),
  );
  const badge = h("span", { class: `badge ${tone}` }, word);
  const tally = h("span", { class: "tally" }, badge, h("small", {}, count(entry.score, "point")));
  const link = h("a", { href: gameUrl(kind, entry.gameId) }, h("span", { class: "emblem" }, icon(kind)), words, tally);
  return h("li", { class: "tile" }, link);
}

/** @param {playersv1.HistoryEntry} entry */
function opponent({ opponent, botLevel, opponentId, opponentName }) {
  if (opponent === "OPPONENT_NONE") return ["Solo"];
  if (opponent === "OPPONENT_SELF") return ["Two at one screen"];
  if (opponent === "OPPONENT_BOT") return [botName(botLevel)];
  return ["Against ", h("bdi", {}, opponentName || (opponentId ? "a guest" : "a former player"))];
}

/** @param {playersv1.HistoryEntry} entry */
function verdict({ verdict, opponent }) {
  const alone = opponent === "OPPONENT_NONE";
  if (verdict === "VERDICT_UNSPECIFIED") return ["Expired", "plain"];
  if (verdict === "VERDICT_DRAW") return ["Draw", "fair"];
  if (opponent === "OPPONENT_SELF") return ["Played", "plain"];
  if (verdict === "VERDICT_WIN") return [alone ? "Solved" : "Won", "good"];
  return [alone ? "Unsolved" : "Lost", "bad"];
}
