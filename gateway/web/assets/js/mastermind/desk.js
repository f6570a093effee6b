// Mastermind at the editor's desk.

import { h } from "../ui/dom.js";
import { t } from "../ui/lines.js";
import { drawPeg } from "./pegs.js";

export const kind = "mastermind";
export const choices = [
  { label: t("mode.easy"), settings: { preset: "PRESET_EASY" } },
  { label: t("mode.medium"), settings: { preset: "PRESET_MEDIUM" } },
  { label: t("mode.hard"), settings: { preset: "PRESET_HARD" } },
  { label: t("mode.classic"), settings: { preset: "PRESET_CLASSIC" } },
  { label: t("mode.bulls-and-cows"), settings: { preset: "PRESET_BULLS_AND_COWS" } },
];

/** @param {mastermindv1.Game} game */
export function drawPuzzle({ secret }) {
  return h("div", { class: "secret-code" }, secret.map(drawPeg));
}

/** @param {mastermindv1.Game} game */
export function describe({ pegs, colors, maxGuesses }) {
  return [t("mastermind.pegs", { count: pegs }), t("mastermind.colours", { count: colors }), t("mastermind.guess-count", { count: maxGuesses })].join(" · ");
}
