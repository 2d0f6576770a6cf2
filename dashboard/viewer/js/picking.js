// Choosing a move by clicking the table: first a card or a Pokémon, and then its target if it has several.
// Each option says what it comes `from` and the Pokémon that it goes `to`, by the names that `nameOf` gives.

import { el, redraw } from "./dom.js";
import { cardSign } from "./symbols.js";

const CLICKABLE = ".pokemon, .hand .chip, .stadium";
const MENU_GAP = 8;

function nameOf(thing) {
  if (thing.matches(".pokemon")) return `pokemon:${thing.dataset.id}`;
  return thing.matches(".stadium") ? "stadium" : `hand:${thing.closest(".side").dataset.seat}:${thing.dataset.card}`;
}

/** Options that differ only in their target make one entry. */
export const entriesOf = (options) => [
  ...Map.groupBy(options, ({ action, note, from }) => action + note + from).values(),
];

/** The option that ends the turn, or picks no more. It has a button of its own under the table. */
export const isEnding = ({ verb }) => verb === "pass" || verb === "none";

const startOf = ({ from, to }) => from ?? to;

/** Play an entry if that leaves no choice, and otherwise ask for its target. */
export function takeEntry(player, options, at = options[0].to) {
  if (options.length === 1) player.choose(options[0]);
  else if (new Set(options.map(({ to }) => to)).size > 1) player.pick({ chosen: options });
  else player.pick({ menu: { at, entries: options.map((option) => [option]), byTarget: true } });
}

/** What a click on this thing could mean. */
function optionsAt({ question, picking: { chosen } }, name) {
  const aimed = chosen?.filter(({ to }) => to === name) ?? [];
  return aimed.length ? aimed : question.options.filter((option) => startOf(option) === name);
}

function click(player, name) {
  if (!player.question) return;
  const [options, { chosen, menu }] = [optionsAt(player, name), player.picking];
  if (!options.length || menu?.at === name) return player.pick({});
  if (chosen?.some(({ to }) => to === name)) return takeEntry(player, options);
  if (chosen?.[0].from === name) return player.pick({});
  const entries = entriesOf(options);
  // An attack ends the turn, so a click on a Pokémon always shows what it would do first.
  const asksFirst = player.question.kind === "action" && !name.startsWith("hand");
  if (entries.length > 1 || asksFirst) player.pick({ menu: { at: name, entries } });
  else takeEntry(player, entries[0]);
}

export function entryButton(player, options, byTarget = false) {
  const [{ action, target, note, card, from }] = options;
  const { cards } = player.variation;
  const words = byTarget ? target || action : options.length > 1 ? `${action}…` : `${action} ${target}`;
  return el(
    "button.entry",
    {
      flags: { hinted: options.includes(player.picking.hint?.option) },
      "aria-pressed": player.picking.chosen?.[0] === options[0] && "true",
      title: note,
      onclick: () => takeEntry(player, options, from ?? options[0].to),
    },
    el("b", {}, card && cardSign(card, cards.of(card)), el("span", {}, words)),
    !byTarget && note && el("small", {}, note),
  );
}

/** Marks on `table` what can be clicked, takes those clicks, and gives the element that holds the menus. */
export function pickingPart(player, table) {
  const [tray, menu] = [el("div.tray", { role: "group" }), el("div.move-menu", { role: "group" })];
  const element = el("div.picking", {}, tray, menu);

  function onClick(event) {
    const { variation, question, picking } = player;
    const thing = event.target.closest(CLICKABLE);
    if (variation?.state.playing) variation.go(variation.end);
    else if (question && thing && (player.busy || optionsAt(player, nameOf(thing)).length)) {
      const name = nameOf(thing);
      player.whenReady(() => click(player, name));
    } else if (question && (picking.chosen || picking.menu)) player.pick({});
    else return;
    event.stopPropagation();
  }

  // A click plays a card, so the other button, or a long press, reads it.
  function onRead(event) {
    const thing = player.question && event.target.closest(CLICKABLE);
    if (!thing) return;
    event.preventDefault();
    thing.onclick(event);
  }

  table.addEventListener("click", onClick, { capture: true });
  table.addEventListener("contextmenu", onRead);

  function mark({ options }, { chosen, hint }) {
    for (const thing of table.querySelectorAll(CLICKABLE)) {
      const name = nameOf(thing);
      const mine = chosen ? chosen.filter(({ to }) => to === name) : options.filter((each) => startOf(each) === name);
      const isTarget = mine.some(({ to, from }) => to === name && (chosen || !from));
      const isHeld = (chosen?.[0].from ?? player.picking.menu?.at) === name;
      const state = isTarget ? "target" : isHeld ? "held" : mine.length ? "playable" : null;
      if (state) thing.dataset.move = state;
      if (hint && [hint.option.from, hint.option.to].includes(name)) thing.classList.add("hinted");
      if (mine[0]?.note && thing.matches(".chip")) thing.title = `${thing.dataset.card}: ${mine[0].note}`;
      // Counters that are shared out reach the table together, after the last.
      const given = options.find(({ to, given }) => given && to === name)?.given;
      if (given) thing.dataset.given = `+${given}`;
    }
  }

  function drawMenu({ at, entries, byTarget }) {
    const thing = [...table.querySelectorAll(CLICKABLE)].find((each) => nameOf(each) === at);
    const read =
      thing &&
      el("button.entry.read", { onclick: (event) => (player.pick({}), thing.onclick(event)) }, "Read the card");
    redraw(
      menu,
      entries.map((entry) => entryButton(player, entry, byTarget)),
      read,
    );
    const [stage, box] = [table.getBoundingClientRect(), (thing ?? table).getBoundingClientRect()];
    const within = (start, size, room) => Math.max(Math.min(start, room - size - MENU_GAP), MENU_GAP);
    const [width, height] = [menu.offsetWidth, menu.offsetHeight];
    const isBeside = box.right + width + 2 * MENU_GAP < stage.right;
    const left = isBeside ? box.right + MENU_GAP : box.x + (box.width - width) / 2;
    const top = isBeside ? box.y + (box.height - height) / 2 : box.y - height - MENU_GAP;
    menu.style.left = `${within(left - stage.x, width, stage.width)}px`;
    menu.style.top = `${within(top - stage.y, height, stage.height)}px`;
  }

  function render() {
    const { question, picking } = player;
    // What is not on the table, such as the cards of a search, lies in a tray over the far side.
    const isLoose = (option) => !isEnding(option) && !option.from && (option.card || !option.to);
    const loose = question && question.kind !== "action" ? question.options.filter(isLoose) : [];
    tray.hidden = !loose.length || !!picking.chosen || !!picking.menu;
    menu.hidden = !question || !picking.menu;
    table.classList.toggle("asking", !!question);
    if (!question) return;
    mark(question, picking);
    if (!menu.hidden) drawMenu(picking.menu);
    if (tray.hidden) return;
    tray.setAttribute("aria-label", question.title);
    const entries = entriesOf(loose).map((entry) => entryButton(player, entry));
    redraw(tray, el("h3", {}, question.title), el("div.entries", {}, entries));
  }

  return { element, render };
}
