// "Play someone": a game that waits for whoever asks for the same settings. The server pairs only players who keep
// reading their game, which LiveGame does.

import { gamesPath } from "../net/api.js";
import { Refusal, send } from "../net/http.js";
import { asPlayer } from "../net/player.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/lines.js";
import { actionButton } from "../ui/notices.js";

const BOT_OFFER_MS = 5000;

/**
 * @param {() => Promise<unknown>} cancel
 * @param {() => Promise<unknown>} playBot
 */
export function drawSeek(cancel, playBot) {
  const offer = h("div", { class: "stack offer", role: "status" });
  const bot = actionButton(t("seek.take-bot"), playBot, { id: "take-bot", class: "button primary" });
  setTimeout(() => offer.append(h("p", {}, t("seek.nobody-yet")), bot), BOT_OFFER_MS);
  return [
    h("h2", {}, t("seek.start")),
    h("p", { class: "loading" }, t("seek.looking")),
    offer,
    actionButton(t("seek.stop"), cancel, { id: "stop-seeking" }),
  ];
}

/**
 * Gives up the wait, unless an opponent has come meanwhile: the expected version keeps that game from being resigned.
 * @param {Kind} kind
 * @param {AnyGame} game
 * @returns {Promise<boolean>} False if it was too late.
 */
export async function leaveSeek(kind, { id, version }) {
  const body = { expectedVersion: version };
  try {
    await asPlayer((token) => send("POST", `${gamesPath(kind, id)}:resign`, { token, body, keepalive: true }));
    return true;
  } catch (error) {
    if (error instanceof Refusal && error.status === 409) return false;
    throw error;
  }
}
