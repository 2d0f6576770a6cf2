// Practice: the replay stops before each of a player's turns, with only what they knew, until they ask what was played.

import { el, fill, redraw } from "./dom.js";
import { writeNote } from "./notes.js";
import { drawOpenPuzzle, drawPuzzles, openPuzzle, watchPuzzles } from "./puzzles.js";
import { stepButton, topic } from "./widgets.js";

/** Where a seat's turns begin in earnest, which is after the draw. */
function practiceStops(replay, seat) {
  return replay.steps.flatMap((step, index) => {
    if (step.kind !== "turn_started" || step.seat !== seat) return [];
    return [replay.steps[index + 1]?.kind === "turn_drawn" ? index + 1 : index];
  });
}

export function practicePanel(replay, host) {
  const element = el("div.scroller.practice");
  const line = el("textarea", { rows: 5, placeholder: "What would you play, and why?", "aria-label": "Your line" });
  let [seat, stops, answered, shown, before] = [null, [], null, null, null];
  const menu = el("div");
  watchPuzzles(replay, host);

  function start(chosen) {
    [seat, stops, answered] = [chosen, practiceStops(replay, chosen), null];
    const { view, hideAhead, index } = replay.state;
    before = { view, hideAhead };
    const first = stops.find((stop) => stop >= index) ?? stops[0];
    replay.set({ view: seat, hideAhead: true, flipped: false, playing: false, limit: first, index: first });
  }

  function reveal() {
    const stop = replay.state.limit;
    answered = { stop, line: line.value.trim(), saved: false };
    line.value = "";
    const turnEnd = replay.steps.findIndex(
      (step, index) => index > stop && ["turn_started", "match_ended"].includes(step.kind),
    );
    answered.end = turnEnd < 0 ? replay.steps.length - 1 : Math.max(turnEnd - 1, stop);
    replay.set({ limit: stops.find((each) => each > stop) ?? replay.steps.length - 1, index: answered.end });
  }

  function keep() {
    writeNote(replay, host, replay.steps[answered.stop].step, `My line in practice: ${answered.line}`);
    answered.saved = true;
    render();
  }

  const button = (text, onclick, primary) => el("button.button", { flags: { primary }, onclick }, text);
  const quit = () => button("Stop practising", () => replay.set({ ...before, limit: null }));
  const isWaiting = () => stops.includes(replay.state.limit) && answered?.stop !== replay.state.limit;

  function invitation() {
    const seats = replay.views.filter((each) => each !== null && practiceStops(replay, each).length);
    return topic(
      "Practice",
      el(
        "p",
        {},
        "The replay stops before each of your turns and shows only what you knew then. Write down your line, and compare it with what was played.",
      ),
      el(
        "div.buttons",
        {},
        seats.map((each, at) => button(`Practise as ${replay.data.players[each]}`, () => start(each), at === 0)),
      ),
    );
  }

  function question() {
    const title = `Turn ${replay.steps[replay.state.limit].turn}: your move`;
    return topic(title, line, el("div.buttons", {}, button("Show what was played", reveal, true), quit()));
  }

  function answer() {
    const played = replay.steps.slice(answered.stop + 1, answered.end + 1).filter((step) => step.leads);
    return [
      answered.line &&
        topic(
          "Your line",
          el("p.note-text", {}, answered.line),
          host.store && !answered.saved && button("Keep as a note", keep),
        ),
      topic(
        "What was played",
        played.map((step) => stepButton(replay, step.step, "forward", step.seat, replay.sentence(step))),
      ),
      el(
        "div.buttons",
        {},
        button(isWaiting() ? "Next turn" : "See how it ended", () => replay.go(replay.end), true),
        quit(),
      ),
    ];
  }

  function render() {
    const { limit, index } = replay.state;
    const puzzle = openPuzzle(replay);
    if (puzzle || limit === null) {
      if (element.firstChild !== menu) fill(element, menu);
      shown = null;
      return redraw(menu, puzzle ? drawOpenPuzzle(replay, host, puzzle) : [invitation(), drawPuzzles(replay, host)]);
    }
    const asks = isWaiting() && (index === limit || !answered);
    // The question is drawn once, so that stepping back to look does not take the cursor out of the answer.
    if (!asks || shown !== limit) fill(element, asks ? question() : answer());
    shown = asks ? limit : null;
  }

  return { element, render };
}
