// What a card says: its numbers, Abilities and attacks, from Python's `card_texts`.

import { capital, el } from "./dom.js";
import { typeSymbol } from "./symbols.js";

/** The printings that a name may be, the likeliest first. `hp` is that of the copy in play, if it is one. */
export function printingsOf(texts, hp) {
  const printings = texts.printings ?? [];
  return printings.toSorted((one, other) => (other.hp === hp) - (one.hp === hp));
}

export const typeEffects = (list) => list?.map(([type, amount]) => [typeSymbol(type), ` ${capital(type)} ${amount} `]);

/** `{label: value}` as a list, without the rows that have no value. */
export const factList = (facts) =>
  el(
    "dl",
    {},
    Object.entries(facts).map(([label, value]) => !!value && [el("dt", {}, label), el("dd", {}, value)]),
  );

export const printedFacts = (printing, name) => ({
  "English name": printing.identity !== name && printing.identity,
  Card: printing.labels?.join(" · "),
  Type: printing.types?.map((type) => [typeSymbol(type), ` ${capital(type)} `]),
  HP: printing.hp,
  "Evolves from": printing.evolvesFrom,
  Weakness: typeEffects(printing.weaknesses),
  Resistance: typeEffects(printing.resistances),
  "Retreat Cost": printing.retreat,
});

/** One of a card's `printings`, with whose words they are and what is in doubt. `onChoose` gets another's index. */
export function drawCardText(texts, printings, chosen, onChoose) {
  const printing = printings[chosen];
  if (!printing) return el("p.callout", {}, "The card catalogue lacks this card, so what it does is not known here.");
  const moves = (printing.moves ?? []).toSorted((one, other) => (other.kind === "ability") - (one.kind === "ability"));
  const parts = [printing.words, ...moves].filter(Boolean);
  const choice = (each, index) =>
    el(
      "button",
      { "aria-pressed": `${index === chosen}`, onclick: () => onChoose(index) },
      each.place ?? `${each.hp} HP`,
    );
  const count = printings.length + (texts.more ?? 0);
  const shown = texts.more ? ` The ${printings.length} likeliest are here.` : "";
  return el(
    "div.card-text",
    {},
    texts.newer && el("p.callout", {}, "This may be a printing that the catalogue lacks, with other numbers and moves."),
    count > 1 && [
      el("p.quiet", {}, `The match does not settle which of ${count} printings this is.${shown}`),
      el("div.segments", { role: "group", "aria-label": "Printing" }, printings.map(choice)),
    ],
    parts.map(drawPart),
    el("p.quiet.text-source", {}, sourceOf(printing, parts)),
  );
}

function drawPart({ kind, name, cost = [], damage, printed, described, unscripted }) {
  const lead = kind === "ability" ? el("span.ability-mark", {}, "Ability") : cost.map((type) => typeSymbol(type));
  const lack = printed ? "prizelog does not play or check this." : "prizelog has neither its text nor a script for it.";
  return el(
    "div.card-part",
    {},
    name && el("div.move-line", {}, el("span.cost", {}, lead), el("b", {}, name), el("b.move-damage", {}, damage)),
    printed && el("p.printed", {}, withSymbols(printed)),
    described && el("p.described", {}, described),
    unscripted && el("p.unscripted", {}, el("b", {}, "Unscripted: "), lack),
  );
}

const SYMBOL_TYPES = {
  G: "grass",
  R: "fire",
  W: "water",
  L: "lightning",
  P: "psychic",
  F: "fighting",
  D: "darkness",
  M: "metal",
  Y: "fairy",
  C: "colorless",
  N: "dragon",
};

/** A card's text writes a type's symbol as `{G}`. */
const withSymbols = (text) =>
  text.split(/\{([GRWLPFDMYCN])\}/).map((piece, index) => (index % 2 ? typeSymbol(SYMBOL_TYPES[piece]) : piece));

function sourceOf(printing, parts) {
  if (printing.unknown) return "The card catalogue lacks this card. This is what the match stores of it.";
  if (printing.invented) return "A practice card, invented for prizelog.";
  const [printed, described] = ["printed", "described"].map((source) => parts.some((part) => part[source]));
  return [
    printed && "The printed English text, from TCGdex.",
    described && "Words in italics are prizelog's description, not the printed text.",
  ]
    .filter(Boolean)
    .join(" ");
}
