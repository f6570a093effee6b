// Charts. The drawing stretches to its box, while the labels around it are HTML and keep their size.

import { h, range, svg } from "./dom.js";

/**
 * @typedef {object} Chart
 * @property {string} title What a screen reader says in place of the drawing.
 * @property {string[]} labels One for each place along the bottom, of which the first and the last are shown.
 * @property {Series[]} series Later ones are drawn over earlier ones.
 * @property {(value: number) => string} [format]
 * @property {number} [unit] What the marks on the scale are multiples of, such as 60 for seconds; by default 1.
 */
/** @typedef {{name: string, values: number[]}} Series */
/** @typedef {{low: number, high: number, step: number}} Scale */

const MOST_STEPS = 4;

/** @param {Chart} chart */
export function drawLineChart(chart) {
  const values = chart.series.flatMap((series) => series.values);
  const scale = scaleFor(Math.min(...values), Math.max(...values), chart.unit);
  const lines = chart.series.map(({ values }, index) => {
    const points = values.map((value, at) => `${at + 0.5} ${-value}`);
    // A stroke of no length is a dot, which stays round however the drawing is stretched.
    const dots = svg("path", { class: "dots", d: points.map((point) => `M${point}h0`).join("") });
    return svg("g", { "data-series": index }, svg("path", { class: "line", d: `M${points.join("L")}` }), dots);
  });
  // The line's ends stand over their labels, at the very edges.
  return drawFrame(chart, scale, lines, values.length > 1 ? 0.5 : 0);
}

/** @param {Chart} chart */
export function drawBarChart(chart) {
  const scale = scaleFor(0, Math.max(...chart.series.flatMap((series) => series.values)), chart.unit);
  const drawBar = (/** @type {number} */ value, /** @type {number} */ at) => svg("rect", { x: at + 0.12, y: -value, width: 0.76, height: value });
  return drawFrame(chart, scale, chart.series.map(({ values }, index) => svg("g", { "data-series": index }, values.map(drawBar))));
}

/**
 * Round numbers that take in the values.
 * @param {number} least
 * @param {number} most
 * @param {number} [unit]
 * @returns {Scale}
 */
function scaleFor(least, most, unit = 1) {
  const rough = Math.max(1, (most - least) / unit / MOST_STEPS);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = unit * power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const low = Math.floor(least / step) * step;
  return { low, high: Math.max(low + step, Math.ceil(most / step) * step), step };
}

/**
 * @param {Chart} chart
 * @param {Scale} scale
 * @param {SVGElement[]} marks With one unit across for each label, and the values negated, since y grows downward.
 * @param {number} [trim] How much of the first and the last unit to leave out.
 */
function drawFrame({ title, labels, series, format = String }, { low, high, step }, marks, trim = 0) {
  const [left, right] = [trim, labels.length - trim];
  const ticks = range((high - low) / step + 1).map((at) => high - at * step);
  const rules = svg("path", { class: "rules", d: ticks.map((tick) => `M${left} ${-tick}H${right}`).join("") });
  const lanes = labels.map((label, at) => {
    const tooltip = [label, ...series.map(({ name, values }) => `${name}: ${format(values[at])}`)].join("\n");
    const x = Math.max(at, left);
    return svg("rect", { class: "lane", x, y: -high, width: Math.min(at + 1, right) - x, height: high - low }, svg("title", {}, tooltip));
  });
  const viewBox = `${left} ${-high} ${right - left} ${high - low}`;
  return h(
    "div",
    { class: "chart", role: "img", "aria-label": title },
    h("div", { class: "ticks" }, ticks.map((tick) => h("small", {}, format(tick)))),
    svg("svg", { viewBox, preserveAspectRatio: "none", "aria-hidden": true }, rules, marks, lanes),
    h("div", { class: "ends" }, h("small", {}, labels[0]), h("small", {}, labels.at(-1))),
    series.length > 1 && h("div", { class: "key" }, series.map(({ name }, index) => h("small", { "data-series": index }, name))),
  );
}
