// The left of the viewer: the table, with whatever is open over it.

import { drawBoard } from "./board.js";
import { drawPrizeMap, drawRace } from "./charts.js";
import { el, fill, redraw } from "./dom.js";
import { noticePart } from "./notice.js";
import { pickingPart } from "./picking.js";
import { isQuiet } from "./replay.js";
import { drawSheet } from "./sheets.js";
import { drawSpotlight } from "./spotlight.js";

const GLIDE = { duration: 220, easing: "ease-out" };

export function stagePart(replay, host) {
  const [table, over] = [el("div.table"), el("div")];
  const notice = noticePart(replay, host);
  const picking = replay.player && pickingPart(replay.player, table);
  const flags = { boardless: !replay.data.hasBoard };
  const element = el("div.stage", { flags }, table, picking?.element, over, notice.element);
  let drawn = {};

  function render(before) {
    const { shown } = replay;
    const spots = shown.data.hasBoard && spotsOf(shown.board());
    const glides = drawn.shown === shown && drawn.spots !== spots && !matchMedia("(prefers-reduced-motion)").matches;
    const places = glides && placesIn(table);
    // On a phone, the panel that opens a variation lies far below the table.
    if (drawn.shown && drawn.shown !== shown && shown !== replay) element.scrollIntoView({ block: "nearest" });
    drawn = { shown, spots };
    redraw(table, shown.data.hasBoard ? boardOf(shown) : raceOf(shown));
    picking?.render();
    if (places) glide(table, places);
    renderSheet(before.sheet, replay.state.sheet);
    notice.render();
  }

  let opener = null;

  function renderSheet(former, sheet) {
    const subject = sheet?.form ? replay : replay.shown;
    if (subjectOf(sheet) === subjectOf(former)) {
      // A form stays put, so that it keeps what was typed.
      if (!sheet?.form) redraw(over, drawSheet(subject, host));
      return;
    }
    if (!former) opener = element.getRootNode().activeElement;
    fill(over, drawSheet(subject, host));
    // The keyboard follows into a sheet, and back to what opened it. On a phone this also scrolls the sheet into view.
    const card = [...over.querySelectorAll("[data-card]")].find((each) => each.dataset.card === former?.card);
    if (sheet && !sheet.form) (card ?? over.querySelector(".sheet"))?.focus();
    else if (!sheet && !former.form) opener?.focus({ preventScroll: true });
  }

  return { element, render };
}

const subjectOf = (sheet) => sheet && [sheet.form, sheet.card, sheet.seat, sheet.zone, sheet.pokemon].join();

function boardOf(replay) {
  const { data, state, now } = replay;
  // A jump to the end of an action still shows a change, though a shuffle came last.
  const changed = replay.steps.findLastIndex((step, index) => index <= state.index && !isQuiet(step));
  return drawBoard(replay.board(), {
    players: data.players,
    decks: data.decks.map((deck, seat) => (state.hideAhead && seat !== (state.view ?? replay.me) ? "" : deck)),
    cards: replay.cards,
    against: replay.board(state.since ?? changed - 1),
    near: replay.near,
    me: replay.me,
    acting: ["attack_used", "ability_used"].includes(replay.action()[0].kind)
      ? replay.action()[0].pokemon
      : now.pokemon,
    aside: drawSpotlight(replay),
    onOpen: (sheet) => replay.set({ sheet }),
  });
}

/** A scoresheet has no table, so the Prize race takes its place. */
function raceOf(replay) {
  const score = (seat) =>
    el(
      "div.score",
      { "data-side": replay.side(seat) },
      el("b", {}, replay.board().sides[seat].prizes.count),
      el("span.player-name", {}, replay.data.players[seat]),
      el("small", {}, "Prizes left"),
    );
  const scores = el("div.scores", {}, score(replay.near), score(1 - replay.near));
  return el("div.race-board", {}, scores, drawRace(replay, { width: 640, height: 230 }), drawPrizeMap(replay));
}

const spotsOf = (board) => [0, 1].map((seat) => `${board.sides[seat].active}:${board.sides[seat].bench}`).join();

function placesIn(table) {
  return new Map(
    [...table.querySelectorAll(".pokemon")].map((tile) => [tile.dataset.id, tile.getBoundingClientRect()]),
  );
}

/** Let each Pokémon slide from where it was, so that the eye can follow a switch. */
function glide(table, places) {
  const now = placesIn(table);
  for (const tile of table.querySelectorAll(".pokemon")) {
    const [from, to] = [places.get(tile.dataset.id), now.get(tile.dataset.id)];
    if (!from) tile.animate({ opacity: [0, 1], scale: [0.85, 1] }, GLIDE);
    else if (from.x !== to.x || from.y !== to.y) {
      tile.animate({ translate: [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"] }, GLIDE);
    }
  }
}
