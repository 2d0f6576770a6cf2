// The whole viewer: its parts, its tabs and autoplay. Start here.

import { addressOf, followInAddress, stateInAddress } from "./address.js";
import { analysisPanel } from "./analysis.js";
import { cardsPanel } from "./cards.js";
import { controlsPart, headingPart } from "./controls.js";
import { el, fill } from "./dom.js";
import { listenToKeys } from "./keys.js";
import { logPanel } from "./log.js";
import { notesPanel } from "./notes.js";
import { practicePanel } from "./practice.js";
import { Replay } from "./replay.js";
import { loadSettings } from "./settings.js";
import { stagePart } from "./stage.js";
import { timelinePart } from "./timeline.js";

const STEP_MILLISECONDS = { slow: 1800, normal: 950, fast: 400 };

/**
 * Show a match from Python's `match_data` in `parent`.
 *
 * host.send: Gets the reviewer's requests for the page around the viewer, such as to export the match.
 * host.store: Gets what the reviewer wants stored. Without it the viewer only reads.
 * host.ownsTheme: No page around the viewer chooses between light and dark.
 */
export function mountViewer(parent, data, host = {}) {
  const stop = new AbortController();
  const replay = new Replay(
    data,
    loadSettings(() => replay.set({})),
  );
  host = { ...host, link: () => addressOf(replay).href };
  const tabs = tabsPart(replay, host);
  const parts = [headingPart(replay, host), stagePart(replay, host), timelinePart(replay), controlsPart(replay), tabs];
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
    for (const part of parts) part.render(before);
  });
  replay.set({});
  followInAddress(replay, stop.signal);
  autoplay(replay, stop.signal);
  listenToKeys(viewer, replay, host, tabs.open, stop.signal);
  return {
    id: data.id,
    update: (newer) => replay.load(newer),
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

function tabsPart(replay, host) {
  const panels = {
    log: { name: "Log", ...logPanel(replay) },
    analysis: { name: "Analysis", ...analysisPanel(replay) },
    ...(replay.data.hasBoard && { cards: { name: "Cards", ...cardsPanel(replay) } }),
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
    if (replay.state.playing) timer = setTimeout(() => signal.aborted || replay.move("step", 1, true), wait);
  });
}
