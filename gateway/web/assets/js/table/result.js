// The card of a finished game.

import { pageUrl } from "../games.js";
import { h, range } from "../ui/dom.js";
import { t } from "../ui/lines.js";
import { actionButton } from "../ui/notices.js";
import { clock } from "../ui/words.js";
import { drawStanding } from "./daily.js";
import { aboutSeat, isAgainstPerson, isSeek } from "./match.js";
import { drawRivalry } from "./rivalry.js";
import { drawFigure } from "./scoreboard.js";
import { share, shareText } from "./share.js";

/** @import { Rules } from "./page.js" */

const CONFETTI = 24;

/**
 * @template {AnyGame} G
 * @param {Rules<G>} rules
 * @param {G} game
 * @param {{playAgain: () => Promise<unknown>, seek: () => Promise<unknown>, review: () => void}} actions
 */
export function drawResult(rules, game, { playAgain, seek, review }) {
  const { outcome, yourSeats, startTime, rematchId, ranked, rated, daily } = game.match;
  const played = Boolean(startTime);
  const won = yourSeats.includes(outcome?.winnerSeat ?? -1);
  const link = (/** @type {string} */ path, /** @type {string} */ label) =>
    h("a", { class: "button", href: pageUrl(path, { game: rules.kind }) }, label);
  // There is only one puzzle a day, so the first thing to do with it is to share it.
  const [first, other] = ["button primary wide", "button"];
  const shareButton =
    played && actionButton(t("result.share"), () => share(summarise(rules, game).shareText), { id: "share", class: daily ? first : other });
  const againButton =
    played &&
    yourSeats.length > 0 &&
    (!daily || Boolean(rules.retry)) &&
    actionButton(t(daily ? "result.retry" : "result.play-again"), playAgain, { id: "play-again", class: daily ? other : first });
  const againstPerson = played && isAgainstPerson(game);
  return [
    won && confetti(),
    h("h2", { id: "result-title", tabindex: -1 }, headline(rules, game)),
    h("p", {}, howItEnded(rules, game)),
    played && h("dl", { class: "figures" }, figures(rules, game).map(drawFigure)),
    daily ? drawStanding(rules.kind, game) : null,
    againstPerson && drawRivalry(rules.kind, game),
    rematchId && againstPerson ? h("p", { id: "rematch", role: "status" }, t("result.rematch-offered")) : null,
    daily ? shareButton : againButton,
    (isSeek(game) || (rated && againstPerson)) && actionButton(t(played ? "seek.another" : "seek.start"), seek, { id: "seek-again", class: played ? other : first }),
    h(
      "div",
      { class: "buttons" },
      played && h("button", { id: "open-review", class: "button", onclick: review }, t("review.title")),
      daily ? againButton : shareButton,
      ranked && link("/leaderboard", t("result.leaderboard")),
      daily ? link("/archive", t("archive.title")) : null,
    ),
    played && h("details", { class: "scoring" }, h("summary", {}, t("result.scoring")), t(`scoring.${rules.kind}`)),
  ];
}

/**
 * A finished game from the player's side, as the site around a frame is told of it.
 * @template {AnyGame} G
 * @param {Rules<G>} rules
 * @param {G} game
 */
export function summarise(rules, game) {
  const { id, match } = game;
  return { id, daily: match.daily, ...tally(game), shareText: shareText(rules.kind, game, figures(rules, game)) };
}

/**
 * @template {AnyGame} G
 * @param {Rules<G>} rules
 * @param {G} game
 */
function headline(rules, game) {
  const { outcome, seats, startTime } = game.match;
  if (isSeek(game)) return t("seek.over");
  if (outcome?.ending === "ENDING_CANCELLED") return t("result.cancelled");
  if (outcome?.ending === "ENDING_ABANDONED") return t(startTime ? "result.expired" : "invitation.expired");
  const winner = outcome?.winnerSeat;
  if (seats.length === 1) return t(winner === 0 ? "result.solved" : "result.unsolved");
  return winner === undefined ? t("result.draw") : aboutSeat("result.wins", game, winner, rules.sides);
}

/**
 * @template {AnyGame} G
 * @param {Rules<G>} rules
 * @param {G} game
 */
function howItEnded(rules, game) {
  const { outcome, seats, startTime } = game.match;
  if (isSeek(game)) return t("seek.only-here");
  const loser = seats.length === 2 && outcome?.winnerSeat === 0 ? 1 : 0;
  switch (outcome?.ending) {
    case "ENDING_RESIGNED":
      return aboutSeat("ending.resigned", game, loser, rules.sides);
    case "ENDING_TIMED_OUT":
      return aboutSeat("ending.timed-out", game, loser, rules.sides);
    case "ENDING_CANCELLED":
      return t("ending.cancelled");
    case "ENDING_ABANDONED":
      return t(startTime ? "ending.abandoned" : "ending.unanswered");
    default:
      return rules.ending(game);
  }
}

/** @param {AnyGame} game */
function tally({ match }) {
  const seat = match.yourSeats.length === 1 ? match.yourSeats[0] : (match.outcome?.winnerSeat ?? 0);
  const standing = match.outcome?.standings[seat];
  return {
    verdict: standing?.verdict ?? "VERDICT_UNSPECIFIED",
    score: standing?.score ?? 0,
    moveCount: standing?.moveCount ?? 0,
    seconds: Math.floor((Date.parse(match.endTime ?? "") - Date.parse(match.startTime ?? "")) / 1000),
    hintCount: match.seats[seat].hintCount,
  };
}

/**
 * @template {AnyGame} G
 * @param {Rules<G>} rules
 * @param {G} game
 * @returns {import("./scoreboard.js").Figure[]}
 */
function figures(rules, game) {
  const { score, moveCount, seconds, hintCount } = tally(game);
  return [
    [t("figure.score"), score],
    [rules.movesLabel, rules.moveCount?.(game) ?? moveCount],
    [t("figure.time"), clock(seconds)],
    [t("figure.hints"), hintCount],
  ];
}

function confetti() {
  const piece = (/** @type {number} */ index) =>
    h("i", { "--across": index / CONFETTI, "--hue": index * 67, "--lag": Math.random() });
  return h("div", { class: "confetti", "aria-hidden": true }, range(CONFETTI).map(piece));
}
