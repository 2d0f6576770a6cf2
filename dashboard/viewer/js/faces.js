// Cards that are not in play: as chips, as lists, and as pictures.

import { el } from "./dom.js";
import { cardSign } from "./symbols.js";

const KIND_ORDER = ["pokemon", "supporter", "item", "trainer", "tool", "stadium", "special_energy", "energy"];
const failedPictures = new Set();

/**
 * What a match knows of its cards.
 *
 * imageService: Null unless the user has asked for pictures.
 * open: Gets the name of a card that is clicked. Without it, cards are not buttons.
 */
export function cardIndex(cards, imageService = null, open = null) {
  const of = (name) => (Object.hasOwn(cards, name) ? cards[name] : {});
  const rank = (name) => KIND_ORDER.indexOf(of(name).kind) + 1 || KIND_ORDER.length + 1;
  return {
    of,
    open,
    /** `{name: count}` as pairs, Pokémon first. */
    sorted: (counts) => Object.entries(counts ?? {}).sort(([a], [b]) => rank(a) - rank(b) || a.localeCompare(b)),
    picture: (name) => (imageService && of(name).image ? picture(`${imageService}/${of(name).image}/low.webp`) : null),
  };
}

function picture(src) {
  if (failedPictures.has(src)) return null;
  const onerror = (event) => {
    failedPictures.add(event.target.getAttribute("src"));
    event.target.remove();
  };
  return el("img.picture", { onerror, src, alt: "", referrerpolicy: "no-referrer" });
}

/** An element of these classes that opens a card's text on a click, where the index can do that. */
export function cardButton(cards, name, classes, attributes, ...children) {
  if (!cards.open) return el(`span.${classes}`, attributes, children);
  return el(`button.${classes}`, { ...attributes, "data-card": name, onclick: () => cards.open(name) }, children);
}

export function cardChip(cards, name, count = 1, { flags, title } = {}) {
  const card = cards.of(name);
  return cardButton(
    cards,
    name,
    "chip",
    { "data-kind": card.kind, "data-type": card.type, flags, title: title ?? name },
    cardSign(name, card),
    el("span.chip-name", {}, name),
    count > 1 && el("b", {}, `×${count}`),
  );
}

export function cardChips(cards, counts) {
  return el(
    "div.chips",
    {},
    cards.sorted(counts).map(([name, count]) => cardChip(cards, name, count)),
  );
}

export function tally(names = []) {
  const counts = Object.create(null);
  for (const name of names) counts[name] = (counts[name] ?? 0) + 1;
  return counts;
}

export const copiesIn = (counts, name) => (counts && Object.hasOwn(counts, name) ? counts[name] : 0);
