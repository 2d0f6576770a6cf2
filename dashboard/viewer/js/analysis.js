// The panel that explains the match: its review, the win chance, the race and its turning points.

import { knownSwings } from "./chances.js";
import { drawChanceChart, drawPrizeMap, drawRace, drawWinChance } from "./charts.js";
import { changeWatcher, el, redraw } from "./dom.js";
import { drawOutlook, drawReview, drawUnplayed, outlookNow } from "./review.js";
import { stepButton, topic } from "./widgets.js";

const MOMENT_SIGNS = { lead: "lead", big_turn: "prize", comeback: "restore", close_call: "target" };

export function analysisPanel(replay, host) {
  const [review, chance, outlook, charts, lists] = Array.from({ length: 5 }, () => el("div"));
  const [listsChanged, outlookChanged] = [changeWatcher(), changeWatcher()];

  function render() {
    const { data, state } = replay;
    const moments = [...data.turningPoints, ...data.secondLooks, ...data.findings, ...(data.review?.advice ?? [])];
    const atOne = moments.some(({ step }) => replay.indexOf(step) === state.index);
    redraw(chance, drawChanceTopic(replay));
    redraw(charts, drawCharts(replay));
    if (outlookChanged(outlookNow(replay))) redraw(outlook, drawOutlook(replay));
    if (listsChanged(data, state.view, state.hideAhead, (atOne || state.hideAhead) && state.index)) {
      redrawUnfolded(review, drawReview(replay, host));
      redrawUnfolded(lists, drawLists(replay));
    }
  }

  return { element: el("div.scroller", {}, review, chance, outlook, charts, lists), render };
}

/** As `redraw`, but what the reviewer has unfolded stays so. */
function redrawUnfolded(element, children) {
  const unfolded = element.querySelectorAll("details[open]");
  redraw(element, children);
  for (const details of unfolded) details.open = true;
}

function drawChanceTopic(replay) {
  const { hasBoard, players } = replay.data;
  const chart = hasBoard ? drawChanceChart(replay) : drawWinChance(replay);
  const basis = hasBoard
    ? "An estimate from the counts on the table as each turn began. It reads no card."
    : "How often each score led to a win in the stored matches. A gap has too few cases.";
  const swings = knownSwings(replay).map(({ step, seat, text }) => stepButton(replay, step, "lead", seat, text));
  return chart && topic(`${players[replay.me]}'s win chance`, chart, swings, el("p.quiet", {}, basis));
}

function drawCharts(replay) {
  return replay.data.hasBoard && [topic("Prize race", drawRace(replay)), topic("Prize map", drawPrizeMap(replay))];
}

function drawLists(replay) {
  const { data } = replay;
  const moments = [...data.turningPoints, ...data.secondLooks]
    .filter((each) => replay.knows(each.known_from))
    .sort((one, other) => one.step - other.step)
    .map((each) => drawMoment(replay, each));
  const findings = data.findings.filter(({ step }) => replay.knows(step)).map((each) => drawFinding(replay, each));
  return [
    topic("Turning points", orElse(moments, "None so far.")),
    drawUnplayed(replay),
    data.hasBoard && topic("Referee", orElse(findings, "No finding so far."), el("p.quiet", {}, data.refereed)),
  ];
}

const orElse = (items, text) => (items.length ? items : el("p.quiet", {}, text));

const drawMoment = (replay, { step, seat, kind, text }) => stepButton(replay, step, MOMENT_SIGNS[kind], seat, text);

function drawFinding(replay, { step, rule, message, caveat }) {
  return stepButton(
    replay,
    step,
    "finding",
    null,
    message,
    " ",
    el("span.quiet", {}, caveat),
    " ",
    el("code", {}, rule),
  );
}
