// How a game's daily puzzles went, in charts, in a table and as CSV.

import { gameKind } from "../games.js";
import { read } from "../net/api.js";
import { send } from "../net/http.js";
import { asPlayer } from "../net/player.js";
import { drawBarChart } from "../ui/chart.js";
import { h } from "../ui/dom.js";
import { saveFile } from "../ui/files.js";
import { t } from "../ui/lines.js";
import { actionButton, load } from "../ui/notices.js";
import { drawRow, drawSheet } from "../ui/sheet.js";
import { addDays, clock, dayName, seconds } from "../ui/words.js";

const SPANS = [7, 30, 90, 365];

let span = 30;

/** @param {import("../pages/desk.js").GameAtDesk} game */
export async function drawStatistics({ kind }) {
  /** @type {playersv1.GetTodayResponse} */
  const { day: today } = await read("/v1/today");
  const query = () => ({ kind: gameKind(kind), firstDate: addDays(today, 1 - span), lastDate: today });
  const figures = h("div", { id: "statistics", class: "stack" });
  const show = () => load(figures, async () => drawFigures((await read("/v1/statistics", query())).days));
  const download = async () => {
    const reply = await asPlayer((token) => send("GET", `/v1/statistics:export?${new URLSearchParams(query())}`, { token }));
    saveFile(`${kind}-${today}.csv`, await reply.blob());
  };

  const options = SPANS.map((count) => h("option", { value: count, selected: count === span }, t("desk.last-days", { count })));
  const menu = h("select", { name: "span", "aria-label": t("leaderboard.period") }, options);
  menu.addEventListener("input", () => {
    span = Number(menu.value);
    show();
  });
  show();
  return [h("div", { class: "span" }, menu, actionButton(t("desk.csv"), download, { id: "csv" })), figures];
}

/** @param {playersv1.DayStatistics[]} days */
function drawFigures(days) {
  const labels = days.map(({ date }) => dayName(date, "short"));
  const starts = { name: t("desk.starts"), values: days.map((day) => day.startCount) };
  const finishes = { name: t("desk.finishes"), values: days.map((day) => day.finishCount) };
  const solved = { name: t("verdict.solved"), values: days.map((day) => day.solvedCount) };
  const times = { name: t("desk.median"), values: days.map((day) => seconds(day.medianTime)) };
  const hints = { name: t("figure.hints"), values: days.map((day) => day.hintCount) };

  const drawTotal = (/** @type {import("../ui/chart.js").Series} */ { name, values }) =>
    h("div", { class: "card" }, h("dt", {}, name), h("dd", {}, h("b", {}, values.reduce((sum, value) => sum + value, 0))));
  const drawCard = (/** @type {Omit<import("../ui/chart.js").Chart, "labels">} */ chart) => {
    const hasBars = chart.series.some(({ values }) => values.some(Boolean));
    return h("section", { class: "card stack" }, h("h2", {}, chart.title), hasBars ? drawBarChart({ ...chart, labels }) : h("p", {}, t("desk.nothing")));
  };
  const rows = days.map(({ startCount, finishCount, solvedCount, medianTime, hintCount }, at) =>
    drawRow(labels[at], [startCount, finishCount, solvedCount, medianTime ? clock(seconds(medianTime)) : "–", hintCount]),
  );
  const headings = [t("desk.day"), ...[starts, finishes, solved, times, hints].map(({ name }) => name)];
  return [
    h("dl", { id: "totals", class: "streaks" }, [starts, finishes, solved, hints].map(drawTotal)),
    drawCard({ title: t("desk.players-chart"), series: [starts, finishes] }),
    h(
      "div",
      { class: "halves" },
      drawCard({ title: t("desk.time-chart"), series: [times], format: clock, unit: Math.max(...times.values) > 120 ? 60 : 1 }),
      drawCard({ title: t("desk.hints-chart"), series: [hints] }),
    ),
    h("details", {}, h("summary", {}, t("desk.as-table")), drawSheet(t("desk.statistics"), headings, h("tbody", {}, rows.toReversed()), "stacked")),
  ];
}
