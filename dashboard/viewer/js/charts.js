// The Prize race, the win chance and the Prize map. A click on any of them moves the board.

import { drawChances, knownChances } from "./chances.js";
import { el, percent, plural, times } from "./dom.js";

const MARGIN = { left: 36, right: 12, top: 10, bottom: 20 };
const TURN_LABEL_GAP = 20;
const PERCENT_TICKS = [
  [0, "0%"],
  [0.5, "50%"],
  [1, "100%"],
];

/** The standings that may be shown, and the last index that a line may run to. */
export function knownRace(replay) {
  const race = replay.data.race.filter(({ step }) => replay.knows(step));
  const until = replay.state.hideAhead ? replay.state.index : replay.steps.length - 1;
  return { race: race.map((standing) => ({ ...standing, index: replay.indexOf(standing.step) })), until };
}

/** An SVG path that holds each standing's value until the next. */
export function stairs({ race, until }, x, y) {
  const moves = race.map((standing, at) =>
    at ? `H${x(standing.index)}V${y(standing)}` : `M${x(standing.index)} ${y(standing)}`,
  );
  return race.length ? `${moves.join("")}H${x(until)}` : "";
}

/** Axes with a turn scale. `plot` gets the scales, and gives what goes on them. */
function drawChart(replay, { width = 380, height = 150, label, ticks, plot }) {
  const last = Math.max(replay.steps.length - 1, 1);
  const span = width - MARGIN.left - MARGIN.right;
  const x = (index) => MARGIN.left + (span * index) / last;
  const y = (share) => MARGIN.top + (height - MARGIN.top - MARGIN.bottom) * (1 - share);
  let labelled = -Infinity;
  const turnLabels = replay.knownTurns().map(({ turn, index }) => {
    if (x(index) - labelled < TURN_LABEL_GAP) return null;
    labelled = x(index);
    return el("text.turn-label", { x: x(index), y: height - 5 }, turn);
  });
  const onclick = (event) => {
    const box = event.currentTarget.getBoundingClientRect();
    replay.go(Math.round(((((event.clientX - box.left) / box.width) * width - MARGIN.left) / span) * last));
  };
  const here = x(replay.state.index);
  return el(
    "svg.chart",
    { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label, onclick },
    ticks.map(([share, text]) => [
      el("line.rule", { x1: MARGIN.left, x2: width - MARGIN.right, y1: y(share), y2: y(share) }),
      el("text.tick", { x: MARGIN.left - 5, y: y(share) + 3.5 }, text),
    ]),
    el("text.tick", { x: MARGIN.left - 5, y: height - 5 }, "Turn"),
    turnLabels,
    el("line.cursor", { x1: here, x2: here, y1: 2, y2: y(0) + 4 }),
    plot(x, y),
  );
}

export function drawRace(replay, size = {}) {
  const known = knownRace(replay);
  const most = Math.max(...replay.data.race.flatMap(({ left }) => left), 1);
  const every = Math.ceil(most / 6);
  const line = (seat, x, y) => {
    const level = (standing) => y(standing.left[seat] / most) + (seat === replay.me ? -1.2 : 1.2);
    const dot = (standing) => {
      const onclick = (event) => {
        event.stopPropagation();
        replay.go(standing.index);
      };
      const title = `Turn ${standing.turn}: ${replay.data.players[seat]} took ${plural(standing.taken, "Prize")}`;
      return el("circle.take", { cx: x(standing.index), cy: level(standing), r: 4.5, onclick }, el("title", {}, title));
    };
    const dots = known.race.filter(({ taker }) => taker === seat).map(dot);
    return el("g", { "data-side": replay.side(seat) }, el("path.line", { d: stairs(known, x, level) }), dots);
  };
  const chart = drawChart(replay, {
    ...size,
    label: "Prizes left through the match",
    ticks: times(Math.floor(most / every) + 1, (tick) => [(tick * every) / most, tick * every]),
    plot: (x, y) => [line(1 - replay.me, x, y), line(replay.me, x, y)],
  });
  const key = (seat) => el("span.legend-key", { "data-side": replay.side(seat) }, el("i"), replay.data.players[seat]);
  return el("div.race", {}, chart, el("div.legend", {}, key(replay.me), key(1 - replay.me)));
}

export function drawChanceChart(replay) {
  const points = knownChances(replay);
  if (!points.length) return null;
  return drawChart(replay, {
    height: 120,
    label: "Win chance through the match",
    ticks: PERCENT_TICKS,
    plot: (x, y) => drawChances(replay, points, x, y),
  });
}

/** For a scoresheet: how often matches were won from each standing. Null unless enough matches say so for two. */
export function drawWinChance(replay) {
  const { race, until } = knownRace(replay);
  const told = race.filter(({ chance }) => chance != null);
  if (replay.data.race.filter(({ chance }) => chance != null).length < 2) return null;
  const stretch = (standing, x, y) => {
    const end = race[race.indexOf(standing) + 1];
    const rise = end?.chance == null ? "" : `V${y(end.chance)}`;
    const d = `M${x(standing.index)} ${y(standing.chance)}H${x(end?.index ?? until)}${rise}`;
    return el("path.line", { d }, el("title", {}, percent(standing.chance)));
  };
  return drawChart(replay, {
    height: 100,
    label: "Win chance through the match",
    ticks: PERCENT_TICKS,
    plot: (x, y) =>
      el(
        "g",
        { "data-side": "mine" },
        told.map((standing) => stretch(standing, x, y)),
      ),
  });
}

export function drawPrizeMap(replay) {
  const column = (seat) => {
    const knockouts = replay.data.knockouts.filter(({ taker, step }) => taker === seat && replay.knows(step));
    const path = prizePath(knockouts);
    return el(
      "div.prize-path",
      { "data-side": replay.side(seat) },
      el("h4", {}, el("span", {}, replay.data.players[seat]), el("small", {}, path)),
      knockouts.length
        ? knockouts.map((knockout) => drawKnockout(replay, knockout))
        : el("p.quiet", {}, "No Knock Outs"),
    );
  };
  return el("div.prize-map", {}, column(replay.me), column(1 - replay.me));
}

/** The Prizes of each turn that took any, as in 1-2-2. */
function prizePath(knockouts) {
  const turns = new Map();
  for (const { turn, step, prizes } of knockouts) {
    const key = turn || -step; // A scoresheet may give no turns.
    turns.set(key, (turns.get(key) ?? 0) + prizes);
  }
  return [...turns.values()].filter(Boolean).join("-");
}

function drawKnockout(replay, { step, turn, pokemon, by, cause, prizes }) {
  const how = [by, cause !== by && cause].filter(Boolean).join(", ");
  const facts = [turn && `Turn ${turn}`, how].filter(Boolean).join(" · ");
  return el(
    "button.knockout",
    { flags: { ahead: step > replay.lastEvent }, onclick: () => replay.goToStep(step) },
    el("b.worth", { title: plural(prizes, "Prize") }, prizes),
    el("span", {}, el("b", {}, pokemon || "No Knock Out"), el("small", {}, facts)),
  );
}
