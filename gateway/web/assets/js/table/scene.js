// What happens once as a game's page passes from one phase to the next: the focus moves, and a frame's host is told.

import { facts } from "../facts.js";
import { tellHost } from "../net/host.js";
import { byId, reveal } from "../ui/dom.js";
import { summarise } from "./result.js";
import { learnRealm } from "./share.js";

// Time to see the last move land, before a phone scrolls down to the result.
const LAST_MOVE_MS = 1300;

let current = "";
let lastPlayed = "";

/**
 * @template {AnyGame} G
 * @param {import("./page.js").Rules<G>} rules
 * @param {import("./page.js").Board<G>} board
 * @param {G} game
 * @param {string} phase
 */
export function enterScene(rules, board, game, phase) {
  const scene = `${game.id} ${phase}`;
  if (scene === current) return;
  current = scene;

  if (game.id) learnRealm();
  if (phase === "playing") {
    lastPlayed = game.id;
    tellHost("begun", { detail: { id: game.id, daily: game.match.daily } });
  } else if (phase === "result" && lastPlayed === game.id) {
    lastPlayed = "";
    learnRealm().then(() => tellHost("finished", { detail: summarise(rules, game) }));
  }

  // A frame must not pull the page around it to itself while the reader is elsewhere.
  if (facts.framed && !document.hasFocus()) return;
  if (phase === "waiting") byId("invitation").focus();
  if (phase === "playing") {
    if (!byId("board").contains(document.activeElement)) board.focusTarget().focus({ preventScroll: true });
    reveal(byId("stage"));
  }
  if (phase === "result") {
    byId("result-title").focus({ preventScroll: true });
    reveal(byId("result"), LAST_MOVE_MS);
  }
}
