// The home page: today's puzzles, and the games to resume.

import { GAMES, KINDS, kindOf } from "../games.js";
import { read } from "../net/api.js";
import { byId, fill, h, icon } from "../ui/dom.js";
import { startHeader } from "../ui/header.js";
import { load } from "../ui/notices.js";
import { drawUnfinished, listUnfinished } from "../ui/unfinished.js";
import { count, dayName } from "../ui/words.js";

const TEASERS = {
  mastermind: "Crack the code",
  memory: "Clear the board",
  connect4: "Find the win",
  sudoku: "Fill the grid",
};

startHeader();
show();
// The Back button may bring the page out of the browser's cache, as it was before the game.
addEventListener("pageshow", (event) => event.persisted && show());

function show() {
  load(byId("today"), async () => {
    // One game's service being away must not hide the others' games.
    const lists = Promise.all(KINDS.map((kind) => listUnfinished(kind).catch(() => [])));
    lists.then((games) => drawUnfinished(games.flat()));

    /** @type {[playersv1.GetTodayResponse, playersv1.GetStreaksResponse, playersv1.ListHistoryResponse]} */
    const [today, { streaks, overall }, { entries }] = await Promise.all([
      read("/v1/today"),
      read("/v1/players/me/streaks"),
      read("/v1/players/me/history"),
    ]);
    fill(byId("today-note"), `${dayName(today.day)} · new ones in ${timeUntil(today.nextDayTime)}`);
    fill(byId("streak"), icon("flame"), `${overall.current}-day streak`).hidden = overall.current === 0;

    const tiles = streaks.map((streak) => {
      const result = entries.find((entry) => entry.kind === streak.kind && entry.daily === today.day);
      return drawDaily(streak, result);
    });
    return h("ul", { class: "tiles" }, tiles);
  });
}

/**
 * @param {playersv1.Streak} streak
 * @param {playersv1.HistoryEntry} [result] Today's, if it is among the latest games.
 */
function drawDaily({ kind: name, solvedToday, current }, result) {
  const kind = kindOf(name);
  let note = current > 0 ? `Keep your ${current}-day streak` : TEASERS[kind];
  let badge = h("span", { class: "badge plain" }, "Play");
  if (solvedToday) {
    note = result ? count(result.score, "point") : "Done for today";
    badge = h("span", { class: "badge good" }, icon("check"), h("span", { class: "unseen" }, "Solved"));
  } else if (result) {
    note = "Better luck tomorrow";
    badge = h("span", { class: "badge fair" }, icon("close"), h("span", { class: "unseen" }, "Not solved"));
  }
  const words = h("span", {}, h("b", {}, GAMES[kind].title), h("small", {}, note));
  const link = h("a", { href: `/play/${kind}?daily=today` }, h("span", { class: "emblem" }, icon(kind)), words, badge);
  return h("li", { class: "tile" }, link);
}

/** @param {string} timestamp */
function timeUntil(timestamp) {
  const minutes = Math.max(1, Math.round((Date.parse(timestamp) - Date.now()) / 60_000));
  return minutes < 90 ? count(minutes, "minute") : count(Math.round(minutes / 60), "hour");
}
