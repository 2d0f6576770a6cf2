"""A `Game` stops at every choice, and can be copied and resumed there."""

from random import Random

import pytest

from replay.cards import parse_decklist
from replay.engine.choices import CHANCE, Choice, Chooser
from replay.engine.game import Game
from replay.engine.state import new_state
from replay.engine.turns import play_out
from replay.rules import load_ruleset
from replay.scripts.pool import find_card

DECK = """
4 Dreepy TWM 128
4 Drakloak TWM 129
3 Dragapult ex TWM 130
2 Munkidori TWM 95
2 Fezandipiti ex SFA 38
3 Rare Candy
3 Ultra Ball
3 Crushing Hammer
2 Judge
2 Crispin
2 Boss's Orders
2 Lucky Helmet
4 Basic Fire Energy
4 Basic Psychic Energy
"""


class Straight(Chooser):
    """Plays at random with no stop, and keeps each answer as its option's place."""

    in_order = True

    def __init__(self, seed):
        self._random, self.answers, self.seats = Random(seed), [], set()

    def choose(self, ask):
        self.answers.append(self._random.randrange(len(ask.options)))
        self.seats.add(ask.seat)
        return ask.options[self.answers[-1]]


def start(chooser):
    deck = tuple(find_card(entry) for entry in parse_decklist(DECK).entries for _ in range(entry.count))
    return new_state(load_ruleset("standard"), (deck, deck), chooser)


@pytest.mark.parametrize("seed", range(3))
def test_a_game_that_is_copied_at_every_choice_gives_the_events_of_a_straight_run(seed):
    straight, events = Straight(seed), []
    state = start(straight)
    game = Game(state, record=True)
    state.record = events.append
    outcome = play_out(state)
    assert straight.seats == {0, 1, CHANCE}

    for answer in straight.answers:
        stray, options = game.copy(), game.choices().options
        stray.apply(options[answer - 1])  # Another way, which must leave no trace.
        game = game.copy()
        game.apply(options[answer])
    assert game.choices() is None
    assert (list(game.events), game.state.outcome) == (events, outcome)


def test_a_game_refuses_what_it_did_not_offer():
    game = Game(start(Chooser()))
    asked = game.choices()
    with pytest.raises(ValueError, match="not one of the options"):
        game.apply(Choice("pass"))
    assert game.choices() is asked
