// Five weeks of a game's daily puzzles, with the chosen day's card beside them.

import { modeName } from "../games.js";
import { read } from "../net/api.js";
import { recall, remember } from "../storage.js";
import { fill, h, icon, range } from "../ui/dom.js";
import { language, t } from "../ui/lines.js";
import { load, toastError } from "../ui/notices.js";
import { addDays, dayName, weekdayName } from "../ui/words.js";
import { dailiesPath, drawDay, stateOf } from "./day.js";

/** @import { Daily } from "./day.js" */

const DAYS_SHOWN = 35;
const ICONS = { fixed: "lock", chosen: "pencil", drawn: "" };

/** @param {import("../pages/desk.js").GameAtDesk} game */
export async function drawCalendar(game) {
  /** @type {playersv1.GetTodayResponse} */
  const { day: today } = await read("/v1/today");
  // The editor comes back from a try, or from another game, to the day that they were working on.
  const asked = recall("desk-day") ?? "";
  let selected = asked >= today ? asked : addDays(today, 1);
  let first = mondayOf(selected < addDays(mondayOf(today), DAYS_SHOWN) ? today : selected);
  const weeks = h("div", { id: "weeks", class: "card stack" });
  const card = h("section", { id: "day", class: "card stack" });

  const showWeeks = async () => {
    const from = first;
    /** @type {{dailies: Daily[]}} */
    const { dailies } = await read(dailiesPath(game.kind), { firstDate: from, lastDate: addDays(from, DAYS_SHOWN - 1) });
    if (from !== first) return;
    const focused = weeks.contains(document.activeElement) && document.activeElement?.id;
    fill(weeks, drawHead(from, turn), drawDays(dailies, today, selected, select), drawKey());
    if (focused) document.getElementById(focused)?.focus();
  };
  // Looking at a day draws its puzzle if it had none, so the weeks are read after it.
  const showDay = async () => {
    await load(card, () => drawDay(game, selected, showDay));
    await showWeeks();
  };
  const turn = (/** @type {number} */ direction) => {
    first = addDays(first, direction * DAYS_SHOWN);
    showWeeks().catch(toastError);
  };
  const select = async (/** @type {string} */ day) => {
    selected = day;
    remember("desk-day", day);
    await showDay().catch(toastError);
    card.querySelector("h2")?.scrollIntoView({ block: "nearest" });
  };
  await showDay();
  return h("div", { class: "planner" }, weeks, card);
}

/**
 * @param {string} first
 * @param {(direction: number) => void} turn
 */
function drawHead(first, turn) {
  const dates = new Intl.DateTimeFormat(language, { month: "short", year: "numeric", timeZone: "UTC" });
  // Where the heading takes two lines, the dash ends the first.
  const span = dates.formatRange(new Date(first), new Date(addDays(first, DAYS_SHOWN - 1))).replace(/\s–\s/, "\u00a0– ");
  return h(
    "div",
    { class: "calendar-head" },
    h("button", { id: "earlier", class: "button", "aria-label": t("desk.earlier"), onclick: () => turn(-1) }, icon("previous")),
    h("h2", {}, span),
    h("button", { id: "later", class: "button", "aria-label": t("desk.later"), onclick: () => turn(1) }, icon("next")),
  );
}

/**
 * @param {Daily[]} dailies
 * @param {string} today
 * @param {string} selected
 * @param {(day: string) => void} select
 */
function drawDays(dailies, today, selected, select) {
  const drawCell = (/** @type {Daily} */ daily) => {
    const { date, mode } = daily;
    const state = stateOf(daily);
    const label = [dayName(date), t(`desk.state.${state}`), modeName(mode)].filter(Boolean).join(", ");
    const looks = { class: date < today ? "day past" : "day", "data-state": state, "aria-current": date === today ? "date" : null };
    return h(
      "button",
      { id: `day-${date}`, ...looks, "aria-label": label, "aria-pressed": date === selected, title: label, onclick: () => select(date) },
      h("span", {}, new Date(date).getUTCDate(), ICONS[state] && icon(ICONS[state])),
      h("small", {}, modeName(mode)),
    );
  };
  const weekdays = range(7).map((at) => h("small", { "aria-hidden": true }, weekdayName(at, "short")));
  return h("div", { class: "days" }, weekdays, dailies.map(drawCell));
}

function drawKey() {
  const entry = (/** @type {keyof typeof ICONS} */ state) => h("small", {}, icon(ICONS[state]), t(`desk.state.${state}`));
  return h("p", { class: "calendar-key" }, entry("chosen"), entry("fixed"));
}

/** @param {string} day */
function mondayOf(day) {
  return addDays(day, -((new Date(day).getUTCDay() + 6) % 7));
}
