// How pegs and pins look and sound. A peg is a digit from 0, shown as itself or as a colour. A colour bears the letter
// of its key and no number, so a number on a peg always means the same peg.

import { recall, remember } from "../storage.js";
import { h, range } from "../ui/dom.js";
import { t } from "../ui/lines.js";

const COLOURS = ["blue", "red", "yellow", "green", "purple", "brown", "pink", "orange", "teal", "lime", "silver", "black"];
const COLOUR_KEYS = [..."brygpwiotlsk"];
const COLOUR_NUMBER_KEYS = [..."1234567890"];
const DIGIT_KEYS = [..."0123456789ab"];

export function showsDigits() {
  return recall("digits") === true;
}

export function switchStyle() {
  remember("digits", !showsDigits());
}

/**
 * @param {string} key
 * @returns {number} The digit, or -1.
 */
export function digitOfKey(key) {
  return showsDigits() ? DIGIT_KEYS.indexOf(key) : Math.max(COLOUR_KEYS.indexOf(key), COLOUR_NUMBER_KEYS.indexOf(key));
}

/** @param {number} digit */
export function pegName(digit) {
  return showsDigits() ? DIGIT_KEYS[digit].toUpperCase() : t(`mastermind.colour.${COLOURS[digit]}`);
}

/**
 * @param {number} digit
 * @param {number} [at] Its place in a code, by which animations are staggered.
 */
export function drawPeg(digit, at = 0) {
  const look = { class: "peg", "data-digit": digit, "data-colour": !showsDigits() && COLOURS[digit], "--at": at };
  return h("span", { ...look, role: "img", "aria-label": pegName(digit) }, (showsDigits() ? DIGIT_KEYS : COLOUR_KEYS)[digit].toUpperCase());
}

/** @param {mastermindv1.Guess} guess */
export function describeFeedback({ exact, partial }) {
  return t("mastermind.feedback", { exact, partial });
}

/**
 * How many of a guess's pins stand side by side. A long code's take two rows.
 * @param {number} pegs
 */
export function pinsAcross(pegs) {
  return pegs <= 5 ? pegs : Math.ceil(pegs / 2);
}

/**
 * @param {number} pegs
 * @param {mastermindv1.Guess} [guess] Without a pattern, it has yet to be judged.
 */
export function drawPins(pegs, guess) {
  const across = pinsAcross(pegs);
  if (!guess?.pattern) {
    return h("span", { class: "pins unjudged", "--across": across }, range(pegs).map(() => h("i", { class: "pin" })));
  }
  const spoken = { role: "img", "aria-label": describeFeedback(guess) };
  /** @type {Record<string, string>} */
  const kinds = { X: "pin exact", O: "pin partial", "-": "pin" };
  const pins = [...guess.pattern].map((mark, at) => h("i", { class: kinds[mark], "--at": at }, showsDigits() && mark));
  return h("span", { class: showsDigits() ? "pins lettered" : "pins", "--across": across, ...spoken }, pins);
}
