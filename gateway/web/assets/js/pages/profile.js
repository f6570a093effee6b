// The player's name, devices and data.

import { read } from "../net/api.js";
import { currentGuest, forgetGuest, knownPlayer, refreshGuest, renameGuest } from "../net/guest.js";
import { byId, byIdAs } from "../ui/dom.js";
import { saveFile } from "../ui/files.js";
import { startHeader } from "../ui/header.js";
import { t } from "../ui/lines.js";
import { confirmFirst, toast, toastError, whileBusy } from "../ui/notices.js";
import { hidePass, startDevices } from "./devices.js";

const name = byIdAs("name", HTMLInputElement);

startHeader();
addEventListener("guestchange", showName);
startDevices().then(refreshGuest).then(showName).catch(toastError);
byId("rename").addEventListener("submit", (event) => {
  event.preventDefault();
  whileBusy(byId("save-name"), () => renameGuest(name.value.trim()).then(() => toast(t("profile.saved"))));
});
byId("export").addEventListener("click", () => whileBusy(byId("export"), download));
byId("forget").addEventListener("click", () => whileBusy(byId("forget"), forget));

function showName() {
  if (document.activeElement !== name || !name.value) name.value = knownPlayer()?.displayName ?? "";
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
  saveFile("parlor.json", new Blob([JSON.stringify(whole, null, 2)], { type: "application/json" }));
}

async function forget() {
  if (!(await confirmFirst(t("profile.delete-question"), t("profile.delete-all")))) return;
  await forgetGuest();
  hidePass();
  await currentGuest();
  toast(t("profile.deleted"));
}
