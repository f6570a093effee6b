// Connect 4, as a list of games to resume shows it.

import { t } from "../ui/lines.js";

export const hasOpponents = true;

/** @param {connect4v1.Game} game */
export function progress({ columns, rows, moves }) {
  return t("connect4.progress", { columns, rows, count: moves.length });
}
