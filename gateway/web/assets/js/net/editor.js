// The editor's token. It arrives in the address's fragment, which a browser does not send, and is kept for this tab only.

import { t } from "../ui/lines.js";
import { Refusal } from "./http.js";

const STORAGE_KEY = "parlor.editor";

let token = "";

/** Takes the token from the address, or else from the tab's storage, and says whether there is one. */
export function findEditorToken() {
  const given = new URLSearchParams(location.hash.slice(1)).get("token");
  if (given) {
    history.replaceState(null, "", location.pathname + location.search);
    keepEditorToken(given);
  }
  try {
    token ||= sessionStorage.getItem(STORAGE_KEY) ?? "";
  } catch {
    // Without storage, the token lasts as long as the page.
  }
  return Boolean(token);
}

/** @param {string} given */
export function keepEditorToken(given) {
  token = given;
  try {
    sessionStorage.setItem(STORAGE_KEY, given);
  } catch {
    // Without storage, the token lasts as long as the page.
  }
}

/**
 * Runs a call with the editor's token. If that is no longer good, the window gets an "editorrefused" event.
 * @template T
 * @param {(token: string) => Promise<T>} call
 */
export async function asEditor(call) {
  findEditorToken();
  const used = token;
  try {
    // A header cannot carry other characters, and fetch would report that as it does a lost network.
    if (!/^[!-~]+$/.test(used)) throw new Refusal(401, "TOKEN_INVALID", "");
    return await call(used);
  } catch (error) {
    if (!(error instanceof Refusal && (error.status === 401 || error.reason === "BACKEND_REQUIRED"))) throw error;
    if (used === token) dispatchEvent(new Event("editorrefused"));
    throw new Error(t("desk.refused"));
  }
}
