// What surrounds every page: the theme, the language, the player's name, and word of a lost connection. In a frame,
// the site's page has the first three, and is told the frame's size instead.

import { facts } from "../facts.js";
import { dailyUrl, pageUrl } from "../games.js";
import { knownPlayer } from "../net/guest.js";
import { tellHost } from "../net/host.js";
import { onTrouble } from "../net/retry.js";
import { remember } from "../storage.js";
import { byId, byIdAs, fill, h, set } from "./dom.js";
import { t } from "./lines.js";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

export function startHeader() {
  onTrouble((troubled) => (byId("offline").hidden = !troubled));
  if (facts.framed) return startFrame();
  byId("theme").addEventListener("click", switchTheme);
  byId("language").addEventListener("input", switchLanguage);
  systemIsDark.addEventListener("change", showTheme);
  showTheme();
  if (facts.atDesk) return;
  addEventListener("guestchange", showName);
  showName();
}

function startFrame() {
  let told = 0;
  const tellSize = () => {
    const height = Math.ceil(document.body.getBoundingClientRect().height);
    if (height !== told) tellHost("size", { height, title: document.title });
    told = height;
  };
  new ResizeObserver(tellSize).observe(document.body);
  // A browser does not run that observer for a frame out of sight, and the site's page would jump as it came in.
  setInterval(tellSize, 500);
  tellSize();
  tellHost("ready");

  const game = facts.game || new URLSearchParams(location.search).get("game");
  if (!game || facts.atDesk || !facts.games.includes(game)) return;
  document.getElementById("game-tabs")?.toggleAttribute("hidden", true);
  fill(
    byId("game-links"),
    h("a", { href: dailyUrl(game) }, t("daily.today")),
    h("a", { href: pageUrl("/archive", { game }) }, t("archive.title")),
    h("a", { href: pageUrl("/leaderboard", { game }) }, t("result.leaderboard")),
  );
}

function switchLanguage() {
  const address = new URL(location.href);
  address.searchParams.set("lang", byIdAs("language", HTMLSelectElement).value);
  location.replace(address);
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
  fill(byId("player-name"), knownPlayer()?.displayName || t("seat.guest"));
}
