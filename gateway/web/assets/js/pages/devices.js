// The part of the profile that takes a guest to another device: by a link code with its QR, or by a recovery key.

import { pageUrl } from "../games.js";
import { asGuest, becomeGuest, knownPlayer } from "../net/guest.js";
import { request } from "../net/http.js";
import { recall, remember } from "../storage.js";
import { byId, byIdAs, fill, h, reveal, svg } from "../ui/dom.js";
import { saveFile } from "../ui/files.js";
import { t } from "../ui/lines.js";
import { confirmFirst, copy, toast, whileBusy } from "../ui/notices.js";
import { explain, isolated, timeUntil } from "../ui/words.js";

// A link code has 10 letters and digits, and a recovery key 25. Anything typed is taken for the nearer one.
const LONGEST_CODE = 17;
// A reader of QR codes needs a light margin of this many squares.
const QUIET_ZONE = 4;

const typed = byIdAs("typed-pass", HTMLInputElement);
let codeExpiry = 0;

/** Resolves once the player has answered the link, if any, by which the page was opened. */
export async function startDevices() {
  byId("make-code").addEventListener("click", () => whileBusy(byId("make-code"), showCode));
  byId("make-key").addEventListener("click", () => whileBusy(byId("make-key"), showKey));
  byId("redeem").addEventListener("submit", (event) => {
    event.preventDefault();
    whileBusy(byId("use-pass"), () => redeem(typed.value));
  });
  addEventListener("hashchange", followLink);
  await followLink();
}

/** Takes away a code or a key, as when its guest is no longer this browser's. */
export function hidePass() {
  clearTimeout(codeExpiry);
  fill(byId("pass"));
}

async function followLink() {
  const code = new URLSearchParams(location.hash.slice(1)).get("link");
  if (!code) return;
  history.replaceState(null, "", location.pathname + location.search);
  await redeem(code);
}

async function showCode() {
  /** @type {playersv1.CreateLinkCodeResponse} */
  const { code, expireTime } = await asGuest((token) => request("POST", "/v1/players:createLinkCode", { token, body: {} }));
  // A browser does not send the fragment, so the code stays out of logs.
  const link = new URL(`${pageUrl("/profile")}#link=${code}`, location.href).href;
  const picture = drawQR(await request("POST", "/profile/qr", { body: { text: link } }));
  showPass(picture, h("code", { id: "link-code" }, code), h("p", {}, t("devices.code-note", { when: timeUntil(expireTime) })));
  codeExpiry = setTimeout(() => showPass(h("p", {}, t("devices.code-expired"))), Date.parse(expireTime) - Date.now());
}

async function showKey() {
  if (recall("has-key") && !(await confirmFirst(t("devices.replace-key-question"), t("devices.make-key")))) return;
  /** @type {playersv1.CreateRecoveryKeyResponse} */
  const { key } = await asGuest((token) => request("POST", "/v1/players:createRecoveryKey", { token, body: {} }));
  remember("has-key", true);
  const address = new URL(pageUrl("/profile"), location.href).href;
  const save = () => saveFile("recovery-key.txt", new Blob([`${t("devices.key-file", { address })}\n\n${key}\n`]));
  showPass(
    h("code", { id: "recovery-key" }, key),
    h("p", {}, t("devices.key-note")),
    h(
      "div",
      { class: "buttons" },
      h("button", { class: "button", onclick: () => copy(key) }, t("devices.copy")),
      h("button", { id: "save-key", class: "button", onclick: save }, t("devices.save")),
    ),
  );
}

/** @param {...Element} parts */
function showPass(...parts) {
  hidePass();
  reveal(fill(byId("pass"), parts));
}

/** @param {boolean[][]} rows */
function drawQR(rows) {
  const squares = rows.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  const side = rows.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`;
  return svg("svg", { id: "qr", class: "qr", viewBox, role: "img", "aria-label": t("devices.qr") }, svg("path", { d: squares.join("") }));
}

/** @param {string} pass A link code or a recovery key. */
async function redeem(pass) {
  const complaint = fill(byId("redeem-error"));
  // Anybody can send a link with their own code in it, so a browser's guest is never replaced unasked.
  const present = knownPlayer();
  if (present && !(await confirmFirst(t("devices.switch-question", { name: isolated(present.displayName) }), t("devices.switch")))) return;
  const isKey = pass.replace(/[\s-]/g, "").length > LONGEST_CODE;
  const [verb, body] = isKey ? ["redeemRecoveryKey", { key: pass }] : ["redeemLinkCode", { code: pass }];
  try {
    const { player } = becomeGuest(await request("POST", `/v1/players:${verb}`, { body }));
    // The other device may have made a key, which a new one here would end.
    remember("has-key", true);
    typed.value = "";
    hidePass();
    toast(t("devices.linked", { name: isolated(player.displayName) }));
  } catch (error) {
    reveal(fill(complaint, explain(error)));
  }
}
