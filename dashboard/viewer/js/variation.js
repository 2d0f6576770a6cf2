// A variation: a line that leaves the match at one step, from Python's `variation_data`. It is a small match of its
// own, so it is a `Replay` too, and takes the match's place on the table and in the controls while it is open.

import { Replay } from "./replay.js";

const SHARED_STATE = ["sheet", "notice", "flipped"];

export class Variation extends Replay {
  constructor(match, line) {
    super(dataOfLine(match, line), match.settings);
    Object.assign(this, { match, line });
  }

  /** Take the same line with more or fewer moves. */
  update(line) {
    this.line = line;
    this.data = null;
    this.load(dataOfLine(this.match, line));
  }

  /** One who is playing sees what their seat may. Otherwise the match's view holds, by the player's name. */
  follow({ view, ...state }) {
    const seat = view === null ? null : this.data.players.indexOf(this.match.data.players[view]);
    const own = this.line.view === undefined ? (seat < 0 ? this.line.mover : seat) : this.line.view;
    this.state = { ...this.state, ...Object.fromEntries(SHARED_STATE.map((key) => [key, state[key]])), view: own };
  }

  set(changes) {
    this.state = { ...this.state, ...changes };
    this.match.set(Object.fromEntries(Object.entries(changes).filter(([key]) => SHARED_STATE.includes(key))));
  }

  get near() {
    const seat = this.line.seat ?? this.state.view ?? this.me;
    return this.state.flipped ? 1 - seat : seat;
  }
}

function dataOfLine({ data, me }, line) {
  const seat = line.players.indexOf(data.players[me]);
  return {
    ...line,
    me: seat < 0 ? line.mover : seat,
    decks: ["", ""],
    hasBoard: true,
    cards: { ...data.cards, ...line.cards },
    texts: { ...data.texts, ...line.texts },
    imageService: data.imageService,
    lines: {},
    notes: [],
    findings: [],
  };
}

/** Every line that a link can name: those that were kept, less any being deleted, and the review's. */
export function variationsOf({ variations = [], notes, review }) {
  const kept = variations.flatMap((line) => {
    const note = notes.find(({ id }) => id === line.id);
    return note ? [{ ...line, name: note.text || "Variation", kept: true }] : [];
  });
  return [...kept, ...(review?.variations ?? [])];
}

/** Put a line on the table. It has an `id`, a `name`, and the `step` of the match that it leaves. */
export function showVariation(replay, line, index = 0) {
  const variation = new Variation(replay, line);
  variation.state.index = Math.min(index, variation.end);
  replay.set({ variation, index: replay.indexOf(line.step), playing: false, sheet: null });
}

export const closeVariation = (replay) => replay.set({ variation: null, sheet: null });
