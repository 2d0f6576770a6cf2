// What opens over the table: a pile, a Pokémon, or a form. The first two follow the steps while they are open.

import { ZONE_NAMES } from "./board.js";
import { capital, el, plural, sum } from "./dom.js";
import { cardChips, tally } from "./faces.js";
import { detailsSheet, exportSheet } from "./forms.js";
import { keyHelp } from "./keys.js";
import { otherReading } from "./pokemon.js";
import { typeSymbol } from "./symbols.js";
import { iconButton } from "./widgets.js";

export function drawSheet(replay, host) {
  const { sheet } = replay.state;
  const forms = { settings: settingsSheet, details: detailsSheet, export: exportSheet };
  const content = sheet && (forms[sheet.form] ?? (sheet.zone ? pileSheet : pokemonSheet))(replay, sheet, host);
  if (!content) return null;
  const [title, ...body] = content;
  const close = () => replay.set({ sheet: null });
  const heading = el("header", {}, el("h3", {}, title), iconButton("close", "Close", close));
  return el(
    "div.veil",
    { onclick: (event) => event.target === event.currentTarget && close() },
    el("section.sheet", { "aria-label": title }, heading, body),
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

function pokemonSheet(replay, { seat, pokemon: id }, host) {
  const pokemon = replay.board().sides[seat].pokemon?.[id];
  if (!pokemon?.name) return null;
  const { name, hp, damage, under, attached, conditions, doubt } = pokemon;
  const { cards } = replay;
  const card = cards.of(name);
  const effects = (list) => list?.map(([type, amount]) => [typeSymbol(type), ` ${capital(type)} ${amount} `]);
  const facts = {
    Type: card.type && [typeSymbol(card.type), ` ${capital(card.type)}`],
    HP: hp && `${Math.max(hp - damage, 0)} of ${hp}`,
    Damage: `${damage}`,
    Conditions: conditions?.map(capital).join(", "),
    "Evolved from": under?.join(" › "),
    Attached: attached && cardChips(cards, tally(attached)),
    Weakness: effects(card.weaknesses),
    Resistance: effects(card.resistances),
    "Printed Retreat Cost": card.retreat?.toString(),
  };
  const rows = Object.entries(facts).map(([label, value]) => !!value && [el("dt", {}, label), el("dd", {}, value)]);
  return [
    `${replay.data.players[seat]}'s ${name}`,
    el("div.profile", {}, cards.picture(name), el("dl", {}, rows)),
    doubt &&
      el(
        "div.callout",
        {},
        el("p", {}, el("b", {}, "Uncertain. "), otherReading(doubt)),
        settleButtons(replay, id, doubt, host),
      ),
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
