// Puzzles, in the Practice panel: a turn that missed a win or a Prize card is played again on the board, and checked.

import { el, plural } from "./dom.js";
import { icon } from "./symbols.js";
import { closeVariation, showVariation } from "./variation.js";
import { topic } from "./widgets.js";

const PUZZLES_LISTED_MAX = 30;

const lineOf = (replay, advice) => replay.data.review.variations.find(({ id }) => id === advice.line);
const puzzlesOf = (replay) => replay.data.review?.advice.filter(({ puzzle }) => puzzle) ?? [];
const goalInWords = ({ wins, prizes }) => (wins ? "Win" : `Take ${plural(prizes, "Prize card")}`);
const puzzleButton = (text, onclick, primary) => el("button.button", { flags: { primary }, onclick }, text);

export const showLine = (replay, advice) => showVariation(replay, lineOf(replay, advice));

export function startPuzzle(replay, { step, puzzle }) {
  replay.set({ tab: "practice" });
  return replay.player.start({ step, name: `${goalInWords(puzzle.goal)} in this turn`, ...puzzle });
}

export const drawWords = ({ words, branches }) => [
  el(
    "ol.line-words",
    {},
    words.map((sentence) => el("li", {}, sentence)),
  ),
  branches && el("p.quiet", {}, "Chance or the opponent has a say, so this is one way in which it can go."),
];

/** The puzzle that is on the table, to be solved or with its answer. */
export function openPuzzle(replay) {
  const line = replay.player && replay.state.variation?.line;
  const isOpen = (advice) =>
    advice.line === line.id || (line.attempt?.goal && line.attempt.position === advice.puzzle.position);
  return line && puzzlesOf(replay).find(isOpen);
}

/** Start the puzzle that the address names, once the review has come, and store each puzzle that gets solved. */
export function watchPuzzles(replay, host) {
  const address = new URL(location.href);
  let [linked, unsolved] = [replay.player && address.searchParams.get("puzzle"), null];
  let hasAsked = false;
  replay.onChange(() => {
    const wantsList = !!replay.player && replay.state.tab === "practice" && !replay.data.puzzles;
    // Not at once, since a viewer that is still being mounted cannot send.
    if (wantsList && !hasAsked) queueMicrotask(() => host.send({ action: "list_puzzles" }));
    hasAsked = wantsList;
    if (linked && replay.data.review) {
      const advice = puzzlesOf(replay).find(({ turn }) => `${turn}` === linked);
      linked = null;
      address.searchParams.delete("puzzle");
      history.replaceState(history.state, "", address);
      if (advice) queueMicrotask(() => startPuzzle(replay, advice));
    }
    const [advice, line] = [openPuzzle(replay), replay.player?.variation?.line];
    // A solved line that a reload brings back is no new solving, since the user may have taken the mark back.
    const isSolvedNow = advice && line?.solved && unsolved === advice.turn;
    unsolved = advice && line && !line.solved ? advice.turn : null;
    if (isSolvedNow) queueMicrotask(() => host.store?.({ action: "mark_puzzle", turn: advice.turn, solved: true }));
  });
}

export function drawOpenPuzzle(replay, host, advice) {
  const { turn, puzzle } = advice;
  const [attempt, { id, puzzles, solvedTurns = [] }] = [replay.player.variation?.line, replay.data];
  const next = puzzles?.all.find((each) => !each.solved && (each.match !== id || each.turn !== turn));
  const verdict = { true: "Solved!", false: "That line falls short." }[attempt?.solved];
  const task = `Play ${puzzle.players[0]}'s turn on the board. Cards that were unknown then stay blank.`;
  return topic(
    `Turn ${turn}: ${goalInWords(puzzle.goal)}`,
    attempt ? el("p.verdict", { role: "status", flags: { solved: attempt.solved } }, verdict) : drawWords(advice),
    attempt && !verdict && el("p", {}, task),
    el(
      "div.buttons",
      {},
      (!attempt || verdict) &&
        puzzleButton(attempt ? "Play it again" : "Play it", () => startPuzzle(replay, advice), !attempt?.solved),
      attempt && puzzleButton("Show the line", () => showLine(replay, advice)),
      next && puzzleLink(replay, "a.button", next, "Next puzzle"),
      puzzleButton("All puzzles", () => closeVariation(replay)),
    ),
    solvedTurns.includes(turn) && el("p.quiet", {}, "It is marked as solved. ", unmarkButton(host, id, turn)),
    attempt?.solved && !host.store && el("p.quiet", {}, "This dashboard is read-only, so that is not kept."),
  );
}

export function drawPuzzles(replay, host) {
  const { puzzles, me, reviewing } = replay.data;
  if (!puzzles || !replay.player) return null;
  const { all, unreviewed, left } = puzzles;
  const solved = all.filter((each) => each.solved);
  const rows = (list) => list.slice(0, PUZZLES_LISTED_MAX).map((each) => drawPuzzleRow(replay, host, each));
  const waiting = reviewing.working && me !== null ? unreviewed - 1 : unreviewed;
  const review = (action) => () => host.send({ action });
  return topic(
    "Puzzles from your matches",
    el(
      "p.quiet",
      {},
      all.length
        ? `${solved.length} of ${all.length} solved. Each is a turn in which you missed a win or a Prize card.`
        : "None yet. A turn in which you missed a win or a Prize card becomes one, once its match is reviewed.",
    ),
    rows(all.filter((each) => !each.solved)),
    rows(solved),
    left > 0
      ? el(
          "p",
          {},
          el("span.working", {}, `Reviewing, ${left} to go… `),
          host.store && puzzleButton("Stop", review("stop_reviews")),
        )
      : waiting > 0 &&
          host.store &&
          el(
            "p",
            {},
            puzzleButton(`Look in ${waiting} more ${waiting > 1 ? "matches" : "match"}`, review("review_all")),
          ),
  );
}

function drawPuzzleRow(replay, host, puzzle) {
  const { match, turn, wins, solved, opponent, date } = puzzle;
  const day = new Date(date).toLocaleDateString(undefined, { dateStyle: "medium" });
  const where = `Turn ${turn} against ${opponent} · ${match === replay.data.id ? "this match" : day}`;
  const name = el("span", {}, wins ? "Find the win" : "Find the Prizes", solved && ": solved", el("small", {}, where));
  return el(
    "div.puzzle-row",
    { flags: { solved } },
    puzzleLink(replay, "a.moment", puzzle, icon(wins ? "prize" : "target"), name),
    solved && unmarkButton(host, match, turn),
  );
}

/** A puzzle of this match starts at once, and one of another match opens that match's page. */
function puzzleLink(replay, selector, { match, turn, url }, ...text) {
  const here = match === replay.data.id && puzzlesOf(replay).find((each) => each.turn === turn);
  const onclick = (event) => {
    if (!here || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    startPuzzle(replay, here);
  };
  return el(selector, { href: `${url}&tab=practice&puzzle=${turn}`, onclick }, text);
}

function unmarkButton({ store }, puzzleMatch, turn) {
  return (
    store && puzzleButton("Mark unsolved", () => store({ action: "mark_puzzle", of: puzzleMatch, turn, solved: false }))
  );
}
