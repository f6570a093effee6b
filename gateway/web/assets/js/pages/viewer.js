// The Sudoku viewer: a puzzle in some state of play from the classic routes, with the verifier's verdict.

import { request } from "../net/http.js";
import { onTrouble } from "../net/retry.js";
import { byId, fill, h, range } from "../ui/dom.js";
import { t } from "../ui/lines.js";
import { explain } from "../ui/words.js";

/** @typedef {{problem: (number | null)[], solution: (number | null)[]}} Puzzle */
/** @typedef {{status: string, invalidIndexes: number[]}} Verdict */

let loads = 0;

onTrouble((troubled) => (byId("offline").hidden = !troubled));
byId("load-new").addEventListener("click", loadNew);
drawGrid({ problem: [], solution: [] }, []);
loadNew();

async function loadNew() {
  const load = ++loads;
  fill(byId("verdict"), t("notice.loading"));
  try {
    /** @type {Puzzle} */
    const puzzle = await request("GET", "/sudoku");
    /** @type {Verdict} */
    const verdict = await request("POST", "/sudoku/verify", { body: puzzle });
    if (load !== loads) return;
    drawGrid(puzzle, verdict.invalidIndexes);
    fill(byId("verdict"), describe(verdict));
  } catch (error) {
    if (load === loads) fill(byId("verdict"), explain(error));
  }
}

/**
 * @param {Puzzle} puzzle
 * @param {number[]} invalidIndexes
 */
function drawGrid({ problem, solution }, invalidIndexes) {
  const drawCell = (/** @type {number} */ index) => {
    const digit = problem[index] ?? solution[index];
    if (!digit) return h("td", { "aria-label": t("sudoku.cell.blank") });
    const kind = problem[index] ? "given" : invalidIndexes.includes(index) ? "invalid" : "entered";
    return h("td", { class: kind, "aria-label": t(`sudoku.cell.${kind}`, { digit }) }, digit);
  };
  fill(byId("grid"), range(9).map((row) => h("tr", {}, range(9).map((column) => drawCell(row * 9 + column)))));
}

/** @param {Verdict} verdict */
function describe({ status, invalidIndexes }) {
  if (status === "valid") return t("viewer.verdict.valid");
  if (status === "incomplete") return t("viewer.verdict.incomplete");
  return t("viewer.verdict.invalid", { count: invalidIndexes.length });
}
