// A match being reviewed: where the reviewer is in it, what they may see, and the ways to move.
// An `index` counts the steps that are listed. A `step` is the number of an event, as in links and findings.

import { sideOf } from "./board.js";
import { cardIndex } from "./faces.js";
import { statesOf } from "./patches.js";

export class Replay {
  /**
   * view: A seat, or null for everything known. limit: The last index that practice lets one reach.
   * variation: The line that is on the table in the match's place. since: The index that changes are marked against.
   */
  state = {
    index: 0,
    view: null,
    hideAhead: false,
    flipped: false,
    tab: "log",
    sheet: null,
    playing: false,
    limit: null,
    notice: null,
    variation: null,
    since: null,
  };
  /** Plays on from the table. An exported page has none. */
  player = null;
  #listeners = [];
  #states = new Map();
  #indexes = [];

  constructor(data, settings) {
    this.settings = settings;
    this.load(data);
  }

  /** Take a newer copy of the same match, and stay at the same place in it. */
  load(data) {
    const place = this.data && this.placeOf(this.state.index);
    if (data.patches !== this.data?.patches) this.#states.clear();
    this.data = data;
    this.steps = data.steps;
    this.#indexes = new Uint32Array(data.lastStep + 1);
    data.steps.forEach(({ step }, index) => this.#indexes.fill(index, step, data.steps[index + 1]?.step));
    this.notes = this.#byIndex(data.notes);
    this.findings = this.#byIndex(data.findings);
    if (!place) return;
    const onLine = this.#indexesOn(place.line);
    this.set({ index: onLine[Math.min(place.nth, onLine.length - 1)] ?? this.locate(place.step, place.line) });
  }

  /** A step, told also as the nth of its source line, since a rebuild renumbers the steps. */
  placeOf(index) {
    const { step, line } = this.steps[index];
    return { step, line, nth: Math.max(this.#indexesOn(line).indexOf(index), 0) };
  }

  #indexesOn(line) {
    return line == null ? [] : this.steps.flatMap((step, index) => (step.line === line ? [index] : []));
  }

  #byIndex(items) {
    const grouped = new Map();
    for (const item of items)
      grouped.set(this.indexOf(item.step), [...(grouped.get(this.indexOf(item.step)) ?? []), item]);
    return grouped;
  }

  onChange(listener) {
    this.#listeners.push(listener);
  }

  set(changes) {
    const before = this.state;
    this.state = { ...before, ...changes };
    this.state.variation?.follow(this.state);
    for (const listener of this.#listeners) listener(before);
  }

  // What is shown

  /** What the table and the controls show: the open variation, or else the match. */
  get shown() {
    return this.state.variation ?? this;
  }

  get now() {
    return this.steps[this.state.index];
  }

  /** The last event that the board shows, which may be one that only keeps the books. */
  get lastEvent() {
    return (this.steps[this.state.index + 1]?.step ?? this.data.lastStep + 1) - 1;
  }

  get me() {
    return this.data.me ?? 0;
  }

  /** The views that the data holds. A file that was exported for one player has only theirs. */
  get views() {
    return this.data.view == null ? [null, this.me, 1 - this.me] : [this.data.view];
  }

  get near() {
    const seat = this.state.view ?? this.me;
    return this.state.flipped ? 1 - seat : seat;
  }

  get cards() {
    // A card that is opened from a pile or a Pokémon leads back to it.
    const { sheet } = this.state;
    const open = (card) => this.set({ sheet: { card, from: sheet?.card || sheet?.form ? null : sheet } });
    return cardIndex(this.data.cards, this.settings.images ? this.data.imageService : null, open);
  }

  side(seat) {
    return sideOf(seat, this.me);
  }

  board(index = this.state.index, view = this.state.view) {
    const { boards } = this.data.patches;
    return this.#statesOf(boards[view ?? "all"], boards.all)[Math.max(index, 0)];
  }

  /** The cards that a seat has seen by now, and those left of their list. */
  tally(seat) {
    return this.#statesOf(this.data.patches.tallies[seat])[this.state.index];
  }

  #statesOf(patches, shared) {
    if (!this.#states.has(patches)) this.#states.set(patches, statesOf(patches, shared));
    return this.#states.get(patches);
  }

  sentence(step) {
    return step.as?.[this.state.view] ?? step.text;
  }

  /** The source's own words, which would give the exporter's cards away to their opponent. */
  sourceOf(step) {
    const { view } = this.state;
    const faceDown = step.kind === "pokemon_played" && step.as?.[view];
    return view === null || (view === this.data.viewpoint && !faceDown) ? this.data.lines[step.line] : undefined;
  }

  /** Whether what happens at an event may be shown yet. */
  knows(step) {
    return !this.state.hideAhead || step <= this.lastEvent;
  }

  /** The turns that may be shown yet: each one's first step, with its index. */
  knownTurns() {
    return this.steps.flatMap((step, index) =>
      step.kind === "turn_started" && this.knows(step.step) ? [{ ...step, index }] : [],
    );
  }

  /** The steps of the current action, up to the current one. */
  action() {
    const { index } = this.state;
    return this.steps.slice(
      this.steps.findLastIndex((step, at) => at <= index && step.leads),
      index + 1,
    );
  }

  // Moving

  indexOf(step) {
    return this.#indexes[step] ?? (step < 0 ? 0 : this.steps.length - 1);
  }

  /** Where a link points. A reimport renumbers the steps, so the source's line has the last word. */
  locate(step, line) {
    const index = this.indexOf(step);
    if (line == null || this.steps[index].line === line) return index;
    const first = this.steps.findIndex((each) => each.line >= line);
    if (first < 0) return index;
    if (first > index) return first;
    const last = this.steps.findLastIndex((each) => each.line === line);
    return Math.max(first, last);
  }

  get end() {
    return this.state.limit ?? this.steps.length - 1;
  }

  go(index, playing = false) {
    index = Math.min(Math.max(index, 0), this.end);
    this.set({ index, playing: playing && index < this.end, variation: null, since: null });
  }

  goToStep(step) {
    this.go(this.indexOf(step));
  }

  /** The index of the next stop of a kind in `STOPS`, in the direction 1 or -1, or null if there is none. */
  next(kind, direction) {
    for (let index = this.state.index + direction; index >= 0 && index <= this.end; index += direction) {
      if (STOPS[kind](this.steps[index], index, this)) return index;
    }
    return null;
  }

  move(kind, direction, playing = false) {
    const edge = direction > 0 ? this.end : 0;
    this.go(this.next(kind, direction) ?? (RUNS_TO_THE_EDGE.has(kind) ? edge : this.state.index), playing);
  }
}

/** These change nothing that can be seen, so they are listed but cost no key press. */
export const isQuiet = (step) => step.kind === "shuffled" || step.kind === "remarked";

const RUNS_TO_THE_EDGE = new Set(["step", "action", "turn"]);

const STOPS = {
  step: (step, index, replay) => !isQuiet(step) || replay.notes.has(index) || replay.findings.has(index),
  action: (_, index, replay) => replay.steps[index + 1]?.leads,
  turn: (step) => step.kind === "turn_started",
  knockout: (step) => step.kind === "knocked_out",
  prize: (step) => step.kind === "prizes_taken",
  coin: (step) => step.kind === "coin_flipped" || step.kind === "toss_won",
  finding: (_, index, replay) => replay.findings.has(index),
  note: (_, index, replay) => replay.notes.has(index),
};
