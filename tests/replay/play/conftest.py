"""`scene(...)` lays out a position for the engine to play on from, and `played(ruleset)` gives whole matches."""

from collections import Counter
from functools import cache

import pytest
from msgspec.structs import replace

from eventstore import events as e
from eventstore.values import Face
from replay.play import Deck, Recipe, play_match
from replay.play.actions import legal_actions
from replay.play.combat import checkup, settle_knock_outs
from replay.play.engine import new_game
from replay.play.turns import perform, start_turn
from replay.rules import load_ruleset


def full_name(name):
    """`fire` stands for its Basic Energy, and `double` for Double Colorless Energy."""
    return "Double Colorless Energy" if name == "double" else f"Basic {name.title()} Energy" if name.islower() else name


def name_in(event):
    return getattr(event, "name", None) or getattr(getattr(event, "card", None), "name", None)


class Scene:
    """Seat 0 is to play. Each side is a list of its Pokémon, Active first, each a name or a name and attached cards.

    Within an effect, it takes the first option that `prefer` accepts, or else the first.
    """

    def __init__(self, ruleset, mine, theirs, hand=(), turn=3, coins=(), deck=None, own_cards=()):
        teams = [[[each] if isinstance(each, str) else each for each in team] for team in (mine, theirs)]
        teams = [[list(map(full_name, cards)) for cards in team] for team in teams]
        hands = [list(map(full_name, hand)), []]
        piles = [[name for cards in team for name in cards] + held for team, held in zip(teams, hands, strict=True)]
        piles = [[*pile, "Kangaskhan", *["Basic Metal Energy"] * (59 - len(pile))] for pile in piles]
        decks = tuple(Deck("Scene", dict(Counter(pile)), own_cards=own_cards) for pile in piles)
        self.game = game = new_game(
            Recipe(0, decks, ("", ""), "uniform"), load_ruleset(ruleset), [self] * 2, ("A", "B")
        )
        self.coins, self.prefer, self.asked = list(coins), lambda option: True, []
        game._coins = [self, self]
        game.record(e.TurnOrderSet((turn - 1) % 2))
        for seat in (0, 1):
            game.record(e.Shuffled(seat, order=tuple(piles[seat][::-1])))
            game.record(e.PrizesDealt(seat, 6, game.top(seat, 6, "nobody")))
            game.record(e.CardsDrawn(seat, len(hands[seat]), tuple(map(Face, hands[seat]))))
            for name, *attached in teams[seat]:
                played = game.entering(seat, game.cards[name], "bench" if game.board.sides[seat].active else "active")
                game.record(replace(played, source="deck"))
                for card in attached:
                    game.record(e.CardAttached(seat, played.pokemon, Face(card), "deck", cause="the scene"))
        game.update_hp("the scene")
        self.me, self.they = game.board.sides
        if deck is not None:
            extra = self.they.deck.count - deck
            game.record(e.CardsMoved(1, "deck", "lost_zone", extra, game.top(1, extra, "both")))
        for _ in range(turn):
            self.next_turn()

    def coin(self):
        return self.coins.pop(0)

    def choose(self, decision):
        self.asked.append(decision)
        return next(filter(self.prefer, decision.options), decision.options[0])

    def next_turn(self):
        self.seat = start_turn(self.game)
        self.game.record(e.CardsDrawn(self.seat, 0, reason="turn"))
        self.since = len(self.game.events)

    def end_turn(self):
        """Run the checkup and start the next turn. Returns the checkup's events."""
        since = len(self.game.events)
        self.outcome = checkup(self.game)
        events = self.game.events[since:]
        self.next_turn()
        return events

    def options(self, what):
        """The legal actions of a type, or with a card's or a move's name."""
        actions = legal_actions(self.game, self.seat)
        return [
            each
            for each in actions
            if (isinstance(each, what) if isinstance(what, type) else name_in(each) == full_name(what))
        ]

    def do(self, what, which=0):
        """Take an action and settle Knock Outs. Returns the events."""
        since = len(self.game.events)
        perform(self.game, self.options(what)[which])
        self.outcome = settle_knock_outs(self.game)
        return self.game.events[since:]

    def hits(self, attack):
        return [event for event in self.do(attack) if isinstance(event, e.DamageDealt)]

    def afflict(self, seat, condition):
        self.game.record(e.ConditionApplied(seat, self.game.board.sides[seat].active.id, condition, cause="the scene"))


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
