// The slider under the table. Behind it are the turns, the win chance, and what is worth stopping at.

import { chanceInWords, drawChances, knownChances, knownSwings, wholePercent } from "./chances.js";
import { knownRace, stairs } from "./charts.js";
import { changeWatcher, el, redraw } from "./dom.js";
import { ADVICE_SIGNS, knownAdvice } from "./review.js";
import { icon } from "./symbols.js";

export function timelinePart(replay) {
  const backdrop = el("div.backdrop");
  const slider = el("input", {
    type: "range",
    min: 0,
    "aria-label": "Step",
    oninput: () => replay.go(slider.valueAsNumber),
    onpointermove: ({ offsetX }) =>
      (slider.title = chanceInWords(replay, (slider.max * offsetX) / slider.clientWidth) ?? ""),
  });
  const label = el("div.backdrop");
  const changed = changeWatcher();

  function render() {
    const { index, hideAhead, view } = replay.state;
    slider.max = replay.steps.length - 1;
    slider.value = index;
    slider.setAttribute("aria-valuetext", replay.sentence(replay.now));
    if (changed(replay.data, view, hideAhead && index))
      redraw(backdrop, drawTurns(replay), drawChanceBand(replay) ?? drawLead(replay), drawMarks(replay));
    redraw(label, drawChanceNow(replay));
  }

  return { element: el("div.timeline", {}, backdrop, label, slider), render };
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

/** The chance over the whole height, with the points that each of the largest swings gave. */
function drawChanceBand(replay) {
  const points = knownChances(replay);
  if (!points.length) return null;
  const x = (index) => along(replay, index);
  const swings = knownSwings(replay).map(({ step, known_from, seat, before, after }) => {
    const style = `left: ${x((replay.indexOf(step) + replay.indexOf(known_from)) / 2)}%`;
    const gain = Math.round(100 * after) - Math.round(100 * before);
    return el(
      "span.swing",
      { style, "data-side": replay.side(seat) },
      seat === replay.me ? "▲" : "▼",
      el("b", {}, gain),
    );
  });
  const band = drawChances(replay, points, x, (chance) => 1 - chance);
  return [el("svg.chances", { viewBox: "0 0 100 1", preserveAspectRatio: "none" }, band), swings];
}

function drawChanceNow(replay) {
  const { index } = replay.state;
  const now = knownChances(replay).findLast((each) => each.index <= index);
  const at = along(replay, index);
  const style = at < 80 ? `left: ${at}%` : `right: ${100 - at}%`;
  return now && el("span.chance-now", { style }, wholePercent(now.chance));
}

/** With no chances, the user's lead in Prizes rises above the middle, and the opponent's sinks below it. */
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
  const missed = knownAdvice(replay)
    .filter(({ kind }) => kind === "missed_win" || kind === "missed_prizes")
    .map(({ step, kind }) =>
      el("span.mark.advice-mark", { style: `left: ${along(replay, replay.indexOf(step))}%` }, icon(ADVICE_SIGNS[kind])),
    );
  const drawn = marks
    .filter(([step]) => replay.knows(step))
    .map(([step, sign, seat, warning]) => {
      const style = `left: ${along(replay, replay.indexOf(step))}%`;
      return el(`span.mark.${sign}-mark`, { style, flags: { warning }, "data-side": replay.side(seat) }, icon(sign));
    });
  return [drawn, missed];
}
