// The rules' worked examples of how repeated pegs score.

import { byId, h, redraw } from "../ui/dom.js";
import { t } from "../ui/lines.js";
import { drawPeg, drawPins, showsDigits } from "./pegs.js";

const SECRET = [0, 0, 1, 2];
const GUESSES = [
  { code: [1, 1, 1, 1], exact: 1, partial: 0, pattern: "X---", seat: 0, reason: "once" },
  { code: [0, 3, 0, 0], exact: 1, partial: 1, pattern: "XO--", seat: 0, reason: "twice" },
];

export function drawExamples() {
  const drawCode = (/** @type {number[]} */ code) => h("span", { class: "inline-code" }, code.map(drawPeg));
  redraw(byId("examples"), showsDigits(), () => [
    h("li", {}, drawCode(SECRET), h("b", {}, t("mastermind.code"))),
    ...GUESSES.map((guess) => h("li", {}, drawCode(guess.code), drawPins(SECRET.length, guess), h("small", {}, t(`mastermind.example.${guess.reason}`)))),
  ]);
}
