"""The best line that needs luck, with its exact chance. The opponent still does their worst."""

from collections import Counter
from collections.abc import Hashable, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from eventstore.events import MatchEvent
from eventstore.values import Zone
from replay.engine.cards import UNKNOWN, Card
from replay.engine.choices import CHANCE, Ask, Choice, ask
from replay.engine.game import Answers, Unanswered
from replay.engine.state import State
from replay.positions.checking import cards_of
from replay.solver.ceiling import Ceiling
from replay.solver.prospects import Prospects
from replay.solver.search import TOO_MANY_PRIZES, OutOfSteps, actions_at, places
from replay.solver.solving import Solution, is_sure
from replay.solver.state_keys import key_of
from replay.solver.steps import after, ending, is_over, question_in

STEPS = 10_000
_LENGTHS = (1, 2, 3, 5, 10)
_STEPS_FOR_AN_OUT = 300
_NEVER, _ALWAYS = Fraction(0), Fraction(1)
_BLANK = Card("", None)  # A card that was drawn and is no out. Unlike an unknown one, it cannot be a Prize card.


class Gamble(NamedTuple):
    """prizes: What it takes, or None for a win. events: One way in which it succeeds.
    outs: The cards, with their copies, of which one in the hand would make it sure. It is empty if no draw helps.
    complete: No line has a better chance.
    """

    prizes: int | None
    chance: Fraction
    outs: dict[str, int]
    events: list[MatchEvent]
    complete: bool


