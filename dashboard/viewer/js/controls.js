// The heading, the sentence of the current step, and the buttons that move through the match.

import { changeWatcher, el, fill, redraw } from "./dom.js";
import { JUMPS, chooseView, togglePlay } from "./keys.js";
import { drawRemarks } from "./log.js";
import { isQuiet } from "./replay.js";
import { icon } from "./symbols.js";
import { takeOver } from "./try-it.js";
import { iconButton, turnName } from "./widgets.js";

const COPIED_MILLISECONDS = 1800;

export function headingPart(replay, host) {
  const [title, facts] = [el("h2"), el("p.facts")];
  const view = el("select", { "aria-label": "View", onchange: changeView });
  const hide = el("input", { type: "checkbox", onchange: () => replay.set({ hideAhead: hide.checked }) });
  const copy = iconButton("link", "Copy a link to this step", copyLink);
  const changed = changeWatcher();

  function changeView() {
    chooseView(replay, view.value === "all" ? null : Number(view.value));
    view.blur(); // so that the arrow keys step again
  }

  async function copyLink() {
    const copied = await navigator.clipboard?.writeText(host.link()).then(
      () => true,
      () => false,
    );
    copy.dataset.says = copied ? "Link copied" : "Copy it from the address bar";
    setTimeout(() => delete copy.dataset.says, COPIED_MILLISECONDS);
  }

  function render() {
    const { data, state } = replay;
    if (changed(data, replay.knows(data.lastStep))) drawTitle(data, replay.knows(data.lastStep));
    const { shown } = replay;
    const seat = shown.state.view === null ? "all" : data.players.indexOf(shown.data.players[shown.state.view]);
    [view.value, hide.checked] = [seat < 0 ? replay.me : seat, state.hideAhead];
    offer.hidden = !data.lacksCatalogue;
    view.disabled = hide.disabled = state.limit !== null || !!replay.player?.variation;
    tryIt.hidden = !replay.player || !!replay.player.variation;
  }

  function drawTitle(data, knowsResult) {
    const seats = [replay.me, 1 - replay.me];
    const [mine, theirs] = seats.map((seat) => el("span", { "data-side": replay.side(seat) }, data.players[seat]));
    const result = data.steps.findLast(({ kind }) => kind === "match_ended")?.text.slice(0, -1) ?? "Unfinished";
    const date = data.date && new Date(data.date).toLocaleDateString(undefined, { dateStyle: "medium" });
    fill(title, mine, el("small", {}, " v "), theirs);
    fill(
      facts,
      knowsResult ? result : "Result hidden",
      date ? ` · ${date} ` : " ",
      data.tags.map((tag) => el("span.tag", {}, tag)),
    );
    const option = (seat) =>
      el("option", { value: seat ?? "all" }, seat === null ? "Everything known" : `As ${data.players[seat]}`);
    fill(view, replay.views.map(option));
  }

  const tools = el(
    "div.tools",
    {},
    copy,
    host.send && iconButton("download", "Export", () => replay.set({ sheet: { form: "export" } })),
    host.store && iconButton("edit", "Edit details", () => replay.set({ sheet: { form: "details" } })),
    iconButton("settings", "Settings and keys", () => replay.set({ sheet: { form: "settings" } }), "?"),
  );
  const flip = iconButton("flip", "Flip the table", () => replay.set({ flipped: !replay.state.flipped }), "F");
  const offer = el(
    "button.offer",
    { onclick: () => host.send({ action: "catalogue" }) },
    "Sync the card catalogue, which lacks a card of this match",
  );
  const tryIt = el(
    "button.button.primary.try-button",
    { title: "Take over at this step (T)", onclick: () => takeOver(replay) },
    icon("hand"),
    "Take over",
  );
  const seeing = el(
    "div.seeing",
    {},
    replay.data.hasBoard && view,
    el("label.check", {}, hide, "Hide what's ahead"),
    flip,
  );
  const under = el("div.title", {}, facts, tryIt);
  return { element: el("header.match-heading", {}, el("div.title", {}, title, tools), under, offer, seeing), render };
}

export function controlsPart(replay) {
  const caption = el("div.caption", { "aria-live": "polite" });
  const mover = (sign, name, kind, direction, key) =>
    iconButton(sign, name, () => replay.shown.move(kind, direction), key);
  const play = el("button.tool-button.play", { title: "Autoplay (Space)", onclick: () => togglePlay(replay.shown) });
  const moves = [
    iconButton("first", "Start", () => replay.shown.go(0), "Home"),
    mover("backTurn", "Previous turn", "turn", -1, "Shift ←"),
    mover("up", "Previous action", "action", -1, "↑"),
    mover("back", "Previous step", "step", -1, "←"),
    play,
    mover("forward", "Next step", "step", 1, "→"),
    mover("down", "Next action", "action", 1, "↓"),
    mover("forwardTurn", "Next turn", "turn", 1, "Shift →"),
    iconButton("last", "End", () => replay.shown.go(replay.shown.end), "End"),
  ];
  const jumps = JUMPS.map(({ kind, key, name, short }) => {
    const onclick = (event) => replay.move(kind, event.shiftKey ? -1 : 1);
    return el(
      "button.jump",
      { "aria-label": `Next ${name}`, title: `Next ${name} (${key.toUpperCase()})`, onclick },
      icon(kind),
      short,
    );
  });

  const playChanged = changeWatcher();

  function render() {
    const { shown } = replay;
    const { state } = shown;
    // A variation moves by whole actions, and the shuffle that ends one says nothing of it.
    const now = shown === replay ? shown.now : (shown.action().findLast((step) => !isQuiet(step)) ?? shown.now);
    const source = shown.sourceOf(now);
    const step = shown === replay ? `step ${now.step}` : "in a variation";
    const place = `${turnName(now.turn)} · ${step}${now.inferred ? " · worked out" : ""}`;
    redraw(
      caption,
      el("p.sentence", {}, shown.sentence(now)),
      drawRemarks(shown, state.index),
      el("p.place", { title: source }, place, source && [` · line ${now.line}: `, el("span.source", {}, source)]),
    );
    if (playChanged(state.playing)) {
      fill(play, icon(state.playing ? "pause" : "play")).setAttribute("aria-label", state.playing ? "Pause" : "Play");
    }
    // With what's ahead hidden, a greyed button would tell that there is no Knock Out to come.
    JUMPS.forEach(({ kind }, at) =>
      jumps[at].classList.toggle("spent", !state.hideAhead && replay.next(kind, 1) === null),
    );
  }

  return { element: el("div.controls", {}, caption, el("div.moves", {}, moves), el("div.jumps", {}, jumps)), render };
}
