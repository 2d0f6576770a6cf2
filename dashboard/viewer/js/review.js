// The review in the Analysis panel: what was missed, with its line, and what the turn on the board threatens.

import { el, plural } from "./dom.js";
import { drawWords, showLine, startPuzzle } from "./puzzles.js";
import { icon } from "./symbols.js";
import { stepButton, topic } from "./widgets.js";

export const ADVICE_SIGNS = {
  missed_win: "prize",
  missed_prizes: "target",
  lucky_win: "coin",
  exposed: "attack",
  held: "card",
  lacked: "look",
};
const ADVICE_TITLES = {
  missed_win: "Missed win",
  missed_prizes: "Prizes left on the table",
  lucky_win: "A win with luck",
  exposed: "Winning Prizes exposed",
};

/** The advice that may be shown yet. It rests on a player's hand, so their opponent's view has none of it. */
export function knownAdvice(replay) {
  const { view } = replay.state;
  const advice = replay.data.review?.advice ?? [];
  return advice.filter(({ seat, known_from }) => (view === null || view === seat) && replay.knows(known_from));
}

const isMajor = ({ kind }) => kind in ADVICE_TITLES;

export function drawReview(replay, host) {
  const { review, reviewing } = replay.data;
  if (!review) return reviewing && topic("Review", drawWaiting(reviewing, host));
  const isWin = ({ kind }) => kind === "missed_win";
  const major = knownAdvice(replay)
    .filter(isMajor)
    .sort((one, other) => isWin(other) - isWin(one));
  const nothing = replay.state.hideAhead ? "Nothing so far." : "No missed win or Prize card was found.";
  const hasLimits = review.limits.length > 0 && !replay.state.hideAhead;
  return topic(
    "Review",
    major.length ? major.map((advice) => drawAdvice(replay, advice)) : el("p.quiet", {}, nothing),
    major.some(({ kind }) => kind === "missed_prizes") && el("p.quiet", {}, "Passing up a Prize can be right."),
    hasLimits &&
      folded(
        "What could not be judged",
        review.limits.map(({ text }) => el("p.quiet", {}, text)),
      ),
  );
}

function drawWaiting({ working, problem }, host) {
  if (working) return el("p.quiet.working", { role: "status" }, "Looking for missed wins and threats…");
  const ask = () => host.send({ action: "review" });
  return [
    problem && el("p", {}, `This match could not be reviewed. ${problem}`),
    host.send && el("button.button", { onclick: ask }, problem ? "Try again" : "Review this match"),
  ];
}

function drawAdvice(replay, advice) {
  const { kind, step, seat, text, line, puzzle } = advice;
  const button = (name, onclick) => el("button.button", { onclick }, name);
  return el(
    "div.advice",
    { "data-kind": kind, "data-side": replay.side(seat) },
    stepButton(replay, step, ADVICE_SIGNS[kind], seat, el("b", {}, ADVICE_TITLES[kind]), text),
    line && [
      folded("The line", drawWords(advice)),
      el(
        "div.buttons",
        {},
        button("Show it on the board", () => showLine(replay, advice)),
        puzzle && replay.player && button("Find it yourself", () => startPuzzle(replay, advice)),
      ),
    ],
  );
}

const folded = (summary, ...body) => el("details.folded", {}, el("summary", {}, summary), body);

/** Turns with no Energy, Supporter or attack. Those in which the player had none are folded away. */
export function drawUnplayed(replay) {
  const rows = (wanted) =>
    knownAdvice(replay)
      .filter(({ kind }) => kind === wanted)
      .map(({ step, seat, kind, text }) => stepButton(replay, step, ADVICE_SIGNS[kind], seat, text));
  const [held, lacked] = [rows("held"), rows("lacked")];
  if (!held.length && !lacked.length) return null;
  return topic(
    "Held and not played",
    el("p.quiet", {}, held.length ? "These are facts, and may well have been the right play." : "Nothing."),
    held,
    lacked.length > 0 && folded(`Did not have it: ${plural(lacked.length, "turn")}`, lacked),
  );
}

export function outlookNow(replay) {
  const { step } = replay.now;
  return replay.data.review?.outlooks.find((each) => each.step <= step && step <= each.last_step);
}

export function drawOutlook(replay) {
  const outlook = outlookNow(replay);
  if (!outlook) return null;
  const { turn, seat, threats, ways, doubt } = outlook;
  const fact = (sign, owner, text, wins) =>
    el("p.outlook", { "data-side": replay.side(owner), flags: { wins } }, icon(sign), el("span", {}, text));
  return topic(
    `As turn ${turn} began`,
    threats.length
      ? threats.map(({ text, wins }) => fact("attack", seat, text, wins))
      : el("p.quiet", {}, `No sure Knock Out was found on ${replay.data.players[seat]}'s board.`),
    [replay.me, 1 - replay.me].map((owner) => ways[owner] && fact("prize", owner, ways[owner])),
    doubt && el("p.quiet", {}, doubt),
  );
}
