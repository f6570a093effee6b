// Memory at the editor's desk.

import { h } from "../ui/dom.js";
import { t } from "../ui/lines.js";

const GRIDS = [[3, 4], [4, 4], [4, 6], [6, 6], [8, 8]];

export const kind = "memory";
export const choices = GRIDS.map(([rows, columns]) => ({ label: describe({ rows, columns }), settings: { rows, columns } }));

/** @param {memoryv1.Game} game */
export function drawPuzzle({ columns, cards }) {
  const cells = cards.map(({ value }) => h("span", {}, value));
  return h("div", { class: "sketch deal", "--columns": columns, role: "img", "aria-label": t("memory.cards") }, cells);
}

/** @param {{rows: number, columns: number}} game */
export function describe({ rows, columns }) {
  return `${rows} × ${columns} · ${t("memory.pairs", { count: (rows * columns) / 2 })}`;
}
