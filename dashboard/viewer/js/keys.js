// The keyboard. Streamlit has taken R and C.

import { toggleBookmark } from "./notes.js";
import { takeOver } from "./try-it.js";
import { closeVariation } from "./variation.js";

export const JUMPS = [
  { kind: "knockout", key: "k", name: "Knock Out", short: "KO" },
  { kind: "prize", key: "p", name: "Prize", short: "Prize" },
  { kind: "coin", key: "o", name: "coin flip", short: "Coin" },
  { kind: "finding", key: "j", name: "finding", short: "Finding" },
  { kind: "note", key: "m", name: "note", short: "Note" },
];

/** The keys that work under this host, and what each does. */
export const keyHelp = (host) => [
  [["←", "→"], "One step"],
  [["↑", "↓"], "One action"],
  [["Shift", "←", "→"], "One turn"],
  [["Home", "End"], "The start, the end"],
  [["Space"], "Autoplay"],
  [JUMPS.map(({ key }) => key.toUpperCase()), "Next Knock Out, Prize, coin flip, finding, note; back with Shift"],
  [["F", "V"], "Flip the table, change the view"],
  host.store ? [["N", "B"], "Write a note, bookmark"] : [["N"], "The notes"],
  ...(host.ask ? [[["T", "U", "H"], "Take over at this step, undo a move, get and play a hint"]] : []),
  [["/"], "Search"],
  [["Tab", "Enter", "Esc"], "Reach a card, read it, go back"],
];

export function togglePlay(replay) {
  const { playing, index } = replay.state;
  replay.set({ playing: !playing, index: !playing && index === replay.steps.length - 1 ? 0 : index });
}

/** A player's view hides what lies ahead too, until the reviewer says otherwise. */
export function chooseView(replay, view) {
  if (replay.state.limit === null && view !== replay.state.view) replay.set({ view, hideAhead: view !== null });
}

/** Close the innermost thing that is open. A line that is being played is left only on purpose. */
function backOut(replay) {
  const { sheet, variation } = replay.state;
  if (sheet || !variation) replay.set({ sheet: sheet?.from ?? null });
  else if (replay.player?.variation) replay.player.pick({ hint: null });
  else closeVariation(replay);
}

function keyActions(replay, host, openPanel, shift) {
  const { views, shown, player } = replay;
  return {
    arrowright: () => shown.move(shift ? "turn" : "step", 1),
    arrowleft: () => shown.move(shift ? "turn" : "step", -1),
    arrowdown: () => shown.move("action", 1),
    arrowup: () => shown.move("action", -1),
    home: () => shown.go(0),
    end: () => shown.go(shown.end),
    " ": () => togglePlay(shown),
    t: () => player && takeOver(replay),
    u: () => player?.undo(),
    h: () => (player?.question && player.picking.hint ? player.choose(player.picking.hint.option) : player?.hint()),
    f: () => replay.set({ flipped: !replay.state.flipped }),
    v: () => chooseView(replay, views[(views.indexOf(replay.state.view) + 1) % views.length]),
    n: () => openPanel("notes"),
    b: () => toggleBookmark(replay, host),
    "/": () => openPanel("log"),
    "?": () => replay.set({ sheet: { form: "settings" } }),
    escape: () => backOut(replay),
    ...Object.fromEntries(JUMPS.map(({ kind, key }) => [key, () => shown.move(kind, shift ? -1 : 1)])),
  };
}

const takesText = (element) => element.matches?.("textarea, select, input:not([type=range], [type=checkbox])");

/** Keys work wherever the focus is, unless something there wants them. */
export function listenToKeys(viewer, replay, host, openPanel, signal) {
  let tabbedTo = null;

  function onKey(event) {
    const path = event.composedPath();
    const key = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey || event.altKey || takesText(path[0])) return;
    if (document.querySelector("[role=dialog], [role=menu]")) return;
    if (key === " " && path[0] === tabbedTo) return; // Space presses a control that the keyboard reached.
    const action = keyActions(replay, host, openPanel, event.shiftKey)[key];
    if (!action) return;
    event.preventDefault();
    action();
  }

  // From outside a shadow root, typing in it looks like Streamlit's own shortcuts.
  function keepTyping(event) {
    if (!takesText(event.target)) return;
    event.stopPropagation();
    if (event.key === "Escape") event.target.blur();
  }

  document.addEventListener("keydown", onKey, { signal });
  document.addEventListener("keyup", (event) => event.key === "Tab" && (tabbedTo = event.composedPath()[0]), {
    signal,
  });
  for (const type of ["keydown", "keypress", "keyup"]) viewer.addEventListener(type, keepTyping);
}
