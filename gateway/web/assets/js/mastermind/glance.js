// Mastermind, as a list of games to resume shows it.

import { t } from "../ui/lines.js";

export const hasOpponents = true;

/** @param {mastermindv1.Game} game */
export function progress({ pegs, guessesLeft }) {
  return t("mastermind.progress", { pegs, count: guessesLeft });
}
