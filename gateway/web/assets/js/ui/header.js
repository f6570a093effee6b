// The header of every page: the theme, the player's name, and word of a lost connection.

import { knownPlayer } from "../net/guest.js";
import { onTrouble } from "../net/retry.js";
import { remember } from "../storage.js";
import { byId, fill, set } from "./dom.js";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

export function startHeader() {
  byId("theme").addEventListener("click", switchTheme);
  systemIsDark.addEventListener("change", showTheme);
  onTrouble((troubled) => (byId("offline").hidden = !troubled));
  addEventListener("guestchange", showName);
  showTheme();
  showName();
}

function isDark() {
  const { theme } = document.documentElement.dataset;
  return theme ? theme === "dark" : systemIsDark.matches;
}

function switchTheme() {
  const theme = isDark() ? "light" : "dark";
  // Switching back to the system's theme means following the system again.
  const chosen = (theme === "dark") === systemIsDark.matches ? null : theme;
  set(document.documentElement, { "data-theme": chosen });
  remember("theme", chosen);
  showTheme();
}

function showTheme() {
  set(byId("theme"), { "aria-pressed": isDark() });
}

function showName() {
  fill(byId("player-name"), knownPlayer()?.displayName || "Guest");
}
