// The slider under the table. Behind it are the turns, who leads on Prizes, and what is worth stopping at.

import { knownRace, stairs } from "./charts.js";
import { changeWatcher, el, redraw } from "./dom.js";
import { icon } from "./symbols.js";

export function timelinePart(replay) {
  const backdrop = el("div.backdrop");
  const slider = el("input", {
    type: "range",
    min: 0,
    "aria-label": "Step",
    oninput: () => replay.go(slider.valueAsNumber),
  });
  const changed = changeWatcher();

  function render() {
    const { index, hideAhead } = replay.state;
    slider.max = replay.steps.length - 1;
    slider.value = index;
    slider.setAttribute("aria-valuetext", replay.sentence(replay.now));
    if (changed(replay.data, hideAhead && index))
      redraw(backdrop, drawTurns(replay), drawLead(replay), drawMarks(replay));
  }

  return { element: el("div.timeline", {}, backdrop, slider), render };
}

const along = (replay, index) => (100 * index) / Math.max(replay.steps.length - 1, 1);

function drawTurns(replay) {
  const turns = replay.knownTurns();
  const { until } = knownRace(replay);
  return turns.map(({ turn, seat, index }, at) => {
    const end = turns[at + 1]?.index ?? until;
    const style = `left: ${along(replay, index)}%; width: ${along(replay, end - index)}%`;
    return el("span.turn-band", { style, "data-side": replay.side(seat) }, el("span", {}, turn));
  });
}

/** The user's lead rises above the middle, and the opponent's sinks below it. */
function drawLead(replay) {
  const known = knownRace(replay);
  const x = (index) => along(replay, index);
  const area = (seat, direction) => {
    const height = ({ left }) => direction * Math.min(Math.max(left[1 - seat] - left[seat], 0), 3);
    const d = known.race.length ? `${stairs(known, x, height)}V0H${x(known.race[0].index)}Z` : "";
    return el("path", { d, "data-side": replay.side(seat) });
  };
  return el(
    "svg.lead",
    { viewBox: "0 -3 100 6", preserveAspectRatio: "none" },
    area(replay.me, -1),
    area(1 - replay.me, 1),
  );
}

function drawMarks(replay) {
  const knockouts = replay.data.knockouts.filter(({ pokemon }) => pokemon);
  const marks = [
    ...knockouts.map(({ step, taker }) => [step, "knockout", taker]),
    ...replay.data.findings.map(({ step, caveat }) => [step, "finding", null, caveat]),
    ...replay.data.notes.map(({ step, text }) => [step, text ? "note" : "bookmark"]),
  ];
  return marks
    .filter(([step]) => replay.knows(step))
    .map(([step, sign, seat, warning]) => {
      const style = `left: ${along(replay, replay.indexOf(step))}%`;
      return el(`span.mark.${sign}-mark`, { style, flags: { warning }, "data-side": replay.side(seat) }, icon(sign));
    });
}
