"""`table(...)` reads a small position of real cards, for the engine to play on from."""

import json

import pytest

from replay.engine.actions import legal_actions
from replay.engine.choices import Chooser
from replay.engine.turns import step, take_action
from replay.positions.reading import read_position


def _toml(value):
    if isinstance(value, dict):
        return f"{{{', '.join(f'{key} = {_toml(each)}' for key, each in value.items())}}}"
    return f"[{', '.join(map(_toml, value))}]" if isinstance(value, list) else json.dumps(value, ensure_ascii=False)


def _pokemon(given):
    """A card's line, or a tuple of that, attached cards and a dict of more keys. `fire` is a Basic Fire Energy."""
    card, *rest = [given] if isinstance(given, str) else given
    attached = [f"Basic {each.title()} Energy" if each.islower() else each for each in rest if isinstance(each, str)]
    return {"card": card, "attached": attached, **(rest[-1] if rest and isinstance(rest[-1], dict) else {})}


def _side(team, more):
    return {"active": _pokemon(team[0]), "bench": list(map(_pokemon, team[1:])), **more}


def _names(option):
    """What an option can be asked for by."""
    if option is None:
        return {"no"}
    named = (option.card, option.move, *(each.card for each in (option.pokemon, option.to) if each))
    return {option.verb, *(each.name for each in named if each)}


class Table(Chooser):
    """A team is listed Active first. `you` and `opponent` are more keys of a side, and `keys` those of the file."""

    def __init__(self, mine, theirs, hand=(), coins=(), you=None, opponent=None, **keys):
        keys |= {"you": _side(mine, {"hand": list(hand), **(you or {})}), "opponent": _side(theirs, opponent or {})}
        self.state = read_position("\n".join(f"{key} = {_toml(value)}" for key, value in keys.items()))
        self.events, self.asked, self.coins, self._picks = [], [], list(coins), []
        self.state.chooser, self.state.record = self, self.events.append
        self.me, self.they = self.state.sides

    def choose(self, ask):
        """The next of the picks, if it is on offer, and otherwise the first option."""
        self.asked.append(ask)
        for option in ask.options:
            if self._picks and self._picks[0] in _names(option):
                del self._picks[0]
                return option
        return ask.options[0]

    def coin(self, state, seat):
        return self.coins.pop(0)

    def card(self, state, seat, zone, cards):
        return cards[0]

    def _actions(self, name):
        """By a move's name, the name of a card in the hand, or a verb."""
        actions = legal_actions(self.state) if self.state.phase == "turn" else []
        return [each for each in actions if name in (each.verb, getattr(each.move or each.card, "name", None))]

    def can(self, name):
        return bool(self._actions(name))

    def do(self, name, *picks):
        """Take an action, making the picks in turn, and return its events."""
        since, self._picks = len(self.events), list(picks)
        take_action(self.state, self._actions(name)[0])
        assert not self._picks, "a pick was never on offer"
        return self.events[since:]

    def next_turn(self):
        """Play on to the other player's first choice."""
        self.state.phase = "end"
        while self.state.phase not in ("turn", "over"):
            step(self.state)


@pytest.fixture
def table():
    return Table
