// What opens over the table: a pile, a Pokémon, a card or a form. The first two follow the steps while they are open.

import { ZONE_NAMES } from "./board.js";
import { drawCardText, factList, printedFacts, printingsOf, typeEffects } from "./card-text.js";
import { capital, el, plural, sum } from "./dom.js";
import { cardChip, cardChips, tally } from "./faces.js";
import { detailsSheet, exportSheet } from "./forms.js";
import { keyHelp } from "./keys.js";
import { otherReading } from "./pokemon.js";
import { typeSymbol } from "./symbols.js";
import { iconButton } from "./widgets.js";

export function drawSheet(replay, host) {
  const { sheet } = replay.state;
  const forms = { settings: settingsSheet, details: detailsSheet, export: exportSheet };
  const draw = sheet && (forms[sheet.form] ?? (sheet.card ? cardSheet : sheet.zone ? pileSheet : pokemonSheet));
  const content = draw?.(replay, sheet, host);
  if (!content) return null;
  const [title, ...body] = content;
  const close = () => replay.set({ sheet: null });
  const back = sheet.from && iconButton("back", "Back", () => replay.set({ sheet: sheet.from }));
  const heading = el("header", {}, back, el("h3", {}, title), iconButton("close", "Close", close));
  return el(
    "div.veil",
    { onclick: (event) => event.target === event.currentTarget && close() },
    el("section.sheet", { "aria-label": title, tabindex: -1 }, heading, body),
  );
}

function pileSheet(replay, { seat, zone }) {
  const pile = replay.board().sides[seat][zone];
  const unknown = pile.count - sum(pile.cards);
  const pictures = replay.cards.sorted(pile.cards).map(([name]) => replay.cards.picture(name));
  return [
    `${replay.data.players[seat]}'s ${ZONE_NAMES[zone]}: ${plural(pile.count, "card")}`,
    cardChips(replay.cards, pile.cards),
    unknown > 0 && el("p.quiet", {}, `${plural(unknown, "card")} not known.`),
    el("div.pictures", {}, pictures),
  ];
}

/** A card's text, and the printing that it shows. `hp` is that of the copy in play, if it is one. */
function textOf(replay, sheet, name, hp) {
  const texts = Object.hasOwn(replay.data.texts, name) ? replay.data.texts[name] : {};
  const printings = printingsOf(texts, hp);
  // A Pokémon may evolve while its sheet is open.
  const chosen = sheet.chosen?.name === name ? sheet.chosen.index : 0;
  const choose = (index) => replay.set({ sheet: { ...sheet, chosen: { name, index } } });
  return [printings[chosen], drawCardText(texts, printings, chosen, choose)];
}

function cardSheet(replay, sheet) {
  const [printing, text] = textOf(replay, sheet, sheet.card);
  const facts = printing && factList(printedFacts(printing, sheet.card));
  return [sheet.card, el("div.profile", {}, replay.cards.picture(sheet.card), facts), text];
}

function pokemonSheet(replay, sheet, host) {
  const { seat, pokemon: id } = sheet;
  const pokemon = replay.board().sides[seat].pokemon?.[id];
  if (!pokemon?.name) return null;
  const { name, hp, damage, under, attached, conditions, doubt } = pokemon;
  const { cards } = replay;
  const card = cards.of(name);
  const [printing, text] = textOf(replay, sheet, name, hp);
  const lower = under?.map((each) => cardChip(cards, each));
  const facts = {
    "English name": printing?.identity !== name && printing?.identity,
    Card: printing?.labels?.join(" · "),
    Type: card.type && [typeSymbol(card.type), ` ${capital(card.type)}`],
    HP: hp && `${Math.max(hp - damage, 0)} of ${hp}`,
    Damage: `${damage}`,
    Conditions: conditions?.map(capital).join(", "),
    "Evolved from": lower && el("div.chips", {}, lower),
    Attached: attached && cardChips(cards, tally(attached)),
    Weakness: typeEffects(card.weaknesses),
    Resistance: typeEffects(card.resistances),
    "Printed Retreat Cost": card.retreat?.toString(),
  };
  return [
    `${replay.data.players[seat]}'s ${name}`,
    el("div.profile", {}, cards.picture(name), factList(facts)),
    doubt &&
      el(
        "div.callout",
        {},
        el("p", {}, el("b", {}, "Uncertain. "), otherReading(doubt)),
        settleButtons(replay, id, doubt, host),
      ),
    text,
  ];
}

function settleButtons(replay, pokemon, doubt, host) {
  const settle = (other) => () => {
    host.store({ action: "settle", place: replay.placeOf(replay.state.index), pokemon, other });
    replay.set({ sheet: null });
  };
  if (!host.store) return el("p.quiet", {}, "This replay is read-only, so it cannot be settled here.");
  return el(
    "div.buttons",
    {},
    el("button.button", { onclick: settle(false) }, "It is as shown"),
    !doubt.vague && el("button.button", { onclick: settle(true) }, "It is the other reading"),
  );
}

function settingsSheet(replay, _, host) {
  const { settings } = replay;
  const choice = (label, name, options) => {
    const onchange = (event) => settings.change(name, event.target.value);
    const items = Object.entries(options).map(([value, text]) =>
      el("option", { value, selected: settings[name] === value }, text),
    );
    return el("label.setting", {}, label, el("select", { onchange }, items));
  };
  const tick = (label, name) => {
    const onchange = (event) => settings.change(name, event.target.checked);
    return el("label.setting", {}, label, el("input", { type: "checkbox", checked: settings[name], onchange }));
  };
  return [
    "Settings and keys",
    tick("Card pictures, fetched from TCGdex", "images"),
    choice("Autoplay speed", "speed", { slow: "Slow", normal: "Normal", fast: "Fast" }),
    host.ownsTheme && choice("Theme", "theme", { "light dark": "As the system", light: "Light", dark: "Dark" }),
    el(
      "dl.keys",
      {},
      keyHelp(host).map(([keys, what]) => [
        el(
          "dt",
          {},
          keys.map((key) => el("kbd", {}, key)),
        ),
        el("dd", {}, what),
      ]),
    ),
  ];
}
