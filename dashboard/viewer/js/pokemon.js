// A Pokémon in play.

import { capital, el, signed, times } from "./dom.js";
import { copiesIn, tally } from "./faces.js";
import { energySymbol, icon, typeShape } from "./symbols.js";

/** `was` is the same Pokémon on the board that this one is compared with, and `marked` says that they differ. */
export function drawPokemon(id, pokemon, { cards, was, marked, acting, onOpen }) {
  const { name, under = [], conditions = [], doubt } = pokemon;
  const flags = { changed: marked, acting, uncertain: doubt, "face-down": !name };
  const { type } = cards.of(name);
  const hurt = was ? pokemon.damage - was.damage : 0;
  return el(
    "button.pokemon",
    {
      flags,
      style: !type && tint(under[0] ?? name),
      "data-id": id,
      "data-type": type,
      "aria-label": describePokemon(pokemon),
      onclick: onOpen,
    },
    times(Math.min(under.length, 2), (depth) => el("i.beneath", { style: `--depth: ${depth + 1}` })),
    name ? drawFace(pokemon, cards, was) : el("span.face.back"),
    el(
      "span.conditions",
      {},
      conditions.map((each) => el("span.condition", { "data-condition": each }, capital(each))),
    ),
    pokemon.damage > 0 && el("span.damage", { title: `${pokemon.damage} damage` }, pokemon.damage),
    hurt !== 0 && el("span.hurt", { flags: { healed: hurt < 0 } }, signed(-hurt)),
    doubt && [el("span.doubt-mark", {}, "?"), el("span.doubt", { role: "tooltip" }, otherReading(doubt))],
  );
}

/** With no type to go by, each evolution line gets a muted colour of its own, too grey to pass for a type's. */
function tint(basic = "") {
  const hue = [...basic].reduce((hash, letter) => (hash * 31 + letter.codePointAt(0)) % 360, 0);
  return `--type: oklch(0.52 0.055 ${hue})`;
}

function drawFace(pokemon, cards, was) {
  const { name, under = [], attached = [] } = pokemon;
  const { type } = cards.of(name);
  const [energy, tools] = [[], []];
  const [had, seen] = [tally(was ? was.attached : attached), tally()];
  for (const each of attached) {
    const card = cards.of(each);
    const isEnergy = card.kind?.endsWith("energy");
    const sign = isEnergy
      ? energySymbol(each, card)
      : el("span.tool", { title: each }, icon("tool"), el("span", {}, each));
    seen[each] = copiesIn(seen, each) + 1;
    sign.classList.toggle("new", seen[each] > copiesIn(had, each));
    (isEnergy ? energy : tools).push(sign);
  }
  return el(
    "span.face",
    {},
    el(
      "span.art",
      {},
      typeShape(type),
      cards.picture(name),
      el("span.pokemon-name", {}, name),
      under.length > 0 && el("span.under", {}, under.join(" › ")),
    ),
    el("span.held", {}, el("span.energy", { flags: { many: energy.length > 5 } }, energy), tools),
    drawHp(pokemon),
  );
}

function drawHp({ hp, damage }) {
  const left = Math.max(hp - damage, 0);
  const level = left / hp > 0.5 ? "high" : left / hp > 0.2 ? "middle" : "low";
  return el(
    "span.hp",
    { flags: { unknown: !hp } },
    el("span.hp-bar", {}, !!hp && el("i", { "data-level": level, style: `width: ${(100 * left) / hp}%` })),
    el("span.hp-text", {}, hp ? [el("b", {}, left), `/${hp}`] : "HP ?"),
  );
}

function describePokemon({ name, hp, damage, under = [], attached = [], conditions = [], doubt }) {
  if (!name) return "A face-down Pokémon";
  const held = Object.entries(tally(attached)).map(([card, count]) => (count > 1 ? `${count} ${card}` : card));
  const parts = [
    under.length ? `${name} on ${under.toReversed().join(" and ")}` : name,
    hp ? `${Math.max(hp - damage, 0)} of ${hp} HP` : `${damage || "no"} damage`,
    held.length ? `with ${held.join(", ")}` : "nothing attached",
    ...conditions.map(capital),
  ];
  return [...parts, ...(doubt ? ["uncertain"] : [])].join(", ");
}

export function otherReading(doubt) {
  return doubt.vague
    ? "The log allows other readings of its damage or cards."
    : `The log also allows: ${describePokemon(doubt)}.`;
}
