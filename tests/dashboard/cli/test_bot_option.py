"""`--bot searching` on the commands that measure with bots."""

import pytest

from replay.play.bots.strategy import Sensible
from replay.play.bots.strategy.searching import Searching

COMMANDS = [
    ("decks", "test", "Mega Lucario", "--against", "Archaludon", "--matches", "20"),
    ("regress", "impact", "--from", "standard", "--to", "standard", "--matches", "10"),
]


@pytest.mark.parametrize("command", COMMANDS, ids=["decks test", "regress impact"])
def test_the_searching_bot_plays_both_seats_and_takes_no_results_from_the_sensible_one(cli, command, monkeypatch):
    seats = set()
    monkeypatch.setattr(Searching, "choose", lambda self, ask: seats.add(ask.seat) or Sensible.choose(self, ask))
    assert (cli(*command, "--jobs", "1").status, seats) == (0, set())
    assert (cli(*command, "--jobs", "1", "--bot", "searching").status, seats) == (0, {0, 1})
    refused = cli(*command, "--bot", "clever")
    assert refused.status == 2 and "searching" in refused.err
