// The card of a game that waits for its second player.

import { gameUrl } from "../games.js";
import { knownPlayer } from "../net/guest.js";
import { h } from "../ui/dom.js";
import { actionButton, copy } from "../ui/notices.js";
import { seatName } from "./match.js";

/**
 * @param {Kind} kind
 * @param {AnyGame} game
 * @param {(verb: string) => Promise<unknown>} send
 */
export function drawInvitation(kind, game, send) {
  const { seats, inviteCode } = game.match;
  const waitingSeat = seats.findIndex((seat) => seat.waiting);

  if (seats[waitingSeat].playerId === knownPlayer()?.id) {
    const host = seats.find((seat) => !seat.waiting)?.displayName || "Somebody";
    const accept = actionButton("Accept", () => send("join"), { class: "button primary" });
    return [
      h("h2", {}, h("bdi", {}, host), " invites you"),
      h("div", { class: "buttons" }, accept, actionButton("Decline", () => send("decline"))),
    ];
  }

  const cancel = actionButton("Cancel game", () => send("resign"));
  if (!inviteCode) {
    return [
      h("h2", {}, "Invitation sent"),
      h("p", { class: "loading" }, `Waiting for ${seatName(game, waitingSeat)}…`),
      h("div", { class: "buttons" }, cancel),
    ];
  }

  // The code is in the fragment, which browsers do not send, so it stays out of logs.
  const link = `${location.origin}${gameUrl(kind, game.id)}#invite=${encodeURIComponent(inviteCode)}`;
  const field = h("input", { id: "invite-link", readonly: true, value: link, "aria-label": "Invite link" });
  field.addEventListener("focus", () => field.select());
  const copyLink = h("button", { class: "button primary", onclick: () => copy(link, "Link") }, "Copy link");
  return [
    h("h2", {}, "Invite a friend"),
    h("p", {}, "Send this link. The game begins as soon as they open it."),
    field,
    h("div", { class: "buttons" }, copyLink, cancel),
  ];
}
