// The likely rest of the opponent's list, which the server guessed for each step from the cards seen by then.

import { el, plural, sum } from "./dom.js";
import { cardChips, cardIndex } from "./faces.js";
import { statesOf } from "./patches.js";
import { topic } from "./widgets.js";

const guessesByStep = new WeakMap();

export function drawGuess(replay, seat) {
  const { guesses } = replay.data;
  if (guesses?.seat !== seat) return null;
  if (!guessesByStep.has(guesses)) guessesByStep.set(guesses, statesOf(guesses.patches));
  const { name, sure, rest } = guessesByStep.get(guesses)[replay.state.index];
  if (!name) return null;
  const deck = el("p.callout", {}, sure ? "This looks like " : "Unsure so far. It may be ", el("b", {}, name), ".");
  if (!sum(rest)) return topic("A guess at the deck", deck, el("p.quiet", {}, "No list like it is known."));
  return topic(
    `A guess at the other ${plural(sum(rest), "card")}`,
    deck,
    cardChips(cardIndex(guesses.cards), rest),
    el("p.quiet", {}, "These have not been seen. They are what lists with the cards seen so far most often play."),
  );
}
