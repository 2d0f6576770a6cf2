"""Small logs written for these tests, and a catalogue whose numbers and texts are invented."""

import json
from textwrap import dedent

import pytest

from eventstore import events as e
from replay import Match
from replay.cards import Catalogue, load
from replay.live.parse import parse_logs
from replay.live.rebuild import rebuild
from replay.rules import load_ruleset

SETUP = """\
Setup
Red chose heads for the opening coin flip.
Red won the coin toss.
Red decided to go first.
Red drew 7 cards for the opening hand.
- 7 drawn cards.
   • {hand}
Blue drew 7 cards for the opening hand.
- 7 drawn cards.
Red played Bud to the Active Spot.
Blue played Cub to the Active Spot.

Red's Turn
Red drew Sun Energy.
"""
HAND = "Bud, Bud, Bud, Bloom, Sun Energy, Moon Energy, Lantern"


def pokemon(number, name, hp, stage="Basic", **facts):
    return card(number, name, "Pokemon", hp=hp, stage=stage, types=["Grass"], **facts)


def card(number, name, category, **facts):
    place = {"id": f"sv06-{number}", "localId": str(number), "set": "sv06", "regulationMark": "H"}
    return {**place, "name": {"en": name}, "category": category, **facts}


def ability(name, text):
    return [{"type": "Ability", "name": {"en": name}, "effect": text}]


def attack(name, *cost):
    return {"name": {"en": name}, "cost": cost, "damage": 20}


CARDS = [
    pokemon(1, "Bud", 60, retreat=1, attacks=[attack("Soak", "Water")]),
    pokemon(2, "Bloom", 100, "Stage1", evolveFrom={"en": "Bud"}),
    pokemon(3, "Cub", 70, attacks=[attack("Nip")]),
    pokemon(4, "Cub", 50),
    pokemon(5, "Rock", 80, abilities=ability("Hold On", "When it would fall, its HP becomes 10.")),
    pokemon(6, "Mole", 90, abilities=ability("Unearth", "Attach one Energy out of the discard pile to anyone.")),
    card(7, "Cloak", "Trainer", trainerType="Tool", effect="The Basic Pokémon this card is attached to gets +40 HP."),
    card(8, "Fog", "Trainer", trainerType="Stadium", effect="Tools here have no effect."),
    card(9, "Tonic", "Trainer", trainerType="Item", effect="Heal a little from your Active Pokémon."),
    card(10, "Skates", "Trainer", trainerType="Tool", effect="Its holder has no Retreat Cost."),
    card(101, "Lantern", "Trainer", trainerType="Item"),
    *(card(102 + index, name, "Energy") for index, name in enumerate(["Sun Energy", "Moon Energy"])),
]


@pytest.fixture(scope="session")
def catalogue(tmp_path_factory):
    home = tmp_path_factory.mktemp("cards")
    (home / "cards.jsonl").write_text("\n".join(map(json.dumps, CARDS)), encoding="utf-8")
    return load(home, home / "cards.jsonl")


class Game(Match):
    def at(self, text):
        """The board once the last line that holds this text has been applied."""
        line = max(number for number, each in enumerate(self.lines, 1) if text in each)
        return [board for board in self.boards() if board.line <= line][-1]

    def of(self, kind):
        return [event for event in self.events if isinstance(event, kind)]


@pytest.fixture
def play():
    """Rebuild a log that goes on from Red's first draw. Red copied it, so it shows Red's hand."""

    def play(text, hand=HAND, cards=None, setup=SETUP, contradicted=False):
        text = setup.format(hand=hand) + dedent(text).lstrip("\n")
        game = Game(rebuild(parse_logs(text)[0], Catalogue.empty() if cards is None else cards, load_ruleset()))
        game.lines = text.split("\n")
        assert not game.of(e.LineUnread)
        assert bool(game.of(e.LineContradicted)) == contradicted, game.of(e.LineContradicted)
        return game

    return play
