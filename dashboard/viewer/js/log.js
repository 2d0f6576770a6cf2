// The list of what happened, grouped by turn.

import { changeWatcher, el, fill } from "./dom.js";
import { icon } from "./symbols.js";
import { showVariation, variationsOf } from "./variation.js";

const ROW_SIGNS = {
  attack_used: "attack",
  ability_used: "ability",
  trainer_played: "card",
  stadium_played: "stadium",
  knocked_out: "knockout",
  prizes_taken: "prize",
  coin_flipped: "coin",
  match_ended: "prize",
  line_unread: "finding",
  line_contradicted: "finding",
};

export function logPanel(replay) {
  const search = el("input.search", {
    type: "search",
    placeholder: "Search the match",
    "aria-label": "Search the match",
  });
  const original = el("input", { type: "checkbox" });
  const list = el("div.log", { onclick: choose });
  const nothing = el("p.quiet.padded", { hidden: true }, "No step matches.");
  const changed = changeWatcher();
  let [rows, current] = [[], null];

  function choose(event) {
    const index = rows.indexOf(event.target.closest(".row"));
    if (index >= 0) replay.go(index);
  }

  function render() {
    if (changed(replay.data, replay.state.view, original.checked)) {
      rows = drawRows(replay, original.checked);
      fill(list, byTurn(replay, rows), nothing);
    }
    filterRows(replay, rows, searchable(search.value).trim());
    nothing.hidden = rows.some((row) => !row.hidden);
    current?.removeAttribute("aria-current");
    current = rows[replay.state.index];
    current.setAttribute("aria-current", "step");
    keepInSight(list, current);
  }

  search.addEventListener("input", render);
  search.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    const found = rows.flatMap((row, index) => (row.hidden || row.dataset.context ? [] : [index]));
    if (found.length) replay.go(found.find((index) => index > replay.state.index) ?? found[0]);
  });
  original.addEventListener("change", render);
  const hasSource = Object.keys(replay.data.lines).length > 0;
  const bar = el("div.panel-bar", {}, search, hasSource && el("label.check", {}, original, "Original lines"));
  return { element: el("div.log-panel", {}, bar, list), render, focus: () => search.focus() };
}

const searchable = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").replaceAll("’", "'").toLowerCase();

function drawRows(replay, withSource) {
  const stress = nameStresser(Object.keys(replay.data.cards));
  return replay.steps.map((step, index) => {
    const source = replay.sourceOf(step);
    const turn = step.kind === "turn_started";
    const row = el(
      "div.row",
      {
        flags: { effect: !step.leads, heading: turn },
        "data-kind": step.kind,
        "data-step": step.step,
        "data-side": replay.side(step.seat),
      },
      el("span.row-sign", {}, ROW_SIGNS[step.kind] && icon(ROW_SIGNS[step.kind])),
      el(
        "span.row-text",
        {},
        turn
          ? [el("b", {}, `Turn ${step.turn}`), " ", replay.data.players[step.seat]]
          : stress(replay.sentence(step), step.name),
        withSource && source && step.line !== replay.steps[index - 1]?.line && el("code", {}, source),
        drawRemarks(replay, index),
      ),
      turn && replay.data.race.length > 0 && drawScore(replay, index),
    );
    row.words = searchable(`${row.textContent} ${source ?? ""}`);
    return row;
  });
}

function drawScore(replay, index) {
  const left = [replay.me, 1 - replay.me].map((seat) => replay.board(index).sides[seat].prizes.count);
  return el("small", { title: "Prizes left" }, left.join("–"));
}

/** The findings and notes of one step. */
export function drawRemarks(replay, index) {
  return [
    replay.findings
      .get(index)
      ?.map(({ message, rule, caveat }) =>
        el(
          "span.remark.finding",
          { flags: { warning: caveat }, title: caveat || rule },
          icon("finding"),
          caveat && "Warning: ",
          message,
        ),
      ),
    replay.notes.get(index)?.map((note) => drawNoteRemark(replay, note)),
  ];
}

function drawNoteRemark(replay, { id, text, variation }) {
  const line = variation && variationsOf(replay.data).find((each) => each.id === id);
  if (!line) return el("span.remark", {}, icon(text ? "note" : "bookmark"), text || "Bookmark");
  const onclick = (event) => (event.stopPropagation(), showVariation(replay, line));
  return el("button.remark", { title: "Show this variation", onclick }, icon("variation"), line.name);
}

/** A function that sets the names of cards in a sentence in bold, and that of its attack or Ability. */
function nameStresser(names) {
  const escaped = (name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  const words = (list) => new RegExp(`(?<![\\p{L}\\d])(${list.map(escaped).join("|") || "(?!)"})(?![\\p{L}\\d])`, "u");
  const cards = words(names.filter(Boolean).sort((a, b) => b.length - a.length));
  const stress = (text) => text.split(cards).map((part, at) => (at % 2 ? el("b", {}, part) : part));
  return (text, move) => {
    const at = move ? text.lastIndexOf(move) : -1;
    if (at < 0) return stress(text);
    return [stress(text.slice(0, at)), el("b", {}, move), text.slice(at + move.length)];
  };
}

function byTurn(replay, rows) {
  const sections = [el("section.turn")];
  rows.forEach((row, index) => {
    if (replay.steps[index].kind === "turn_started") sections.push(el("section.turn"));
    sections.at(-1).append(row);
  });
  return sections;
}

/** Show the rows that may be known and that fit the search, each under its turn's heading. */
function filterRows(replay, rows, words) {
  const until = replay.state.hideAhead ? replay.state.index : rows.length;
  let turnHasAny = false;
  for (let index = rows.length - 1; index >= 0; index--) {
    const row = rows[index];
    const fits = index <= until && row.words.includes(words);
    const heading = replay.steps[index].kind === "turn_started";
    if (heading) row.dataset.context = fits ? "" : "yes";
    const hidden = !(fits || (heading && turnHasAny));
    if (row.hidden !== hidden) row.hidden = hidden;
    turnHasAny = !heading && (turnHasAny || fits);
  }
}

/** Scroll the list alone, and never the page around it. */
function keepInSight(list, row) {
  if (row.hidden) return;
  const top = row.parentElement.offsetTop + (row.classList.contains("heading") ? 0 : row.offsetTop);
  const margin = list.clientHeight / 4;
  const [lowest, highest] = [top + row.offsetHeight + margin - list.clientHeight, top - margin];
  list.scrollTop = Math.min(Math.max(list.scrollTop, lowest), highest);
}
