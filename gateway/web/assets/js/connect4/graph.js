// The review's graph: who wins with perfect play after each move. Black's wins rise above the middle and red's fall
// below it, further the sooner they come.

import { h, set, svg } from "../ui/dom.js";
import { t } from "../ui/lines.js";
import { SIDES } from "./discs.js";

const STEP_WIDTH = 10;
const HALF_HEIGHT = 50;
// Even the slowest win must stand well clear of a draw.
const LEAST_WIN = 0.3;

/**
 * @param {connect4aiv1.Grade[]} grades
 * @param {number} cells
 */
export function drawGraph(grades, cells) {
  const bars = grades.map((grade, step) => {
    const lead = blacksLead(grade, cells);
    const x = step * STEP_WIDTH;
    const height = Math.max(Math.abs(lead ?? 0) * HALF_HEIGHT * 0.94, 4);
    const y = !lead ? -height / 2 : lead > 0 ? -height : 0;
    const side = !lead ? "level" : lead > 0 ? "black" : "red";
    return svg(
      "g",
      { "data-step": step },
      svg("rect", { class: "lane", x, y: -HALF_HEIGHT, width: STEP_WIDTH, height: 2 * HALF_HEIGHT }),
      lead !== null && svg("rect", { class: side, x: x + 1, y, width: STEP_WIDTH - 2, height }),
    );
  });
  const viewBox = `0 ${-HALF_HEIGHT} ${grades.length * STEP_WIDTH} ${2 * HALF_HEIGHT}`;
  const picture = svg("svg", { viewBox, preserveAspectRatio: "none", role: "img", "aria-label": t("connect4.graph") }, bars);
  const [above, below] = SIDES.map((name) => h("small", {}, t("connect4.graph-side", { name })));
  return {
    element: h("div", { id: "graph", class: "graph" }, above, picture, below),
    point: (/** @type {number} */ step) => bars.forEach((bar, at) => set(bar, { class: at === step && "current" })),
  };
}

/**
 * @param {connect4aiv1.Grade} grade
 * @param {number} cells
 * @returns {number | null} From -1 to 1, or null if the outcome was not proved.
 */
function blacksLead({ seat, played }, cells) {
  if (!played || played.prospect === "PROSPECT_UNSPECIFIED") return null;
  if (played.prospect === "PROSPECT_DRAW") return 0;
  const proved = played.prospect === "PROSPECT_WIN" ? played.minScore : played.maxScore;
  const size = LEAST_WIN + ((1 - LEAST_WIN) * Math.abs(proved)) / (cells / 2);
  return Math.sign(proved) * size * (seat === 0 ? 1 : -1);
}
