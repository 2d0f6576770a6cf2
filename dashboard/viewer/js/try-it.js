// The panel for playing on: taking over, the moves on offer, the line so far, the kept variations, and positions.

import { el, redraw } from "./dom.js";
import { writeNote } from "./notes.js";
import { entriesOf, entryButton, isEnding } from "./picking.js";
import { PLAYING } from "./player.js";
import { keptValue, newId } from "./storage.js";
import { icon } from "./symbols.js";
import { showVariation, variationsOf } from "./variation.js";
import { iconButton, topic, turnName } from "./widgets.js";

const SEEDS = 1_000_000;

const tryButton = (text, onclick, primary) => el("button.button", { flags: { primary }, onclick }, text);

/** Take over at the step on the table, or go back to playing. */
export async function takeOver(replay, start) {
  replay.set({ tab: "try" });
  if (start || !replay.player.variation) await replay.player.start(start);
}

export function tryPanel(replay, host) {
  const { player } = replay;
  const [top, deal] = [el("div"), el("div")];
  const [keeping, kept, positions] = [keepForm(replay, host), keptList(replay, host), player && positionForm(replay)];

  function render() {
    const { variation } = replay.state;
    player?.prepare();
    redraw(
      top,
      player?.variation ? drawPlaying(player) : player && drawInvitation(replay),
      variation && drawLine(variation),
    );
    redraw(deal, variation && drawDeal(replay, variation));
    keeping.render();
    kept.render();
  }

  const element = el("div.scroller.try-panel", {}, top, keeping.element, deal, kept.element, positions);
  return { element, render, focus() {} };
}

const resumeButton = (player) =>
  player.lastLine.read() && tryButton("Go back to your last line", () => player.resume(player.lastLine));

function drawInvitation(replay) {
  const { player } = replay;
  const { players } = replay.data;
  const mover = replay.board().seat ?? replay.me;
  const playAs = (seat) => tryButton(`Play as ${players[seat]}`, () => takeOver(replay, { seat }), seat === mover);
  return topic(
    `Take over at ${turnName(replay.now.turn).toLowerCase()}, step ${replay.now.step}`,
    el("p", {}, "Play on from this table against the bot, or for both sides. The match stays as it was."),
    el(
      "div.buttons",
      {},
      [mover, 1 - mover].map(playAs),
      tryButton("Play both sides", () => takeOver(replay, { bot: false })),
      resumeButton(player),
    ),
    player.busy && el("p.quiet", {}, "Dealing the cards…"),
  );
}

function drawPlaying(player) {
  const { question, variation } = player;
  const { attempt } = variation.line;
  const against = (bot, text) =>
    el("button", { "aria-pressed": `${attempt.bot === bot}`, onclick: () => player.change({ bot }) }, text);
  const entries = entriesOf(question?.options.filter((option) => !isEnding(option)) ?? []);
  return [
    !attempt.goal && el("div.segments", {}, against(true, "Against the bot"), against(false, "Both sides")),
    entries.length > 0 &&
      topic(
        "Moves",
        el(
          "div.entries",
          {},
          entries.map((entry) => entryButton(player, entry)),
        ),
      ),
  ];
}

/** A row an action, each of which shows the table after it. */
function drawLine(variation) {
  const { state, line } = variation;
  // The bot's turn is not told ahead of the table.
  const steps = state.playing && line.id === PLAYING ? variation.steps.slice(0, state.index + 1) : variation.steps;
  const leads = steps.flatMap((step, index) => (step.leads && index > 0 ? [index] : []));
  const row = (index, at) => {
    const [step, end] = [steps[index], (leads[at + 1] ?? steps.length) - 1];
    const effects = steps.slice(index + 1, end + 1).filter(({ kind }) => kind !== "shuffled");
    return el(
      "button.row",
      {
        flags: { heading: step.kind === "turn_started" },
        "data-kind": step.kind,
        "data-side": variation.side(step.seat),
        "aria-current": index <= state.index && state.index <= end && "step",
        onclick: () => variation.go(end),
      },
      el(
        "span.row-text",
        {},
        variation.sentence(step),
        " ",
        el("span.quiet", {}, effects.map((each) => variation.sentence(each)).join(" ")),
      ),
    );
  };
  // The list runs from the bottom up, which keeps it scrolled to its newest row.
  return leads.length > 0 && topic(line.name, el("div.line-rows", {}, el("div", {}, leads.map(row))));
}

