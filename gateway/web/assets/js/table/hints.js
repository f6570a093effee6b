// Hints. The server gives a position's hint again for nothing, and says in the game whether it holds one.

/**
 * @template {AnyGame} G
 * @param {import("./page.js").Rules<G>} rules
 * @param {import("./live.js").LiveGame<G>} live
 * @returns {Promise<any>} Undefined if the player has moved on before the hint came.
 */
export async function takeHint({ position }, live) {
  const reply = await live.send("hint");
  return reply && position?.(reply.game) === position?.(live.view) ? reply.hint : undefined;
}
