// A hint, given away in stages: where to look, then the technique's name, then each step drawn on the grid.

import { fill, h, icon, range } from "../ui/dom.js";
import { hasLine, inEnglish, t } from "../ui/lines.js";
import { place } from "../ui/words.js";
import { boxOf, candidatesOf } from "./marks.js";

/**
 * What a hint draws on the grid.
 * @typedef {object} Drawing
 * @property {number[]} marked The cells to look at.
 * @property {number[]} targets Those that the step is about.
 * @property {import("./marks.js").Marks} [candidates] Shown in place of the player's own marks.
 * @property {sudokuv1.Candidate[]} removals
 * @property {sudokuv1.Candidate[]} placements
 */

/**
 * @typedef {object} Stage
 * @property {string} title
 * @property {string} text
 * @property {Drawing} drawing
 * @property {string} onward The label of the button that leads on.
 * @property {sudokuv1.Candidate} [entry] What that button writes in, at the last stage.
 */

/** @type {Drawing} */
export const NO_DRAWING = { marked: [], targets: [], removals: [], placements: [] };

/** @param {string} technique */
export function techniqueName(technique) {
  return hasLine(`technique.${technique}`) ? t(`technique.${technique}`) : technique;
}

/**
 * @param {sudokuv1.Hint} hint
 * @param {number[]} grid
 * @param {object} board
 * @param {(drawing: Drawing) => void} board.draw
 * @param {(entry: sudokuv1.Candidate) => void} board.enter
 * @param {() => void} board.close
 */
export function drawHint(hint, grid, { draw, enter, close }) {
  const stages = hint.wrongIndex === undefined ? stagesOf(hint, grid) : [mistakeStage(hint, hint.wrongIndex, grid)];
  const card = h("div", { class: "hint-card" });

  /** @param {number} at */
  function show(at) {
    const { title, text, drawing, onward, entry } = stages[at];
    const hadFocus = card.contains(document.activeElement);
    const goOn = () => (entry ? enter(entry) : show(at + 1));
    const next = h("button", { id: entry ? "apply-hint" : "more-hint", class: "button primary", onclick: goOn }, onward);
    const back = h("button", { id: "less-hint", class: "button", "aria-label": t("hint.back"), onclick: () => show(at - 1) }, icon("previous"));
    const shut = h("button", { id: "close-hint", class: "button", "aria-label": t("hint.close"), onclick: close }, icon("close"));
    // The buttons come first, so that they stay put as the text changes length.
    fill(card, h("div", { class: "hint-buttons" }, at > 0 && back, next, shut), h("p", { class: "hint-steps" }, h("b", {}, title), " ", text));
    if (hadFocus) next.focus({ preventScroll: true });
    draw(drawing);
  }
  show(0);
  return card;
}

/**
 * @param {sudokuv1.Hint} hint
 * @param {number} index
 * @param {number[]} grid
 * @returns {Stage}
 */
function mistakeStage({ explanation }, index, grid) {
  return {
    title: t("hint.mistake"),
    text: inEnglish ? explanation : t("hint.wrong-entry", { digit: grid[index], place: place(index, 9) }),
    drawing: { ...NO_DRAWING, targets: [index] },
    onward: t("hint.erase"),
    entry: { index, digit: 0 },
  };
}

/**
 * @param {sudokuv1.Hint} hint
 * @param {number[]} grid
 * @returns {Stage[]}
 */
function stagesOf({ steps, lesson }, grid) {
  const [first] = steps;
  const changed = [...first.placements, ...first.removals].map(({ index }) => boxOf(index));
  const area = { ...NO_DRAWING, marked: range(81).filter((cell) => boxOf(cell) === changed[0]) };
  const hardest = steps.reduce((hardest, step) => (step.rating > hardest.rating ? step : hardest));
  const idea = inEnglish && hardest.technique === first.technique ? lesson : "";
  const stages = [
    { title: t("hint.where"), text: t("hint.look"), drawing: area, onward: t("hint.to-technique") },
    { title: `${techniqueName(first.technique)}.`, text: idea, drawing: area, onward: t("hint.to-step") },
  ];

  let candidates = candidatesOf(grid);
  const drawn = steps.map((step, at) => {
    const { indexes, placements, removals } = step;
    const drawing = { marked: indexes, targets: placements.map(({ index }) => index), candidates, removals, placements };
    // Each step starts from what the ones before it have left.
    candidates = candidates.map((digits, cell) => digits.filter((digit) => !removals.some((gone) => gone.index === cell && gone.digit === digit)));
    const isLast = at === steps.length - 1;
    const name = techniqueName(step.technique);
    return {
      title: steps.length > 1 ? t("hint.step", { number: at + 1, count: steps.length, name }) : `${name}.`,
      text: inEnglish ? step.explanation : conclusionOf(step),
      drawing,
      onward: t(isLast ? "hint.fill-in" : "hint.next-step"),
      entry: isLast ? placements[0] : undefined,
    };
  });
  return [...stages, ...drawn];
}

/** @param {sudokuv1.Step} step */
function conclusionOf({ placements: [placement], removals }) {
  if (!placement) return t("hint.removes", { count: removals.length });
  return t("hint.places", { digit: placement.digit, place: place(placement.index, 9) });
}
