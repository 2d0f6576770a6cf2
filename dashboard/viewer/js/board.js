// The table. `drawBoard` needs nothing else of the viewer, so any page can show a board, or two.

import { el, plural, signed, sum, times } from "./dom.js";
import { cardButton, cardChip, copiesIn } from "./faces.js";
import { drawPokemon } from "./pokemon.js";
import { icon } from "./symbols.js";

export const ZONE_NAMES = { hand: "Hand", deck: "Deck", prizes: "Prizes", discard: "Discard", lost_zone: "Lost Zone" };
const BENCH_SPOTS = 5;

/**
 * A board from Python's `board_data`, which sizes itself to the `.stage` that it is put in.
 *
 * options.players, options.cards: Both names, and a `cardIndex`.
 * options.against: Another board. Whatever differs from it is marked.
 * options.near: The seat at the bottom. options.me: The seat in the user's colour.
 * options.acting: The id of a Pokémon to point out. options.aside: What to show beside the Active Pokémon.
 * options.onOpen: Gets `{seat, zone}` or `{seat, pokemon}` when one is clicked.
 */
export function drawBoard(board, options) {
  const table = { against: board, near: 0, me: 0, decks: [], onOpen() {}, ...options, board };
  const [near, far] = [table.near, 1 - table.near];
  return el(
    "div.board",
    {},
    drawSide(table, far, "far"),
    el(
      "div.middle",
      {},
      drawStadium(table),
      el("div.actives", {}, drawActive(table, far), drawActive(table, near)),
      el("div.aside", {}, table.aside),
    ),
    drawSide(table, near, "near"),
  );
}

export const sideOf = (seat, me) => (seat == null ? null : seat === me ? "mine" : "theirs");
const differs = (one, other) => one !== other && JSON.stringify(one, sortedKeys) !== JSON.stringify(other, sortedKeys);
const sortedKeys = (_, value) =>
  value && typeof value === "object" && !Array.isArray(value) ? Object.entries(value).sort() : value;

function drawSide(table, seat, place) {
  const bench = table.board.sides[seat].bench ?? [];
  const empty = times(Math.max(BENCH_SPOTS - bench.length, 0), () => el("div.spot"));
  return el(
    `section.side.${place}`,
    { "data-side": sideOf(seat, table.me), "data-seat": seat, "aria-label": table.players[seat] },
    el("div.seat", {}, drawPlayer(table, seat), drawHand(table, seat)),
    drawPrizes(table, seat),
    el(
      "div.bench",
      { flags: { crowded: bench.length > 6 } },
      bench.map((id) => drawInPlay(table, seat, id)),
      empty,
    ),
    el(
      "div.piles",
      {},
      ["deck", "discard", "lost_zone"].map((zone) => drawPile(table, seat, zone)),
    ),
  );
}

function drawPlayer({ board, players, decks }, seat) {
  const deck = el("span.deck-name", { title: decks[seat] }, decks[seat]);
  const status = board.winner === seat ? "Winner" : board.phase === "turn" && board.seat === seat ? "To play" : null;
  return el(
    "div.player",
    { flags: { "to-play": status } },
    el("span.player-name", { title: players[seat] }, players[seat]),
    el("span.player-line", {}, status && el("span.status", {}, status), deck),
  );
}

function drawActive(table, seat) {
  const id = table.board.sides[seat].active;
  const pokemon = id == null ? el("div.spot", {}, "Active") : drawInPlay(table, seat, id);
  return el("div.active", { "data-side": sideOf(seat, table.me), "data-seat": seat }, pokemon);
}

function drawInPlay({ board, against, cards, acting, onOpen }, seat, id) {
  const [side, other] = [board.sides[seat], against.sides[seat]];
  const [pokemon, was] = [side.pokemon[id], other.pokemon?.[id]];
  const moved = (side.active === id) !== (other.active === id);
  const marked = moved || (pokemon !== was && differs({ ...pokemon, doubt: null }, { ...was, doubt: null }));
  return drawPokemon(id, pokemon, {
    cards,
    was,
    marked,
    acting: acting === id,
    onOpen: () => onOpen({ seat, pokemon: id }),
  });
}

function drawStadium({ board, against, cards, players, me }) {
  const { stadium } = board;
  const flags = { changed: differs(stadium, against.stadium) };
  if (!stadium) return el("div.stadium-spot", {}, el("div.spot", { flags }, "Stadium"));
  return el(
    "div.stadium-spot",
    {},
    cardButton(
      cards,
      stadium.name,
      "stadium",
      { flags, "data-side": sideOf(stadium.owner, me) },
      cards.picture(stadium.name),
      el("span.eyebrow", {}, icon("stadium"), "Stadium"),
      el("b", {}, stadium.name),
      el("small", {}, players[stadium.owner]),
    ),
  );
}

/** A pile that opens on a click, with how much its count differs. */
function pileButton({ board, against, players, onOpen }, seat, zone, ...children) {
  const [pile, was] = [board.sides[seat][zone], against.sides[seat][zone]];
  const change = pile.count - was.count;
  const label = `${players[seat]}'s ${ZONE_NAMES[zone]}, ${plural(pile.count, "card")}`;
  return el(
    "button.pile",
    {
      flags: { changed: change, empty: !pile.count },
      "data-zone": zone,
      "aria-label": label,
      onclick: () => onOpen({ seat, zone }),
    },
    children,
    change !== 0 && el("span.change", {}, signed(change)),
  );
}

function drawPile(table, seat, zone) {
  const { count } = table.board.sides[seat][zone];
  if (zone === "lost_zone" && !count) return null;
  const stack = el("span.stack", { flags: { back: zone === "deck" && count } }, el("b", {}, count));
  return pileButton(table, seat, zone, stack, el("small", {}, ZONE_NAMES[zone]));
}

function drawPrizes(table, seat) {
  const { count } = table.board.sides[seat].prizes;
  const spots = times(Math.min(Math.max(count, 6), 9), (index) => el("i", { flags: { back: index < count } }));
  const label = el("small", {}, el("b", {}, count), count === 1 ? " Prize" : " Prizes");
  return pileButton(table, seat, "prizes", el("span.prize-cards", {}, spots), label);
}

function drawHand(table, seat) {
  const [hand, was] = [table.board.sides[seat].hand, table.against.sides[seat].hand];
  const chips = table.cards.sorted(hand.cards).map(([name, count]) => {
    const hindsight = copiesIn(hand.hindsight, name) === count;
    const flags = { new: count > copiesIn(was.cards, name), hindsight };
    return cardChip(table.cards, name, count, {
      flags,
      title: hindsight ? `${name}, known from later in the log` : name,
    });
  });
  const unknown = hand.count - sum(hand.cards);
  const backs =
    unknown > 0 &&
    el(
      "span.backs",
      { title: `${unknown} not known` },
      times(Math.min(unknown, 20), () => el("i.back")),
    );
  const count = pileButton(table, seat, "hand", el("b", {}, hand.count), el("small", {}, "Hand"));
  return el("div.hand", {}, count, el("div.chips", { flags: { many: chips.length > 10 } }, chips, backs));
}