function drawDeal({ player }, { line }) {
  const { remarks = [], id, attempt } = line;
  const deal = () => player.change({ seed: 1 + Math.floor(Math.random() * (SEEDS - 1)), moves: [] });
  const isPlayed = id === PLAYING && !attempt.goal;
  if (!remarks.length && !isPlayed) return null;
  return topic(
    "Hidden cards",
    remarks.map((remark) => el("p.quiet", {}, remark)),
    isPlayed &&
      el(
        "div.buttons",
        {},
        player.undoStop ? tryButton("Start again", () => player.change({ moves: [] })) : resumeButton(player),
        tryButton("Start with a new deal", deal),
      ),
  );
}

/** A form of one field, which stays put while the panel is redrawn, so that it keeps what is typed. */
function nameForm(label, button, onName, ...more) {
  const name = el("input", { type: "text", maxlength: 200, placeholder: label, "aria-label": label });
  const onsubmit = (event) => {
    event.preventDefault();
    onName(name.value.trim());
    name.value = "";
    name.blur();
  };
  return [
    el("form.name-form", { onsubmit }, name, el("button.button.primary", { type: "submit" }, button), more),
    name,
  ];
}

function keepForm(replay, host) {
  const [form] = nameForm("A name for this line", "Keep it", (name) => {
    const { attempt, step } = replay.player.variation.line;
    const text = name || `A line from ${turnName(replay.steps[replay.indexOf(step)].turn).toLowerCase()}`;
    host.store({ action: "keep_variation", note: newId(), text, attempt });
  });
  const refusal = el("p.quiet", {}, "This dashboard is read-only, so no line can be kept here.");
  const element = topic("Keep as a variation", host.store ? form : refusal);
  return { element, render: () => (element.hidden = !(replay.player?.variation?.steps.length > 1)) };
}

function keptList(replay, host) {
  let renamed = null;
  const rename = (line) => {
    [renamed, field.value] = [line, line?.name ?? ""];
    render();
    field.select();
  };
  const save = (name) => (name && writeNote(replay, host, renamed.step, name, renamed.id), rename(null));
  const cancel = el("button.button", { type: "button", onclick: () => rename(null) }, "Cancel");
  const [form, field] = nameForm("The variation's new name", "Rename", save, cancel);
  const rows = el("div");

  function row(line) {
    const isOpen = replay.state.variation?.line.id === line.id;
    const remove = () => {
      if (isOpen) replay.set({ variation: null });
      host.store({ action: "delete_note", note: line.id });
    };
    return el(
      "div.note",
      {},
      el(
        "button.moment",
        { "aria-current": isOpen && "step", onclick: () => showVariation(replay, line) },
        icon("variation"),
        el("span", {}, line.name),
        el("small", {}, turnName(replay.steps[replay.indexOf(line.step)].turn)),
      ),
      host.store && [
        iconButton("edit", "Rename variation", () => rename(line)),
        iconButton("trash", "Delete variation", remove),
      ],
    );
  }

  function render() {
    const lines = variationsOf(replay.data).filter(({ kept, step }) => kept && replay.knows(step));
    form.hidden = !lines.some(({ id }) => id === renamed?.id);
    redraw(rows, lines.length ? lines.map(row) : el("p.quiet", {}, "No line has been kept so far."));
  }

  return { element: topic("Variations", rows, form), render };
}

function positionForm(replay) {
  const kept = keptValue("sessionStorage", "position", "");
  const label = "A position as text";
  const oninput = () => kept.write(text.value);
  const text = el("textarea", { rows: 3, placeholder: "Paste a position here", "aria-label": label, oninput });
  text.value = kept.read();

  async function copy() {
    const position = await replay.player.position();
    if (!position) return;
    text.value = position;
    oninput();
    const copied = await navigator.clipboard?.writeText(position).then(
      () => true,
      () => false,
    );
    if (!copied) text.select();
    replay.set({ notice: { message: copied ? "The position is copied." : "Copy the position from the box." } });
  }

  async function open() {
    if (!text.value.trim()) return text.focus();
    await replay.player.start({ position: text.value, name: "From a position" });
  }

  return topic(
    "Position",
    text,
    el("div.buttons", {}, tryButton("Copy this position", copy), tryButton("Open it", open)),
  );
}
