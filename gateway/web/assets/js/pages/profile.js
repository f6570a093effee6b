// The player's name and data.

import { read } from "../net/api.js";
import { currentGuest, forgetGuest, renameGuest } from "../net/guest.js";
import { byId, byIdAs, h } from "../ui/dom.js";
import { startHeader } from "../ui/header.js";
import { t } from "../ui/lines.js";
import { confirmFirst, toast, toastError, whileBusy } from "../ui/notices.js";

const name = byIdAs("name", HTMLInputElement);

startHeader();
showName().catch(toastError);
byId("rename").addEventListener("submit", (event) => {
  event.preventDefault();
  whileBusy(byId("save-name"), () => renameGuest(name.value.trim()).then(() => toast(t("profile.saved"))));
});
byId("export").addEventListener("click", () => whileBusy(byId("export"), download));
byId("forget").addEventListener("click", () => whileBusy(byId("forget"), forget));

async function showName() {
  const { player } = await currentGuest();
  name.value ||= player.displayName;
}

// A long export comes in parts, whose lists join end to end.
async function download() {
  /** @type {Record<string, unknown>} */
  const whole = {};
  let pageToken = "";
  do {
    /** @type {playersv1.ExportPlayerResponse} */
    const { nextPageToken, ...part } = await read("/v1/players/me:export", { pageToken });
    for (const [key, value] of Object.entries(part)) {
      const earlier = whole[key];
      whole[key] = Array.isArray(earlier) ? earlier.concat(value) : value;
    }
    pageToken = nextPageToken;
  } while (pageToken);
  const file = new Blob([JSON.stringify(whole, null, 2)], { type: "application/json" });
  h("a", { href: URL.createObjectURL(file), download: "parlor.json" }).click();
}

async function forget() {
  if (!(await confirmFirst(t("profile.delete-question"), t("profile.delete-all")))) return;
  await forgetGuest();
  name.value = "";
  await showName();
  toast(t("profile.deleted"));
}
