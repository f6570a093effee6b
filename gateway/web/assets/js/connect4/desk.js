// Connect 4 at the editor's desk.

import { h } from "../ui/dom.js";
import { t } from "../ui/lines.js";

export const kind = "connect4";
export const choices = [4, 5, 6].map((winIn) => ({ label: t("connect4.win-in", { count: winIn }), settings: { winIn } }));
export const ownPuzzlesNote = t("connect4.own-note");
export const numbersColumns = true;

/** @param {connect4v1.Game} game */
export function drawPuzzle({ columns, grid }) {
  const cells = [...grid.join("")].map((side) => h("span", { "data-side": side }));
  return h("div", { class: "sketch position", "--columns": columns, role: "img", "aria-label": t("table.board") }, cells);
}

/** @param {connect4v1.Game} game */
export function describe({ winIn, columns, rows, moves }) {
  return `${t("connect4.progress", { columns, rows, count: moves.length })} · ${t("connect4.win-in", { count: winIn })}`;
}
