// A finished game in a few lines, with a link.

import { dailyUrl, gameTitle, pageUrl } from "../games.js";
import { read } from "../net/api.js";
import { host } from "../net/host.js";
import { t } from "../ui/lines.js";
import { copy } from "../ui/notices.js";

/** @type {playersv1.Realm | undefined} */
let realm;
/** @type {Promise<unknown> | undefined} */
let learning;

/**
 * Fetches the name and the link of a site's realm. It is done ahead, because a browser lets a page share only
 * straight after a click. A text can do without them, so this never fails.
 */
export async function learnRealm() {
  if (!host?.hasTokenSource) return;
  await (learning ??= read("/v1/realm").then((reply) => (realm = reply.realm), () => (learning = undefined)));
}

/**
 * @param {Kind} kind
 * @param {AnyGame} game
 * @param {import("./scoreboard.js").Figure[]} figures
 */
export function shareText(kind, { match }, figures) {
  const original = match.outcome?.shareText ?? "";
  const path = match.daily ? dailyUrl(kind, match.daily) : pageUrl(`/play/${kind}`);
  const link = host ? host.shareUrl || realm?.link || host.pageUrl : location.origin + path;

  // The server's words are English, so only its pictures are kept: the lines without a letter or a digit.
  // The figures are those of the result's card.
  const pictures = original.split("\n").filter((line) => !/[\p{L}\p{N}]/u.test(line));
  const heading = [host ? realm?.displayName : t("site.name"), gameTitle(kind), match.daily].filter(Boolean).join(" ");
  return [heading, figures.map((figure) => figure.join(" ")).join(" · "), ...pictures, link].join("\n");
}

/**
 * Opens a phone's sheet for sharing, and elsewhere copies the text.
 * @param {string} text
 */
export async function share(text) {
  if (!navigator.share || !matchMedia("(pointer: coarse)").matches) return copy(text);
  // Closing the sheet is reported as an error too.
  return navigator.share({ text }).catch((error) => (error.name === "AbortError" ? undefined : copy(text)));
}
