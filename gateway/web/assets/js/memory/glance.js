// Memory, as a list of games to resume shows it.

import { t } from "../ui/lines.js";

export const hasOpponents = true;

/** @param {memoryv1.Game} game */
export function progress({ rows, columns, moveCount }) {
  return `${rows} × ${columns} · ${t("list.moves", { count: moveCount })}`;
}
