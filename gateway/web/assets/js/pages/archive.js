// A calendar of one game's daily puzzles, with what the player has made of each.

import { facts } from "../facts.js";
import { dailyUrl, gameKind, gameTitle } from "../games.js";
import { read } from "../net/api.js";
import { mayHavePlayed } from "../net/player.js";
import { byId, h, icon, range } from "../ui/dom.js";
import { startHeader } from "../ui/header.js";
import { t } from "../ui/lines.js";
import { load } from "../ui/notices.js";
import { followFilters } from "../ui/sheet.js";
import { listUnfinished } from "../ui/unfinished.js";
import { addDays, dayName, monthName, weekdayName } from "../ui/words.js";

/** @typedef {"solved" | "unsolved" | "begun" | "new"} Progress */

const FIRST_MONTH = "2020-01";
const HISTORY_PAGE = 200;
const ICONS = { solved: "check", unsolved: "close", begun: "pause", new: "" };

let shownMonth = "";

startHeader();
followFilters({ game: facts.games[0] }, ({ game }) => load(byId("content"), () => drawMonth(game)));

/** @param {Kind} kind */
async function drawMonth(kind) {
  /** @type {playersv1.GetTodayResponse} */
  const { day: today } = await read("/v1/today");
  const month = (shownMonth ||= monthOf(today));
  const first = `${month}-01`;
  const progress = await fetchProgress(kind, first);

  const turn = (/** @type {string} */ name, /** @type {string} */ label, /** @type {string} */ to) => {
    const possible = to >= FIRST_MONTH && to <= monthOf(today);
    const onclick = async () => {
      if (!possible) return;
      shownMonth = to;
      await load(byId("content"), () => drawMonth(kind));
      document.getElementById(`${name}-month`)?.focus();
    };
    return h("button", { id: `${name}-month`, class: "button", "aria-label": label, "aria-disabled": !possible, onclick }, icon(name));
  };
  const head = h(
    "div",
    { class: "calendar-head" },
    turn("previous", t("archive.previous"), monthOf(addDays(first, -1))),
    h("h2", {}, h("small", {}, gameTitle(kind)), monthName(first)),
    turn("next", t("archive.next"), monthOf(addDays(first, 31))),
  );
  const weekdays = range(7).map((at) => h("small", { "aria-hidden": true }, weekdayName(at, "short")));
  const blanks = range((new Date(first).getUTCDay() + 6) % 7).map(() => h("span"));
  const days = range(31)
    .map((at) => addDays(first, at))
    .filter((day) => monthOf(day) === month)
    .map((day) => drawDay(kind, day, today, progress.get(day) ?? "new"));
  return h("div", { class: "card stack" }, head, h("div", { class: "days" }, weekdays, blanks, days));
}

/**
 * @param {Kind} kind
 * @param {string} day
 * @param {string} today
 * @param {Progress} progress
 */
function drawDay(kind, day, today, progress) {
  const number = new Date(day).getUTCDate();
  if (day > today) return h("span", { class: "day" }, number);
  const label = `${dayName(day)}: ${t(`archive.day.${progress}`)}`;
  const props = { class: "day", "data-progress": progress, "aria-label": label, "aria-current": day === today ? "date" : null };
  return h("a", { ...props, href: dailyUrl(kind, day) }, number, ICONS[progress] && icon(ICONS[progress]));
}

/**
 * @param {Kind} kind
 * @param {string} since The first day that matters.
 */
async function fetchProgress(kind, since) {
  /** @type {Map<string, Progress>} */
  const progress = new Map();
  if (!mayHavePlayed()) return progress;
  for (const { game } of await listUnfinished(kind)) progress.set(game.match.daily, "begun");
  let pageToken = "";
  do {
    /** @type {playersv1.ListHistoryResponse} */
    const page = await read("/v1/players/me/history", { kind: gameKind(kind), pageSize: HISTORY_PAGE, pageToken });
    for (const { daily, verdict } of page.entries) progress.set(daily, verdict === "VERDICT_WIN" ? "solved" : "unsolved");
    // No puzzle ends before its day begins, which in the realm's time zone may be the day before by UTC.
    pageToken = (page.entries.at(-1)?.endTime ?? "") >= addDays(since, -1) ? page.nextPageToken : "";
  } while (pageToken);
  return progress;
}

/** @param {string} day */
function monthOf(day) {
  return day.slice(0, "YYYY-MM".length);
}
