// Playing on. The server holds the rules: it gets the attempt so far, and answers with the line and the next question.

import { isQuiet } from "./replay.js";
import { keptValue } from "./storage.js";
import { Variation } from "./variation.js";

export const PLAYING = "playing"; // The id of the variation that is being played.

export class Player {
  /** The options that wait for a target, those of a menu with what it hangs from, and the hint. */
  picking = { chosen: null, menu: null, hint: null };
  busy = false;
  #asked = 0;
  #clicks = [];

  /** ask: Posts a request, and gives the answer. */
  constructor(replay, ask) {
    Object.assign(this, { replay, ask });
    this.draft = keptValue("localStorage", `attempt.${replay.data.id}`, null);
    // The last line that had a move of the person's, so that starting another does not lose it.
    this.lastLine = keptValue("localStorage", `last-line.${replay.data.id}`, null);
  }

  /** The variation that is being played, if it is on the table. */
  get variation() {
    const { variation } = this.replay.state;
    return variation?.line.id === PLAYING ? variation : null;
  }

  /** The question that can be answered now, which is only at the end of the line. */
  get question() {
    const { variation } = this;
    return variation && variation.state.index === variation.end ? variation.line.question : null;
  }

  /**
   * Take over at a step of the match, by default the one on the table.
   *
   * start.position, start.players: A position's text and its two names, in place of the match's table.
   * start.goal: `{wins, prizes}`. The line then ends with the turn, and its `solved` says whether it got there.
   * start.seat, start.bot, start.seed, start.moves: As in Python's `Attempt`.
   */
  start({ step = this.replay.now.step, name = "Your line", ...start } = {}, index = null) {
    const place = this.replay.placeOf(this.replay.indexOf(step));
    return this.#play({ name, attempt: { bot: true, moves: [], ...start, place } }, { fresh: true, index });
  }

  /** Go back to a line that the browser has kept: `draft` or `lastLine`. */
  resume(kept, index = null) {
    return kept.read() && this.#play(kept.read(), { fresh: true, index });
  }

  /** Play the same start with other settings, or with fewer moves. */
  change(changes) {
    const { name, attempt } = this.variation.line;
    return this.#play({ name, attempt: { ...attempt, ...changes } }, { fresh: "seed" in changes });
  }

  choose(option) {
    const { name, attempt, question } = this.variation.line;
    if (this.busy) return;
    const moves = [...attempt.moves, question.options.indexOf(option)];
    return this.#play({ name, attempt: { ...attempt, moves } }, { onward: true });
  }

  /** The question before the open one, or the last of a line that is over. */
  get undoStop() {
    const { stops, question } = this.variation.line;
    return stops.at(question ? -2 : -1);
  }

  undo() {
    if (this.variation && this.undoStop && !this.busy) this.#backTo(this.undoStop);
  }

  /** Drop the moves after the step on the table. */
  playFromHere() {
    const { line, lastEvent } = this.variation;
    const { step } = line.stops.findLast((stop) => stop.step <= lastEvent) ?? line.stops[0];
    this.#backTo(line.stops.find((stop) => stop.step === step));
  }

  #backTo(stop) {
    this.change({ moves: this.variation.line.attempt.moves.slice(0, stop.moves) });
  }

  async hint() {
    const { question, variation } = this;
    if (!question || this.picking.thinking) return;
    this.pick({ thinking: true });
    const hint = (await this.#request(variation.line.attempt, "hint"))?.hint;
    this.pick(hint && question === this.question ? { hint: { ...hint, option: question.options[hint.option] } } : {});
  }

  /** The text of the position on the table, as its player to move knows it. A review's line gives its start. */
  async position() {
    const { replay } = this;
    const { line, lastEvent } = replay.state.variation ?? {};
    if (!line) return (await this.#request({ place: replay.placeOf(replay.state.index) }, "position"))?.position;
    if (!line.attempt) return line.position;
    return (await this.#request(line.attempt, "position", { at: lastEvent }))?.position;
  }

  /** Have the server follow the match now, so that the first move does not wait for that. */
  prepare() {
    const attempt = { place: this.replay.placeOf(this.replay.state.index) };
    this.prepared ??= this.ask({ match: this.replay.data.id, attempt, wants: "ready" });
  }

  pick(changes) {
    this.picking = { chosen: null, menu: null, hint: this.picking.hint, ...changes };
    this.replay.set({});
  }

  /** Do this now or, if a move is on its way, after it, so that no quick click is lost. */
  whenReady(click) {
    if (this.busy) this.#clicks.push(click);
    else click();
  }

  async #request(attempt, wants, more) {
    const answer = await this.ask({ match: this.replay.data.id, attempt, wants, ...more });
    if (!answer.problem) return answer;
    this.replay.set({ notice: { problem: answer.problem } });
    return null;
  }

  async #play({ name, attempt }, { fresh, onward, index }) {
    const [{ replay }, asked, former] = [this, ++this.#asked, this.variation];
    this.busy = true;
    replay.set({});
    const answer = await this.#request(attempt, fresh ? "cards" : "line", { held: fresh ? 0 : former.end });
    if (asked !== this.#asked) return false;
    this.busy = false;
    if (!answer || (!fresh && former !== this.variation)) {
      this.#clicks = [];
      replay.set({});
      return false;
    }
    attempt = { ...attempt, moves: answer.moves, table: answer.table };
    this.draft.write({ name, attempt });
    if (answer.stops.length > (answer.question ? 1 : 0)) this.lastLine.write({ name, attempt });
    this.picking = { chosen: null, menu: null, hint: null };
    const view = attempt.bot ? answer.seat : null;
    const whole = fresh ? answer : withEarlierBoards(answer, former.line);
    const line = { ...whole, id: PLAYING, name, attempt, view };
    const since = onward ? former.end : fresh && !attempt.moves.length ? 0 : null;
    const variation = fresh ? new Variation(replay, line) : former;
    if (!fresh) variation.update(line);
    variation.state = { ...variation.state, ...placeAfterMove(variation, since, index) };
    const notice = replay.state.notice?.problem ? null : replay.state.notice;
    replay.set({ variation, index: replay.indexOf(line.step), playing: false, sheet: null, notice });
    while (!this.busy && this.#clicks.length) this.#clicks.shift()();
    return true;
  }
}

/** The server leaves out the cards and the boards that the browser has already. */
function withEarlierBoards(answer, former) {
  const joined = ([view, later]) => [
    view,
    [...former.patches.boards[view].slice(0, answer.steps.length - later.length), ...later],
  ];
  return {
    ...former,
    ...answer,
    patches: { boards: Object.fromEntries(Object.entries(answer.patches.boards).map(joined)) },
  };
}

/** One's own move shows at once. The bot's turn is played out on the table, so that it can be followed. */
function placeAfterMove({ steps, end, line }, since, index) {
  if (index != null) return { index: Math.min(index, end), since: null, playing: false };
  const isBots = (step, at) => at > since && step.kind === "turn_started" && step.seat !== line.seat;
  const watches = since !== null && line.attempt.bot && !matchMedia("(prefers-reduced-motion)").matches;
  const turn = watches ? steps.findIndex(isBots) : -1;
  if (turn < 0 || turn === end) return { index: end, since: since < end ? since : null, playing: false };
  const own = steps.findLastIndex((step, at) => at < turn && !isQuiet(step) && step.kind !== "checkup_started");
  return { index: Math.max(own, since), since, playing: true };
}
