// Who plays: the reader whom the site around a frame vouches for, or else this browser's guest. At the desk it is
// the editor.

import { facts } from "../facts.js";
import { t } from "../ui/lines.js";
import { asEditor } from "./editor.js";
import { asGuest, knownPlayer } from "./guest.js";
import { askHost, host } from "./host.js";
import { Refusal } from "./http.js";
import { learnScopes } from "./scopes.js";

/** Whether there can be games to find, without making a guest to look for them. */
export function mayHavePlayed() {
  return Boolean(host?.hasTokenSource || knownPlayer());
}

/**
 * Runs a call with the player's token, and once more with a new one if that is refused.
 * @template T
 * @param {(token: string) => Promise<T>} call
 */
export async function asPlayer(call) {
  const token = host?.hasTokenSource ? await readersToken("") : "";
  if (!token) return facts.atDesk ? asEditor(call) : asGuest(call);
  try {
    return await call(token);
  } catch (error) {
    if (!(error instanceof Refusal && error.status === 401)) throw error;
    return call(await readersToken(token));
  }
}

/**
 * @param {string} refused A token not to be given again.
 * @returns {Promise<string>} Empty for a visitor who has not been signed in since the site's page was opened.
 */
async function readersToken(refused) {
  const token = await askHost("token", { refused });
  if (token === null) throw new Error(t("error.no-token"));
  learnScopes(token);
  return token;
}
