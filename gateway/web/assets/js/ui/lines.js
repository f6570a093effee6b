// The catalogue of all that a player reads. The server sends a page the lines whose keys its scripts quote, so write
// a key out in double quotes, or its fixed start in backticks.

import { facts } from "../facts.js";

/** @import { Child } from "./dom.js" */

export const language = document.documentElement.lang;

/** The server's own sentences are English, and are shown only to those who read it. */
export const inEnglish = language.split("-")[0] === "en";

const plurals = new Intl.PluralRules(language);
const numbers = new Intl.NumberFormat(language);

/** @param {string} key */
export function hasLine(key) {
  return Object.hasOwn(facts.lines, key);
}

/**
 * A line with its {placeholders} filled. The value called count chooses among plural forms.
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export function t(key, values = {}) {
  return phrase(key, values).join("");
}

/**
 * The same in pieces, for a line that has elements among its values.
 * @param {string} key
 * @param {Record<string, Child>} values
 * @returns {Child[]}
 */
export function phrase(key, values) {
  if (!hasLine(key)) throw new Error(`the page has no line called ${key}`);
  const line = facts.lines[key];
  const text = typeof line === "string" ? line : (line[plurals.select(Number(values.count))] ?? line.other);
  // Splitting on a group leaves the placeholders' names at the odd places.
  return text.split(/\{(\w+)\}/).map((piece, at) => {
    const value = at % 2 === 1 ? values[piece] : piece;
    return typeof value === "number" ? numbers.format(value) : value;
  });
}
