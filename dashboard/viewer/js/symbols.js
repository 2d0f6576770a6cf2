// Our own drawings, on a grid of 24: a symbol for each type, and the icons of the controls.

import { capital, el } from "./dom.js";

const TYPE_SHAPES = {
  grass:
    "M20 4C10 4 4.5 8 4.5 14c0 1.5.4 2.8 1.1 3.8C8 13.5 11 11 15 9c-3.5 3-6.3 6-8.3 11.5l1.9.6.9-2.2C17 20 20 13 20 4z",
  fire: "M12.5 2.5c.5 4.5 6 6.5 6 12a6.5 6.5 0 0 1-13 0c0-2.5 1.2-4.2 2.6-5.5.2 1.6.8 2.6 1.7 3C9.5 8 10.3 5 12.5 2.5z",
  water: "M12 2.5c3 4.5 6.5 8 6.5 12a6.5 6.5 0 0 1-13 0c0-4 3.5-7.5 6.5-12z",
  lightning: "M14.5 2 5.5 13.5h5L9 22l9.5-12h-5.3z",
  psychic:
    "M2 12c5-8.5 15-8.5 20 0-5 8.5-15 8.5-20 0zm10-4.2a4.2 4.2 0 1 0 0 8.4 4.2 4.2 0 0 0 0-8.4zm0 2.2a2 2 0 1 1 0 4 2 2 0 0 1 0-4z",
  fighting: "M4.5 7h3v5h-3zm4-1.5h3V12h-3zm4 0h3V12h-3zm4 1.5h3v5h-3zm-12 6h15v2.5l-3 4.5h-9l-3-4.5z",
  darkness: "M13 3a9 9 0 1 0 8 12.5A7.5 7.5 0 0 1 13 3z",
  metal: "M7.3 3.8h9.4l4.8 8.2-4.8 8.2H7.3L2.5 12zM12 8.3a3.7 3.7 0 1 0 0 7.4 3.7 3.7 0 0 0 0-7.4z",
  fairy: "M12 20.5C5.5 16 3.5 12.5 3.5 9.5A4.5 4.5 0 0 1 12 7.4a4.5 4.5 0 0 1 8.5 2.1c0 3-2 6.5-8.5 11z",
  dragon: "M3 19C4 10 10 4.5 21 4c-2.5 2.5-3 4.5-2 7.5-3-.5-4.5 1-4.5 4-3-1.5-5-.5-6 2.5-2-1-3.5-.5-5.5 1z",
  colorless: "m12 2.5 2.5 5.2 5.7-.5L17 12l3.2 4.8-5.7-.5-2.5 5.2-2.5-5.2-5.7.5L7 12 3.8 7.2l5.7.5z",
};

const ICON_STROKES = {
  first: "M6 5v14M18 6l-7 6 7 6",
  last: "M18 5v14M6 6l7 6-7 6",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  backTurn: "M11 6l-6 6 6 6M19 6l-6 6 6 6",
  forwardTurn: "M13 6l6 6-6 6M5 6l6 6-6 6",
  up: "M6 15l6-6 6 6",
  down: "M6 9l6 6 6-6",
  play: "M8 5l11 7-11 7z",
  pause: "M8 5v14M16 5v14",
  flip: "M8 20V5M4 9l4-4 4 4M16 4v15M12 15l4 4 4-4",
  link: "M10 14a4 4 0 0 0 6 0l3-3a4 4 0 0 0-6-6l-1 1M14 10a4 4 0 0 0-6 0l-3 3a4 4 0 0 0 6 6l1-1",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  edit: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  settings: "M4 7h9M19 7h1M4 17h1M11 17h9M16 4v6M8 14v6",
  close: "M6 6l12 12M18 6L6 18",
  trash: "M5 7h14M10 4h4M7 7l1 13h8l1-13",
  restore: "M5 5v5h5M5 10a7.5 7.5 0 1 1 0 5",
  target: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16zM12 9a3 3 0 1 0 0 6 3 3 0 0 0 0-6z",
  knockout: "M12 3l2 5 5-3-2 5 5 2-5 2 2 5-5-3-2 5-2-5-5 3 2-5-5-2 5-2-2-5 5 3z",
  prize: "M8 4h8v6a4 4 0 0 1-8 0zM8 6H4c0 3 1 5 4 5M16 6h4c0 3-1 5-4 5M12 14v6M8 20h8",
  coin: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16zM12 8v8",
  finding: "M6 21V4h12l-3 4.5 3 4.5H6",
  note: "M4 5h16v11H10l-4 4v-4H4z",
  bookmark: "M7 4h10v16l-5-4-5 4z",
  attack: "M5 19L19 5M19 5h-5M19 5v5M6 13l5 5",
  ability: "M12 3l2.2 6.8L21 12l-6.8 2.2L12 21l-2.2-6.8L3 12l6.8-2.2z",
  card: "M7 3h10a1 1 0 0 1 1 1v16a1 1 0 0 1-1 1H7a1 1 0 0 1-1-1V4a1 1 0 0 1 1-1zM9 8h6",
  supporter: "M12 4a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7zM5 20a7 6 0 0 1 14 0",
  tool: "M15 4a5 5 0 0 0-4.5 7L4 17.5 6.5 20l6.5-6.5A5 5 0 0 0 20 9l-3 1.5L13.5 7z",
  stadium: "M3 20h18M5 20V10M19 20V10M12 20V10M3 10l9-6 9 6z",
  variation: "M7 3v18M7 15c0-5 11-2 11-9M15 8l3-3 3 3",
  hand: "M6 3l13 9-6 1.5L10 20z",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  hint: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  lead: "M4 17l6-6 4 4 6-8M15 7h5v5",
  look: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zM15.5 15.5L21 21",
};

export function icon(name) {
  return el("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": "true" }, el("path", { d: ICON_STROKES[name] }));
}

export function typeShape(type) {
  if (!Object.hasOwn(TYPE_SHAPES, type)) return null;
  return el("svg.shape", { viewBox: "0 0 24 24", "aria-hidden": "true" }, el("path", { d: TYPE_SHAPES[type] }));
}

export function typeSymbol(type, label = capital(type)) {
  return el("span.symbol", { "data-type": type, role: "img", title: label, "aria-label": label }, typeShape(type));
}

/** A basic Energy is its type's symbol. A Special Energy is a square with its initials. */
export function energySymbol(name, card) {
  if (card.type) return typeSymbol(card.type, name);
  const words = name.split(/[\s-]+/).filter((word) => /^\p{Lu}/u.test(word) && !/^[EÉ]nerg/.test(word));
  const initials = words.length > 1 ? words[0][0] + words[1][0] : (words[0] ?? name).slice(0, 2);
  return el("span.symbol.special", { role: "img", title: name, "aria-label": name }, initials);
}

const KIND_ICONS = { supporter: "supporter", tool: "tool", stadium: "stadium", item: "card", trainer: "card" };

/** The small sign of what a card is, if that is known. */
export function cardSign(name, card) {
  if (card.kind === "special_energy") return energySymbol(name, card);
  if (card.type) return typeSymbol(card.type);
  return KIND_ICONS[card.kind] ? icon(KIND_ICONS[card.kind]) : null;
}
