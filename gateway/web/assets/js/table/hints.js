// Hints. The last one is kept with its position, so that asking again, or loading the page again, costs nothing.

import { note, notesOn } from "../storage.js";

/**
 * @template {AnyGame} G
 * @param {import("./page.js").Rules<G>} rules
 * @param {G} game
 * @returns {any} The hint already given for the position, if any.
 */
export function keptHint({ position }, game) {
  const { hint, hintedPosition } = notesOn(game.id);
  return position && hintedPosition === position(game) ? hint : undefined;
}

/**
 * @template {AnyGame} G
 * @param {import("./page.js").Rules<G>} rules
 * @param {import("./live.js").LiveGame<G>} live
 * @returns {Promise<any>} Undefined if the game has moved on before the hint came.
 */
export async function takeHint(rules, live) {
  const kept = keptHint(rules, live.view);
  if (kept) return kept;
  const reply = await live.send("hint");
  if (!reply || !rules.position) return reply?.hint;
  note(reply.game.id, { hint: reply.hint, hintedPosition: rules.position(reply.game) });
  return keptHint(rules, live.view);
}
