"""`scene(...)` lays out a position for the engine to play on from, and `played(ruleset)` gives whole matches."""

from functools import cache

import pytest

from eventstore import events as e
from replay.engine import team
from replay.engine.actions import legal_actions
from replay.engine.choices import Ask, Chooser
from replay.engine.settling import settle
from replay.engine.state import new_state
from replay.engine.turns import begin_turn, step, take_action
from replay.play import built_in_cards, play_match
from replay.play.previews import preview
from replay.play.translation import translate
from replay.rules import load_ruleset


def full_name(name):
    """`fire` stands for its Basic Energy, and `double` for Double Colorless Energy."""
    return "Double Colorless Energy" if name == "double" else f"Basic {name.title()} Energy" if name.islower() else name


def name_in(event):
    return getattr(event, "name", None) or getattr(getattr(event, "card", None), "name", None)


class Scene(Chooser):
    """Seat 0 is to play. Each side is a list of its Pokémon, Active first, each a name or a name and attached cards.

    The cards are the practice cards. Within an effect, it takes the first option that `prefer` accepts, or the first.
    """

    def __init__(self, ruleset, mine, theirs, hand=(), turn=3, coins=(), deck=None, own_cards=()):
        rules, pool = load_ruleset(ruleset), {**built_in_cards(), **{card.name: card for card in own_cards}}

        def card(name):
            return translate(pool[full_name(name)].amended(rules), pool)

        self.coins, self.prefer, self.asked, self.events = list(coins), lambda option: True, [], []
        self.state = state = new_state(rules, ((), ()), self)
        self.me, self.they = state.sides
        for side, pokemons in zip(state.sides, (mine, theirs), strict=True):
            for each in pokemons:
                first, *attached = side.hand[:] = list(map(card, [each] if isinstance(each, str) else each))
                pokemon = team.put_into_play(state, side.seat, first, spot="bench" if side.active else "active")
                for held in attached:
                    team.attach(state, pokemon, held)
            side.prizes, side.deck = [card("metal")] * 6, [*[card("metal")] * 30, card("Kangaskhan")]
        self.me.hand, self.they.deck = list(map(card, hand)), self.they.deck[:deck]
        self.me.ordered = self.they.ordered = True
        settle(state)
        state.turn = turn - 1
        begin_turn(state, 0)
        state.record = self.events.append

    @property
    def outcome(self):
        return self.state.outcome

    def coin(self, state, seat):
        return self.coins.pop(0)

    def card(self, state, seat, zone, cards):
        return cards[0]

    def shuffle(self, state, seat, cards):
        return list(cards)

    def choose(self, ask):
        self.asked.append(ask)
        return next((each for each in ask.options if self.prefer(preview(ask, each))), ask.options[0])

    def end_turn(self):
        """End the turn, run the Checkup, and start the next turn with no draw. Returns the events before that."""
        since, self.state.phase = len(self.events), "end"
        while self.state.phase in ("end", "checkup"):
            step(self.state)
        events = self.events[since:]
        begin_turn(self.state, 1 - self.state.seat)
        return events

    def _actions(self, what):
        ask = Ask(
            self.state, self.state.seat, "action", legal_actions(self.state) if self.state.phase == "turn" else []
        )
        return [
            (choice, event)
            for choice in ask.options
            for event in [preview(ask, choice)]
            if (isinstance(event, what) if isinstance(what, type) else name_in(event) == full_name(what))
        ]

    def options(self, what):
        """The legal actions of a type of event, or with a card's or a move's name, as events."""
        return [event for _, event in self._actions(what)]

    def do(self, what, which=0):
        """Take an action and settle Knock Outs. Returns the events."""
        since = len(self.events)
        take_action(self.state, self._actions(what)[which][0])
        return self.events[since:]

    def hits(self, attack):
        return [event for event in self.do(attack) if isinstance(event, e.DamageDealt)]

    def afflict(self, seat, condition):
        team.afflict(self.state, self.state.sides[seat].active, condition, "the scene")


@pytest.fixture
def scene():
    return Scene


@pytest.fixture(scope="session")
def played():
    @cache
    def matches(ruleset):
        bots = (("sensible", "random"), ("random", "sensible"), ("sensible", "sensible"))
        return [play_match(seed, ruleset, bots=bots[seed % 3]) for seed in range(18)]

    return matches
