// Mastermind's page.

import { isBot } from "../table/match.js";
import { Table } from "../table/page.js";
import { blankGame, seating } from "../table/setup.js";
import { range } from "../ui/dom.js";
import { t } from "../ui/lines.js";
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
  movesLabel: t("mastermind.guesses"),
  // In a duel the result counts both sides' rows, as its sentence and the shared text do.
  moveCount: ({ guesses }) => guesses.length,

  request(choices) {
    const preset = choices.field("preset");
    const settings = PRESETS[preset] ? { preset } : flexSettings(choices);
    const mode = choices.opponent === "anyone" ? "MODE_DUEL" : choices.field("mode") || "MODE_SOLO";
    return { ...settings, mode, ...seating(choices) };
  },

  settingsOf: ({ pegs, colors, maxGuesses, duplicates, mode }) => ({ pegs, colors, maxGuesses, duplicates, mode }),

  preview(choices) {
    const settings = PRESETS[choices.field("preset")] ?? flexSettings(choices);
    const unplayed = { guesses: [], secret: [], hints: [], awaitingSecret: false, score: 0 };
    return { ...blankGame(choices), ...settings, ...unplayed, mode: "MODE_SOLO", guessesLeft: settings.maxGuesses };
  },

  // A bot that breaks the player's code makes all its guesses at once.
  unfold(before, after) {
    if (after.mode !== "MODE_CODEMAKER" || !isBot(after.match.seats[1]) || !before.id) return [];
    const match = { ...after.match, turnSeat: 1, outcome: undefined };
    return range(after.guesses.length)
      .slice(before.guesses.length)
      .map((made) => ({ ...after, state: "STATE_ACTIVE", match, guesses: after.guesses.slice(0, made), guessesLeft: after.maxGuesses - made }));
  },

  previewPrompt: () => t("mastermind.prompt.setup"),

  prompt({ awaitingSecret, pegs, duplicates }) {
    const task = t(awaitingSecret ? "mastermind.prompt.set" : "mastermind.prompt.guess", { count: pegs });
    return `${task} ${t(duplicates ? "mastermind.prompt.repeats" : "mastermind.prompt.different")}`;
  },

  figures({ id, guessesLeft, pegs, score, mode, match }) {
    const breaking = id && !(mode === "MODE_CODEMAKER" && match.yourSeats.includes(0));
    return [[t("mastermind.guesses-left"), guessesLeft], [t("mastermind.length"), pegs], [t("figure.score"), breaking ? score : "–"]];
  },

  ending({ guesses, pegs }) {
    if (guesses.at(-1)?.exact !== pegs) return t("mastermind.ending.out");
    return t("mastermind.ending.cracked", { count: guesses.length });
  },

  review,
};

new Table(rules, MastermindBoard).start();
