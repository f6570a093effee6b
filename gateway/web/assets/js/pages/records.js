// The player's streaks, totals and bests.

import { facts } from "../facts.js";
import { botName, gameTitle, isOffered, kindOf, modeName, pageUrl } from "../games.js";
import { read } from "../net/api.js";
import { byId, h } from "../ui/dom.js";
import { startHeader } from "../ui/header.js";
import { t } from "../ui/lines.js";
import { load } from "../ui/notices.js";
import { drawEmpty, drawRow, drawSheet } from "../ui/sheet.js";
import { clock, seconds } from "../ui/words.js";

startHeader();
load(byId("content"), async () => {
  /** @type {[playersv1.GetStreaksResponse, playersv1.ListRecordsResponse]} */
  const [{ overall, streaks }, { records }] = await Promise.all([
    read("/v1/players/me/streaks"),
    read("/v1/players/me/records"),
  ]);
  const perGame = streaks.filter(isOffered).map((streak) => drawStreak(gameTitle(kindOf(streak.kind)), streak));
  return [
    h("h2", {}, t("records.streaks")),
    h("dl", { class: "streaks" }, drawStreak(t("records.any-game"), overall), perGame),
    h("h2", {}, t("records.bests")),
    records.length === 0 && drawEmpty(t("records.empty"), t("list.choose-game"), pageUrl("/")),
    ...facts.games.map((kind) => drawRecords(kind, records.filter((record) => kindOf(record.kind) === kind))),
  ];
});

/**
 * @param {string} title
 * @param {playersv1.Streak} streak
 */
function drawStreak(title, { current, longest }) {
  const note = h("small", {}, t("records.days", { count: current, longest }));
  return h("div", { class: "card" }, h("dt", {}, title), h("dd", {}, h("b", {}, current), note));
}

/**
 * @param {Kind} kind
 * @param {playersv1.Record[]} records
 */
function drawRecords(kind, records) {
  const headings = [t("records.mode"), ...columnNames()];
  return records.length > 0 && drawSheet(gameTitle(kind), headings, h("tbody", {}, records.map(drawRecord)), "stacked");
}

function columnNames() {
  return ["won", "drawn", "lost", "top-score", "best-time", "fewest-moves"].map((column) => t(`records.column.${column}`));
}

/** @param {playersv1.Record} record */
function drawRecord({ mode, opponent, botLevel, wins, draws, losses, bestScore, bestTime, fewestMoves }) {
  const against = opponent === "OPPONENT_BOT" ? botName(botLevel) : t(opponent === "OPPONENT_PERSON" ? "opponent.people" : "opponent.none");
  const bests = [bestScore, bestTime ? clock(seconds(bestTime)) : "–", fewestMoves ?? "–"];
  return drawRow([modeName(mode), h("small", {}, against)], [wins, draws, losses, ...bests]);
}
