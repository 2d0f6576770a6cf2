// The panel that explains the match: the race, its turning points, and what is worth a second look.

import { drawPrizeMap, drawRace, drawWinChance } from "./charts.js";
import { changeWatcher, el, redraw } from "./dom.js";
import { stepButton, topic } from "./widgets.js";

const MOMENT_SIGNS = { lead: "lead", big_turn: "prize", comeback: "restore", left_out: "look", close_call: "target" };

export function analysisPanel(replay) {
  const [charts, lists] = [el("div"), el("div")];
  const listsChanged = changeWatcher();

  function render() {
    const { data, state } = replay;
    const moments = [...data.turningPoints, ...data.secondLooks, ...data.findings];
    const atOne = moments.some(({ step }) => replay.indexOf(step) === state.index);
    redraw(charts, drawCharts(replay));
    if (listsChanged(data, state.hideAhead, (atOne || state.hideAhead) && state.index))
      redraw(lists, drawLists(replay));
  }

  return { element: el("div.scroller", {}, charts, lists), render };
}

function drawCharts(replay) {
  const { hasBoard, players } = replay.data;
  const chance = drawWinChance(replay);
  const basis = "How often each score led to a win in the stored matches. A gap has too few cases.";
  return [
    hasBoard && [topic("Prize race", drawRace(replay)), topic("Prize map", drawPrizeMap(replay))],
    chance && topic(`${players[replay.me]}'s win chance`, chance, el("p.quiet", {}, basis)),
  ];
}

function drawLists(replay) {
  const { data } = replay;
  const moments = (list) =>
    list.filter((each) => replay.knows(each.known_from)).map((each) => drawMoment(replay, each));
  const findings = data.findings.filter(({ step }) => replay.knows(step)).map((each) => drawFinding(replay, each));
  const noBlame = el("p.quiet", {}, "These are facts, and may well have been the right play.");
  return [
    topic("Turning points", orElse(moments(data.turningPoints), "None so far.")),
    data.hasBoard && [
      topic("Worth a second look", noBlame, orElse(moments(data.secondLooks), "None so far.")),
      topic("Referee", orElse(findings, "No finding so far."), el("p.quiet", {}, data.refereed)),
    ],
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
