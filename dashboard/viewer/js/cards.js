// The panel of a player's cards: those seen so far and, with a decklist, those left and the odds of drawing one.

import { el, percent, plural, redraw, sum } from "./dom.js";
import { cardChip, cardChips, copiesIn } from "./faces.js";
import { drawGuess } from "./guess.js";
import { stepButton, topic } from "./widgets.js";

/** The chance of at least one of some copies in the next draws, as Python's `draw_chance` gives it. */
function drawChance(copies, unseen, draws) {
  let miss = 1;
  for (let drawn = 0; drawn < Math.min(draws, unseen); drawn++)
    miss *= Math.max(unseen - copies - drawn, 0) / (unseen - drawn);
  return 1 - miss;
}

export function cardsPanel(replay) {
  let seat = replay.me;
  const chosen = new Set();
  const draws = el("input.draws", {
    type: "number",
    min: 1,
    max: 60,
    value: 1,
    "aria-label": "Cards to draw",
    oninput: render,
  });
  const drawsLabel = el("label.check", {}, "Draw", draws);
  const [seats, body] = [el("div.segments"), el("div.scroller")];

  function render() {
    // Odds are judged by what the player knew, never by hindsight.
    const { view, index } = replay.state;
    const check = (view ?? seat) === seat && replay.data.deckChecks[seat];
    const left = check && replay.tally(seat).left;
    const seen = replay.tally(view ?? replay.me).seen[seat];
    const pick = (each) => () => {
      seat = each;
      chosen.clear();
      render();
    };
    const button = (each) =>
      el("button", { "aria-pressed": `${each === seat}`, onclick: pick(each) }, replay.data.players[each]);
    redraw(seats, button(replay.me), button(1 - replay.me));
    drawsLabel.hidden = !left;
    redraw(
      body,
      check && check.misfit && drawMisfit(check.misfit),
      left && topic("What is left, and the chance to draw it", drawOdds(replay.board(index, seat).sides[seat], left)),
      topic(`Seen so far: ${plural(sum(seen), "card")}`, cardChips(replay.cards, seen)),
      drawGuess(replay, seat),
      check
        ? drawDeckCheck(replay, check)
        : el("p.quiet", {}, "With this player's decklist, this also shows what is left and the odds of drawing it."),
    );
  }

  function drawOdds(side, left) {
    const unseen =
      side.deck.count + side.hand.count + side.prizes.count - sum(side.hand.cards) - sum(side.prizes.cards);
    const count = Math.min(Math.max(Math.trunc(draws.valueAsNumber) || 1, 1), side.deck.count);
    const chance = (copies) => percent(drawChance(copies, unseen, count));
    const row = ([name, copies]) => {
      const onclick = () => {
        if (!chosen.delete(name)) chosen.add(name);
        render();
      };
      return el(
        "button.odds",
        { "aria-pressed": `${chosen.has(name)}`, onclick },
        cardChip({ ...replay.cards, open: null }, name, copies),
        el("b", {}, chance(copies)),
      );
    };
    const outs = [...chosen].reduce((total, name) => total + copiesIn(left, name), 0);
    const together = chosen.size
      ? [
          el("b", {}, chance(outs)),
          ` to draw ${outs === 1 ? "it" : `one of these ${outs}`} in ${plural(count, "card")}.`,
        ]
      : "Choose cards to get the chance of drawing any of them.";
    return [
      el("p.callout.outs", {}, together),
      replay.cards.sorted(left).map(row),
      el(
        "p.quiet",
        {},
        `${unseen} cards are face down, ${side.deck.count} of them in the deck. The odds take the deck as shuffled.`,
      ),
    ];
  }

  return { element: el("div.cards-panel", {}, el("div.panel-bar", {}, seats, drawsLabel), body), render };
}

function drawMisfit({ message, grave }) {
  const advice = "To name the deck that was played, save its list on the Decks page and choose it under Edit details.";
  return el(grave ? "p.callout.misfit" : "p.callout.misfit.warning", {}, `${message} ${advice}`);
}

/** What the whole match proves about the Prizes, which nobody knew while it was played. */
function drawDeckCheck(replay, { cards, strays, unknown_prizes: unknown, misfit }) {
  if (!replay.knows(replay.data.lastStep)) return null;
  const counts = (field) =>
    Object.fromEntries(cards.filter((card) => card[field]).map((card) => [card.name, card[field]]));
  const stray = ({ name, listed, seen, step }) =>
    stepButton(replay, step, "finding", null, `${name}: ${seen} seen, ${listed} in the list.`);
  const prizes = topic(
    "In the Prizes",
    cardChips(replay.cards, counts("prized")),
    unknown > 0 && [
      el("p.quiet", {}, `${plural(unknown, "Prize")} never showed, and may have been:`),
      cardChips(replay.cards, counts("maybe_prized")),
    ],
  );
  return [!misfit?.grave && prizes, strays.length > 0 && topic("Not in the list", strays.map(stray))];
}