def best_gamble(state: State, sure: Solution | None, unseen: Sequence[Card] = (), steps: int = STEPS) -> Gamble | None:
    """For a win if luck can bring one, and else for one more Prize card than is sure.

    sure: What is sure already. With None, only a win is sought.
    unseen: Where the list is known, the cards that the unknown ones of the deck and the Prize cards are, in any order.
    """
    most = Prospects(state, heads=True, outs=unseen).ceiling()
    goals: list[int | None] = [None] * most.wins + ([sure.prizes + 1] if sure and most.prizes > sure.prizes else [])
    if sure and sure.wins:
        return None
    return next(filter(None, (_gamble(state, goal, unseen, steps // len(goals)) for goal in goals)), None)


def _gamble(state: State, prizes: int | None, unseen: Sequence[Card], steps: int) -> Gamble | None:
    deck, draws = state.sides[state.seat].deck, Prospects(state, heads=True).draws
    hidden = Counter(card for card in (*deck, *unseen) if card.kind and draws)
    outs = Counter({card: n for card, n in hidden.items() if _is_an_out(state, card, prizes)})
    # To tell only the outs apart makes the draws few enough to count. It can only miss a better line.
    masked = state.copy()
    masked.sides[state.seat].deck = [card if card in outs or not card.kind else _BLANK for card in deck]
    tries = [(masked, [card for card in unseen if card in outs], length, True) for length in _LENGTHS]
    best, complete = None, False
    with suppress(OutOfSteps):
        for start, pool, actions, guessing in (*tries, (state, list(unseen), _LENGTHS[-1], False)):
            odds = _Odds(start, prizes, pool, steps, guessing)
            chance = odds.chance(start, actions)
            if chance > (best[0] if best else _NEVER):
                best = chance, odds, start, actions
            steps = odds.steps
        complete = not odds.left_out
    if best is None:
        return None
    chance, odds, start, actions = best
    events, draws = odds.line(start, actions)
    return Gamble(prizes, chance, {card.name: n for card, n in outs.items() if draws}, events, complete)


def _is_an_out(state: State, card: Card, prizes: int | None) -> bool:
    lucky = state.copy()
    side = lucky.sides[state.seat]
    if card not in side.deck and UNKNOWN not in side.deck:
        return False
    side.deck.remove(card if card in side.deck else UNKNOWN)
    side.hand.append(card)
    return is_sure(lucky, _STEPS_FOR_AN_OUT, prizes=prizes)


class _Dealer(Answers):
    """Gives each unknown card that the player turns up a face from the pool, or makes it a blank."""

    def __init__(self, answers: Sequence[int], odds: "_Odds") -> None:
        super().__init__(answers, in_order=True)
        self._odds = odds

    def card(self, state: State, seat: int, zone: Zone, cards: Sequence[Card]) -> Card:
        side, unknown = state.sides[seat], cards.count(UNKNOWN)
        if seat != self._odds.seat or zone == "hand" or not unknown or not self._odds.pool:
            return super().card(state, seat, zone, cards)
        pool, total = self._odds.pool_left(state), side.deck.count(UNKNOWN) + side.prizes.count(UNKNOWN)
        faces = {**pool, _BLANK: total - pool.total()}
        options = [Choice("card", card, amount=n * total, source=zone) for card, n in Counter(cards).items()]
        options = [each for each in options if each.card is not UNKNOWN]
        options += [
            Choice("card", card, amount=n * unknown, source=zone, word="new") for card, n in faces.items() if n > 0
        ]
        chosen = ask(state, CHANCE, "chance", options)
        assert chosen.card
        if chosen.word:
            pile = side.pile(zone)
            pile[pile.index(UNKNOWN, side.top_known if zone == "deck" else 0)] = chosen.card
        return chosen.card


class _Odds:
    """A search for the best chance of one goal: so many Prize cards, or with None, a win."""

    def __init__(self, start: State, prizes: int | None, pool: list[Card], steps: int, guessing: bool) -> None:
        self.seat, self.pool, self.steps, self.left_out = start.seat, pool, steps, False
        side, self._guessing = start.sides[start.seat], guessing
        self._wanted = None if prizes is None else side.prizes_taken + prizes
        self._all = Counter(pool) + Counter(card for card in cards_of(start, side) if card in pool)
        self._known: dict[Hashable, Fraction] = {}

    def pool_left(self, state: State) -> Counter[Card]:
        return self._all - Counter(cards_of(state, state.sides[self.seat]))

    def chance(self, state: State, actions: int) -> Fraction:
        if is_over(state):
            winner, taken = state.outcome and state.outcome.winner, state.sides[self.seat].prizes_taken
            reached = winner == self.seat if self._wanted is None else taken >= self._wanted and winner != 1 - self.seat
            return _ALWAYS if reached else _NEVER
        key = key_of(state), actions
        if key not in self._known:
            self._known[key] = self._best(state, actions)[0]
        return self._known[key]

    def _best(self, state: State, actions: int) -> tuple[Fraction, Choice | None]:
        if state.phase != "turn":
            return self._within(state, None, (), actions, (), {}), None
        best: tuple[Fraction, Choice | None] = _NEVER, None
        for action in self._worth_trying(state, actions):
            if (chance := self._within(state, action, (), actions - 1, (), {})) > best[0]:
                best = chance, action
            if chance == _ALWAYS:
                break
        return best

    def _worth_trying(self, state: State, actions: int) -> list[Choice]:
        prospects = Prospects(state, heads=True, outs=list(self.pool_left(state).elements()) if self.pool else ())
        more = TOO_MANY_PRIZES if self._wanted is None else self._wanted - state.sides[self.seat].prizes_taken
        enough = Ceiling(0, True) if self._wanted is None else Ceiling(more, False)

        def allows(action: Choice | None) -> bool:
            most = (action and prospects.ceiling_after(action)) or prospects.ceiling(enough)
            return most.wins if self._wanted is None else most.prizes >= more

        if not allows(None):
            return []
        options = list(filter(allows, prospects.useful(actions_at(state), more, guessing=self._guessing)))
        self.left_out = self.left_out or actions == 1
        return [action for action in options if actions > 1 or action.verb in ("attack", "pass")] if actions else []

    def _within(
        self,
        before: State,
        action: Choice | None,
        answers: tuple[int, ...],
        actions: int,
        trail: tuple[Hashable, ...],
        seen: dict[Hashable, Fraction],
    ) -> Fraction:
        """trail: The answers, with the cards of one draw in no order. `seen` has the chance after each such trail."""
        if trail not in seen:
            if self.steps <= 0:
                raise OutOfSteps
            self.steps -= 1
            try:
                seen[trail] = self.chance(after(before, action, _Dealer(answers, self)), actions)
            except Unanswered as stop:
                asked = stop.ask
            else:
                return seen[trail]
            chances = {
                at: self._within(before, action, (*answers, at), actions, _extended(trail, asked, at), seen)
                for at in places(asked, self.seat, len(answers))
            }
            seen[trail] = _value(asked, self.seat, chances)
        return seen[trail]

    def line(self, state: State, actions: int) -> tuple[list[MatchEvent], bool]:
        """The events of one way to succeed, and whether it turns up a card of its player's."""
        self.steps, draws, events = STEPS * STEPS, False, list[MatchEvent]()
        while not is_over(state):
            action, answers = self._best(state, actions)[1], tuple[int, ...]()
            actions -= state.phase == "turn"
            seen: dict[Hashable, Fraction] = {}
            trail: tuple[Hashable, ...] = ()
            while asked := question_in(state, action, _Dealer(answers, self)):
                chances = {
                    at: self._within(state, action, (*answers, at), actions, _extended(trail, asked, at), seen)
                    for at in places(asked, self.seat, len(answers))
                }
                place = (min if asked.seat == 1 - self.seat else max)(chances, key=chances.__getitem__)
                draws = draws or (asked.seat == CHANCE and len(set(chances.values())) > 1 and _is_card(asked))
                answers, trail = (*answers, place), _extended(trail, asked, place)
            state = after(state, action, _Dealer(answers, self), events.append)
        return [*map(_without_blanks, events), *ending(state)], draws


def _value(asked: Ask, seat: int, chances: dict[int, Fraction]) -> Fraction:
    if asked.seat != CHANCE:
        return (max if asked.seat == seat else min)(chances.values())
    weights = [option.amount if option else 0 for option in asked.options]
    return sum((weights[at] * chance for at, chance in chances.items()), _NEVER) / sum(weights)


def _is_card(asked: Ask) -> bool:
    return asked.seat == CHANCE and asked.options[0] is not None and asked.options[0].verb == "card"


def _extended(trail: tuple[Hashable, ...], asked: Ask, place: int) -> tuple[Hashable, ...]:
    option = asked.options[place]
    if not (option and _is_card(asked)):
        return (*trail, place)
    # The cards of one draw leave their pile together, so its size tells one draw from the next.
    draw = option.source, *(len(side.pile(option.source)) for side in asked.state.sides)
    last = trail[-1] if trail else None
    earlier = last[1] if isinstance(last, tuple) and last[0] == draw else ()
    return (*trail[: len(trail) - bool(earlier)], (draw, tuple(sorted((*earlier, (id(option.card), option.word))))))


def _without_blanks(event: MatchEvent) -> MatchEvent:
    cards = getattr(event, "cards", ())
    return replace(event, cards=tuple(face for face in cards if face.name)) if cards else event
