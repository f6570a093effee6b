// The names and addresses of games, for the pages that list them.

import { facts } from "./facts.js";
import { hasLine, t } from "./ui/lines.js";

export const FIRST_RATING = 1500;

/** @param {Kind} kind */
export function gameTitle(kind) {
  return t(`title.${kind}`);
}

/** @param {matchv1.GameKind} name */
export function kindOf(name) {
  return name.replace("GAME_KIND_", "").toLowerCase();
}

/**
 * Whether a streak, a record or a result is of a game that this site offers.
 * @param {{kind: matchv1.GameKind}} item
 */
export function isOffered({ kind }) {
  return facts.games.includes(kindOf(kind));
}

/**
 * The API's name for a game, such as GAME_KIND_MEMORY.
 * @param {string} kind
 */
export function gameKind(kind) {
  return kind && `GAME_KIND_${kind.toUpperCase()}`;
}

/**
 * @param {string} path
 * @param {Record<string, string>} [query]
 */
export function pageUrl(path, query) {
  return `${facts.root}${path}${query ? `?${new URLSearchParams(query)}` : ""}`;
}

/**
 * @param {Kind} kind
 * @param {string} id
 */
export function gameUrl(kind, id) {
  return pageUrl(`/play/${kind}`, { game: id });
}

/**
 * @param {Kind} kind
 * @param {string} [day]
 */
export function dailyUrl(kind, day = "today") {
  return pageUrl(`/play/${kind}`, { daily: day });
}

/**
 * The API's name for some settings, word by word in the player's language: "7x6 duel" is "7 × 6 Duel".
 * @param {string} mode
 */
export function modeName(mode) {
  const translate = (/** @type {string} */ word) => (hasLine(`mode.${word}`) ? t(`mode.${word}`) : word);
  return mode.split(/ |(?<=\d)-/).map(translate).join(" ").replace(/(\d)x(?=\d)/g, "$1\u00a0×\u00a0");
}

/** @param {matchv1.Level} level */
export function botName(level) {
  return t(`bot.${level}`);
}

/**
 * A rating that is still unsure bears a question mark.
 * @param {playersv1.Rating} rating
 */
export function ratingText({ rating, provisional }) {
  return `${rating}${provisional ? "?" : ""}`;
}
