// The player's streaks, totals and bests.

import { GAMES, KINDS, botName, kindOf, modeName } from "../games.js";
import { read } from "../net/api.js";
import { byId, h } from "../ui/dom.js";
import { startHeader } from "../ui/header.js";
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
  const perGame = streaks.map((streak) => drawStreak(GAMES[kindOf(streak.kind)].title, streak));
  return [
    h("h2", {}, "Daily streaks"),
    h("dl", { class: "streaks" }, drawStreak("Any game", overall), perGame),
    h("h2", {}, "Personal bests"),
    records.length === 0 && drawEmpty("Finish a game to set your first record.", "Choose a game", "/"),
    ...KINDS.map((kind) => drawRecords(kind, records.filter((record) => kindOf(record.kind) === kind))),
  ];
});

/**
 * @param {string} title
 * @param {playersv1.Streak} streak
 */
function drawStreak(title, { current, longest }) {
  const note = h("small", {}, `${current === 1 ? "day" : "days"} · best ${longest}`);
  return h("div", { class: "card" }, h("dt", {}, title), h("dd", {}, h("b", {}, current), note));
}

/**
 * @param {Kind} kind
 * @param {playersv1.Record[]} records
 */
function drawRecords(kind, records) {
  const headings = ["Mode", "Won", "Drawn", "Lost", "Top score", "Best time", "Fewest moves"];
  return records.length > 0 && drawSheet(GAMES[kind].title, headings, h("tbody", {}, records.map(drawRecord)));
}

/** @param {playersv1.Record} record */
function drawRecord({ mode, opponent, botLevel, wins, draws, losses, bestScore, bestTime, fewestMoves }) {
  const against = opponent === "OPPONENT_BOT" ? botName(botLevel) : opponent === "OPPONENT_PERSON" ? "People" : "Solo";
  const bests = [bestScore, bestTime ? clock(seconds(bestTime)) : "–", fewestMoves ?? "–"];
  return drawRow([modeName(mode), h("small", {}, against)], [wins, draws, losses, ...bests]);
}
