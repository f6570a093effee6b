// The card of a game that waits for its second player.

import { gameUrl } from "../games.js";
import { host } from "../net/host.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/lines.js";
import { actionButton, copy } from "../ui/notices.js";
import { timeUntil } from "../ui/words.js";
import { hostName, isInvited, seatName } from "./match.js";

/**
 * @param {Kind} kind
 * @param {AnyGame} game
 * @param {(verb: string) => Promise<unknown>} send
 */
export function drawInvitation(kind, game, send) {
  const { seats, inviteCode, rated, expireTime } = game.match;
  const terms = h("small", { id: "terms" }, rated && `${t("ratings.rated-game")}. `, expireTime && t("invitation.expires", { when: timeUntil(expireTime) }));
  const waitingSeat = seats.findIndex((seat) => seat.waiting);

  if (isInvited(game)) {
    const accept = actionButton(t("invitation.accept"), () => send("join"), { class: "button primary" });
    return [
      h("h2", {}, t("invitation.from", { name: hostName(game) })),
      terms,
      h("div", { class: "buttons" }, accept, actionButton(t("invitation.decline"), () => send("decline"))),
    ];
  }

  const cancel = actionButton(t("invitation.cancel"), () => send("resign"));
  if (!inviteCode) {
    return [
      h("h2", {}, t("invitation.sent")),
      h("p", { class: "loading" }, t("turn.waiting-for", { name: seatName(game, waitingSeat) })),
      terms,
      h("div", { class: "buttons" }, cancel),
    ];
  }

  const link = inviteLink(kind, game);
  const field = h("input", { id: "invite-link", readonly: true, value: link, "aria-label": t("invitation.link") });
  field.addEventListener("focus", () => field.select());
  const copyLink = h("button", { class: "button primary", onclick: () => copy(link) }, t("invitation.copy"));
  return [
    h("h2", {}, t("invitation.invite")),
    h("p", {}, t("invitation.send")),
    field,
    terms,
    h("div", { class: "buttons" }, copyLink, cancel),
  ];
}

/**
 * The code is in the fragment, which browsers do not send, so it stays out of logs. From a frame the link leads to
 * the site's page, where the friend has a token of the same realm, and embed.js passes the invitation in.
 * @param {Kind} kind
 * @param {AnyGame} game
 */
function inviteLink(kind, { id, match }) {
  const link = new URL(host ? host.shareUrl || host.pageUrl : gameUrl(kind, id), location.href);
  link.hash = String(new URLSearchParams(host ? { [`parlor-${kind}`]: id, "parlor-invite": match.inviteCode } : { invite: match.inviteCode }));
  return link.href;
}
