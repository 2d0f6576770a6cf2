// The whole viewer: its parts, its tabs and autoplay. Start here.

import { addressOf, followInAddress, stateInAddress, variationInAddress } from "./address.js";
import { analysisPanel } from "./analysis.js";
import { cardsPanel } from "./cards.js";
import { controlsPart, headingPart } from "./controls.js";
import { el, fill } from "./dom.js";
import { listenToKeys } from "./keys.js";
import { logPanel } from "./log.js";
import { notesPanel } from "./notes.js";
import { PLAYING, Player } from "./player.js";
import { practicePanel } from "./practice.js";
import { Replay } from "./replay.js";
import { loadSettings } from "./settings.js";
import { stagePart } from "./stage.js";
import { timelinePart } from "./timeline.js";
import { tryPanel } from "./try-it.js";
import { variationBarPart } from "./variation-bar.js";
import { showVariation, variationsOf } from "./variation.js";

const STEP_MILLISECONDS = { slow: 1800, normal: 950, fast: 400 };

/**
 * Show a match from Python's `match_data` in `parent`.
 *
 * host.send: Gets the reviewer's requests for the page around the viewer, such as to export the match.
 * host.store: Gets what the reviewer wants stored. Without it the viewer only reads.
 * host.ask: Gets a request of one who plays on, and gives the answer. Without it nobody can.
 * host.ownsTheme: No page around the viewer chooses between light and dark.
 */
export function mountViewer(parent, data, host = {}) {
  const stop = new AbortController();
  const replay = new Replay(
    data,
    loadSettings(() => replay.set({})),
  );
  host = { ...host, link: () => addressOf(replay).href };
  replay.player = host.ask && data.hasBoard ? new Player(replay, host.ask) : null;
  const tabs = tabsPart(replay, host);
  const under = [timelinePart(replay), variationBarPart(replay), controlsPart(replay)];
  const parts = [headingPart(replay, host), stagePart(replay, host), ...under, tabs];
  const viewer = el(
    "div.viewer",
    {},
    parts.map((part) => part.element),
  );
  const frame = parent.appendChild(el("div.prizelog.frame", {}, viewer));

  replay.state = { ...replay.state, ...stateInAddress(replay, tabs.names) };
  replay.onChange((before) => {
    if (host.ownsTheme) document.documentElement.style.colorScheme = replay.settings.theme;
    viewer.dataset.step = replay.now.step;
    viewer.classList.toggle("in-variation", !!replay.state.variation);
    for (const part of parts) part.render(before);
  });
  replay.set({});
  const openLinked = variationOpener(replay);
  openLinked();
  followInAddress(replay, stop.signal);
  autoplay(replay, stop.signal);
  listenToKeys(viewer, replay, host, tabs.open, stop.signal);
  return {
    id: data.id,
    update: (newer) => (replay.load(newer), openLinked()),
    /** Show the server's answer to a request. */
    hear(answer) {
      if (answer.step != null) replay.goToStep(answer.step);
      if (answer.message || answer.problem) replay.set({ notice: answer });
    },
    unmount() {
      stop.abort();
      frame.remove();
    },
  };
}

/** A function that opens the variation in the address, once. The review's lines may come later than the match. */
function variationOpener(replay) {
  let { id, index } = variationInAddress();
  const opened = replay.state.index;
  return () => {
    const line = variationsOf(replay.data).find((each) => each.id === id);
    if (id === PLAYING) replay.player?.resume(replay.player.draft, index);
    else if (!line) return;
    else if (replay.state.index === opened && !replay.state.variation) showVariation(replay, line, index ?? 0);
    id = null;
  };
}

function tabsPart(replay, host) {
  const hasLines = replay.player || replay.data.variations?.length > 0;
  const panels = {
    log: { name: "Log", ...logPanel(replay) },
    analysis: { name: "Analysis", ...analysisPanel(replay, host) },
    ...(replay.data.hasBoard && { cards: { name: "Cards", ...cardsPanel(replay) } }),
    ...(hasLines && { try: { name: replay.player ? "Try it" : "Variations", ...tryPanel(replay, host) } }),
    notes: { name: "Notes", ...notesPanel(replay, host) },
    ...(replay.data.hasBoard && { practice: { name: "Practice", ...practicePanel(replay, host) } }),
  };
  const tabs = Object.entries(panels).map(([tab, { name }]) =>
    el("button.tab", { role: "tab", "data-tab": tab, onclick: () => replay.set({ tab }) }, name),
  );
  const body = el("div.panel", { role: "tabpanel" });

  function render(before) {
    const { tab, index, limit } = replay.state;
    if (tab !== "practice" && index === limit && before.index !== index) return replay.set({ tab: "practice" });
    for (const button of tabs) button.setAttribute("aria-selected", button.dataset.tab === tab);
    if (body.firstChild !== panels[tab].element) fill(body, panels[tab].element);
    panels[tab].render();
  }

  function open(tab) {
    replay.set({ tab });
    panels[tab].focus();
  }

  return {
    element: el("div.panels", {}, el("div.tabs", { role: "tablist" }, tabs), body),
    render,
    open,
    names: Object.keys(panels),
  };
}

function autoplay(replay, signal) {
  let timer;
  replay.onChange(() => {
    clearTimeout(timer);
    const wait = STEP_MILLISECONDS[replay.settings.speed] ?? STEP_MILLISECONDS.normal;
    const { shown } = replay;
    const stride = shown === replay ? "step" : "action";
    if (shown.state.playing) timer = setTimeout(() => signal.aborted || shown.move(stride, 1, true), wait);
  });
}
