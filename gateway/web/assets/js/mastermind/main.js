// Mastermind's page.

import { Table } from "../table/page.js";
import { blankGame, seating } from "../table/setup.js";
import { count } from "../ui/words.js";
import { MastermindBoard } from "./board.js";
import { review } from "./review.js";

/** @import { Choices } from "../table/setup.js" */

/** @type {Record<string, {pegs: number, colors: number, maxGuesses: number, duplicates: boolean} | undefined>} */
const PRESETS = {
  easy: { pegs: 3, colors: 8, maxGuesses: 10, duplicates: true },
  medium: { pegs: 4, colors: 8, maxGuesses: 10, duplicates: true },
  hard: { pegs: 5, colors: 8, maxGuesses: 10, duplicates: true },
  classic: { pegs: 4, colors: 6, maxGuesses: 8, duplicates: true },
  bulls_and_cows: { pegs: 4, colors: 10, maxGuesses: 10, duplicates: false },
};

/** @param {Choices} choices */
function flexSettings({ field }) {
  const [pegs, colors, maxGuesses] = ["pegs", "colors", "guesses"].map((name) => Number(field(name)));
  return { pegs, colors, maxGuesses, duplicates: Boolean(field("duplicates")) };
}

/** @type {import("../table/page.js").Rules<mastermindv1.Game>} */
const rules = {
  kind: "mastermind",
  movesLabel: "Guesses",

  request(choices) {
    const preset = choices.field("preset");
    const settings = PRESETS[preset] ? { preset } : flexSettings(choices);
    return { ...settings, mode: choices.field("mode") || "MODE_SOLO", ...seating(choices) };
  },

  preview(choices) {
    const settings = PRESETS[choices.field("preset")] ?? flexSettings(choices);
    const unplayed = { guesses: [], secret: [], hints: [], awaitingSecret: false, score: 0 };
    return { ...blankGame(choices), ...settings, ...unplayed, mode: "MODE_SOLO", guessesLeft: settings.maxGuesses };
  },

  previewPrompt: () => "Choose a mode, then start.",

  prompt({ awaitingSecret, pegs, duplicates }) {
    return `${awaitingSecret ? "Set a secret" : "Guess the"} code of ${pegs} pegs${duplicates ? "" : ", all different"}.`;
  },

  figures({ id, guessesLeft, pegs, score, mode, match }) {
    const breaking = id && !(mode === "MODE_CODEMAKER" && match.yourSeats.includes(0));
    return [["Guesses left", guessesLeft], ["Code length", pegs], ["Score", breaking ? score : "–"]];
  },

  ending({ guesses, pegs }) {
    if (guesses.at(-1)?.exact !== pegs) return "The rows ran out. The code is at the top of the board.";
    return `The code was cracked in ${count(guesses.length, "guess", "guesses")}.`;
  },

  review,
};

new Table(rules, MastermindBoard).start();
