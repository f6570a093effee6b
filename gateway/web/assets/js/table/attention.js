// Tells a player who is looking elsewhere that another person has moved: by the tab's title, and by a sound if wanted.

import { recall, remember } from "../storage.js";
import { byId, set } from "../ui/dom.js";
import { t } from "../ui/lines.js";
import { isAgainstPerson, isMyTurn, isOver } from "./match.js";

const plainTitle = document.title;

/** @type {AudioContext | undefined} */
let speaker;
/** The game in which the player was last seen waiting. */
let waitingIn = "";

export function startAttention() {
  byId("sound").addEventListener("click", () => {
    remember("sound", !recall("sound"));
    set(byId("sound"), { "aria-pressed": recall("sound") });
    chime();
  });
}

/** @param {AnyGame} game */
export function drawAttention(game) {
  const live = Boolean(game.id) && isAgainstPerson(game) && !isOver(game);
  const myTurn = live && isMyTurn(game);
  set(byId("sound"), { hidden: !live, "aria-pressed": Boolean(recall("sound")) });
  document.title = myTurn ? `● ${t("turn.yours")} · ${plainTitle}` : plainTitle;
  if (myTurn && waitingIn === game.id) chime();
  waitingIn = live && !myTurn ? game.id : "";
}

// A browser lets a page make no sound before the player has used it.
function chime() {
  if (!recall("sound") || !navigator.userActivation.hasBeenActive) return;
  speaker ??= new AudioContext();
  const now = speaker.currentTime;
  const tone = new OscillatorNode(speaker, { frequency: 660 });
  const loudness = new GainNode(speaker);
  tone.frequency.setValueAtTime(880, now + 0.12);
  loudness.gain.setValueAtTime(0.2, now).exponentialRampToValueAtTime(0.001, now + 0.5);
  tone.connect(loudness).connect(speaker.destination);
  tone.start();
  tone.stop(now + 0.5);
}
