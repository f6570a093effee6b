// Steps through a finished game beside the engine's opinion of it.

import { gamesPath, read } from "../net/api.js";
import { fill, h, icon, set } from "../ui/dom.js";

/** @typedef {"good" | "fair" | "bad" | "plain"} Tone */

/**
 * @template G
 * @typedef {object} Step
 * @property {string} title The move, in a few words.
 * @property {string} grade
 * @property {Tone} tone
 * @property {import("../ui/dom.js").Child[]} comment
 * @property {G} game The board to show.
 * @property {number[]} marked What the board should point at; each game has its own numbering.
 */

/**
 * @template G
 * @typedef {object} Review
 * @property {string} summary
 * @property {Step<G>[]} steps
 */

/**
 * @template G
 * @param {Review<G>} review
 * @param {(step: Step<G>) => void} show
 */
export function drawReview({ summary, steps }, show) {
  if (steps.length === 0) return h("p", {}, summary);

  let current = 0;
  const position = h("span", { id: "review-position" });
  const comment = h("div", { id: "review-comment", "aria-live": "polite" });
  const rows = steps.map((step, index) =>
    h(
      "button",
      { class: "review-step", tabindex: -1, onclick: () => goTo(index) },
      h("span", {}, step.title),
      h("span", { class: `badge ${step.tone}` }, step.grade),
    ),
  );
  const list = h("div", { class: "review-steps", role: "group", "aria-label": "Moves", tabindex: 0 }, rows);

  /** @param {number} index */
  function goTo(index) {
    current = Math.min(Math.max(index, 0), steps.length - 1);
    const step = steps[current];
    fill(position, `${current + 1} of ${steps.length}`);
    fill(comment, h("b", {}, `${step.title}. `), step.comment);
    rows.forEach((row, other) => set(row, { "aria-current": other === current }));
    list.scrollTop = rows[current].offsetTop - list.clientHeight / 2;
    show(step);
  }

  /** @type {Record<string, (() => void) | undefined>} */
  const keys = {
    Home: () => goTo(0),
    ArrowLeft: () => goTo(current - 1),
    ArrowRight: () => goTo(current + 1),
    End: () => goTo(steps.length - 1),
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (!keys[event.key] || event.altKey || event.metaKey) return;
    event.preventDefault();
    keys[event.key]?.();
  };
  const arrow = (/** @type {string} */ name, /** @type {string} */ key) =>
    h("button", { id: `review-${name}`, class: "button", "aria-label": `${name} move`, onclick: keys[key] }, icon(name));
  const controls = [arrow("first", "Home"), arrow("previous", "ArrowLeft"), position];
  controls.push(arrow("next", "ArrowRight"), arrow("last", "End"));

  goTo(0);
  const summaryLine = h("p", { id: "review-summary" }, summary);
  return h("div", { class: "stack", onkeydown }, h("div", { class: "stepper" }, controls), comment, list, summaryLine);
}

/**
 * Fetches a finished game's grades, or its moves.
 * @param {Kind} kind
 * @param {AnyGame} game
 * @param {"review" | "export"} verb
 */
export function lookBack(kind, game, verb) {
  return read(`${gamesPath(kind, game.id)}:${verb}`);
}
