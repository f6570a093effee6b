// Steps through a finished game beside the engine's opinion of it.

import { gamesPath, read } from "../net/api.js";
import { fill, h, icon, set } from "../ui/dom.js";
import { t } from "../ui/lines.js";
import { actionButton } from "../ui/notices.js";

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
 * @property {object} [playOn] The request for a new game that starts from this board.
 */

/**
 * @template G
 * @typedef {object} Review
 * @property {string} summary
 * @property {Step<G>[]} steps
 * @property {{element: Element, point: (step: number) => void}} [chart] Its parts with data-step lead to that step.
 */

/**
 * @template G
 * @param {Review<G>} review
 * @param {(step: Step<G>) => void} show
 * @param {(request: object) => Promise<unknown>} begin
 */
export function drawReview({ summary, steps, chart }, show, begin) {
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
  const list = h("div", { class: "review-steps", role: "group", "aria-label": t("figure.moves"), tabindex: 0 }, rows);
  const playOn = actionButton(t("review.play-on"), () => begin(steps[current].playOn ?? {}), { id: "play-on" });
  chart?.element.addEventListener("click", ({ target }) => {
    const step = target instanceof Element && target.closest("[data-step]")?.getAttribute("data-step");
    if (step) goTo(Number(step));
  });

  /** @param {number} index */
  function goTo(index) {
    current = Math.min(Math.max(index, 0), steps.length - 1);
    const step = steps[current];
    fill(position, t("review.position", { number: current + 1, count: steps.length }));
    fill(comment, h("b", {}, `${step.title}. `), step.comment);
    rows.forEach((row, other) => set(row, { "aria-current": other === current }));
    list.scrollTop = rows[current].offsetTop - list.clientHeight / 2;
    playOn.hidden = !step.playOn;
    chart?.point(current);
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
    h("button", { id: `review-${name}`, class: "button", "aria-label": t(`review.go.${name}`), onclick: keys[key] }, icon(name));
  const controls = [arrow("first", "Home"), arrow("previous", "ArrowLeft"), position];
  controls.push(arrow("next", "ArrowRight"), arrow("last", "End"));

  goTo(0);
  const summaryLine = h("p", { id: "review-summary" }, summary);
  return h("div", { class: "stack", onkeydown }, h("div", { class: "stepper" }, controls), chart?.element, comment, playOn, list, summaryLine);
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
