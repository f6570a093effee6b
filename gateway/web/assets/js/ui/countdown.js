// The time until the next puzzles, which come at midnight in the realm's time zone and not in the browser's.

import { read } from "../net/api.js";
import { fill, h } from "./dom.js";
import { timeUntil } from "./words.js";

const TICK_MS = 20_000;

/**
 * A text that keeps itself up to date for as long as it is in the page.
 * @param {playersv1.GetTodayResponse} today
 * @param {(when: string) => string} describe
 * @param {() => void} onNewDay
 */
export function drawCountdown({ day, nextDayTime }, describe, onNewDay) {
  const element = h("time", { datetime: nextDayTime, "aria-live": "off" }, describe(timeUntil(nextDayTime)));
  const tick = async () => {
    if (!element.isConnected) return;
    fill(element, describe(timeUntil(nextDayTime)));
    // The browser's clock may run ahead, so the server says whether the day has turned.
    const latest = Date.now() >= Date.parse(nextDayTime) && (await read("/v1/today").catch(() => null));
    if (latest && latest.day !== day) onNewDay();
    else setTimeout(tick, TICK_MS);
  };
  setTimeout(tick, TICK_MS);
  return element;
}
