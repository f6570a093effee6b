// The player's finished games.

import { botName, gameKind, gameTitle, gameUrl, isOffered, kindOf, modeName, pageUrl } from "../games.js";
import { read } from "../net/api.js";
import { byId, h, icon } from "../ui/dom.js";
import { startHeader } from "../ui/header.js";
import { t } from "../ui/lines.js";
import { load } from "../ui/notices.js";
import { drawEmpty, followFilters, moreButton } from "../ui/sheet.js";
import { clock, isolated, moment, seconds } from "../ui/words.js";

const PAGE_SIZE = 20;

startHeader();
followFilters({}, ({ game }) => load(byId("content"), () => drawHistory(game)));

/** @param {string} kind Empty for all games. */
async function drawHistory(kind) {
  const list = h("ol", { class: "tiles column" });
  const addPage = async (/** @type {string} */ pageToken) => {
    /** @type {playersv1.ListHistoryResponse} */
    const page = await read("/v1/players/me/history", { kind: gameKind(kind), pageSize: PAGE_SIZE, pageToken });
    list.append(...page.entries.filter(isOffered).map(drawEntry));
    return page.nextPageToken;
  };
  const next = await addPage("");
  if (list.childElementCount === 0 && !next) return drawEmpty(t("history.empty"), t("history.play"), pageUrl(kind ? `/play/${kind}` : "/"));
  return [list, moreButton(next, addPage)];
}

/** @param {playersv1.HistoryEntry} entry */
function drawEntry(entry) {
  const kind = kindOf(entry.kind);
  const [word, tone] = verdict(entry);
  const words = h(
    "span",
    {},
    h("b", {}, `${gameTitle(kind)} · ${entry.daily ? t("daily.puzzle") : modeName(entry.mode)}`, entry.rated && ` · ${t("setup.rated")}`),
    h("small", {}, opponent(entry), ` · ${t("list.moves", { count: entry.moveCount })} · ${clock(seconds(entry.elapsed))}`),
    h("small", {}, moment(entry.endTime ?? "")),
  );
  const badge = h("span", { class: `badge ${tone}` }, t(`verdict.${word}`));
  const tally = h("span", { class: "tally" }, badge, h("small", {}, t("list.points", { count: entry.score })));
  const link = h("a", { href: gameUrl(kind, entry.gameId) }, h("span", { class: "emblem" }, icon(kind)), words, tally);
  return h("li", { class: "tile" }, link);
}

/** @param {playersv1.HistoryEntry} entry */
function opponent({ opponent, botLevel, opponentId, opponentName }) {
  if (opponent === "OPPONENT_NONE") return t("opponent.none");
  if (opponent === "OPPONENT_SELF") return t("opponent.self");
  if (opponent === "OPPONENT_BOT") return botName(botLevel);
  return t("history.against", { name: isolated(opponentName) || t(opponentId ? "seat.guest" : "seat.former") });
}

/** @param {playersv1.HistoryEntry} entry */
function verdict({ verdict, opponent }) {
  const alone = opponent === "OPPONENT_NONE";
  if (verdict === "VERDICT_UNSPECIFIED") return ["expired", "plain"];
  if (verdict === "VERDICT_DRAW") return ["draw", "fair"];
  if (opponent === "OPPONENT_SELF") return ["played", "plain"];
  if (verdict === "VERDICT_WIN") return [alone ? "solved" : "won", "good"];
  return [alone ? "unsolved" : "lost", "bad"];
}
