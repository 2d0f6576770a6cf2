"""The searching bot: wins that the solver proves, and choices by the win chance."""

import pytest

from eventstore import events as e
from replay.play import SearchingBot, play_again, play_match, standard_decks
from replay.play.engine import play_position
from replay.play.from_position import read_start
from replay.rules import BUILT_IN

REAL = ["Dragapult Dusknoir", "Mega Lucario"]

# Cursed Blast gives up a Prize card for no Knock Out, but brings Fezandipiti within reach of Jet Headbutt and the win.
WIN = """
[you]
prizes = 2
deck = ["10 Basic Psychic Energy"]
active = { card = "Dragapult ex TWM 130", attached = ["Basic Psychic Energy"] }
bench = [{ card = "Dusclops SFA 19" }]

[opponent]
active = { card = "Fezandipiti ex SFA 38", damage = 90 }
bench = [{ card = "Mega Kangaskhan ex MEG 104" }]
"""
# Dragapult can Knock Out nothing, and in the Active Spot it gives up the opponent's last two Prize cards.
RETREAT = """
[you]
deck = ["10 Basic Psychic Energy"]
active = { card = "Dragapult ex TWM 130", attached = ["Basic Psychic Energy"], damage = 250 }
bench = [{ card = "Dreepy TWM 128" }]

[opponent]
prizes = 2
active = { card = "Mega Lucario ex MEG 77", attached = ["Basic Fighting Energy"] }
bench = [{ card = "Riolu MEG 76" }]
"""
# Dreepy falls, and then the same choice comes up as a promotion.
PROMOTION = """
[you]
prizes = 3
deck = ["10 Basic Fighting Energy"]
active = { card = "Mega Lucario ex MEG 77", attached = ["Basic Fighting Energy"] }

[opponent]
deck = ["10 Basic Water Energy"]
active = { card = "Dreepy TWM 128" }
bench = [
    { card = "Dragapult ex TWM 130", attached = ["Basic Psychic Energy"], damage = 250 },
    { card = "Riolu MEG 76" },
]
"""


def played(position, bots):
    """The events from a position on, a list for each turn."""
    turns = [[]]
    for event in play_position(0, read_start(position), bots):
        if isinstance(event, e.TurnStarted) and any(isinstance(each, e.TurnStarted) for each in turns[-1]):
            turns.append([])
        turns[-1].append(event)
    return turns


def test_it_takes_a_sure_win_that_the_sensible_bot_misses():
    assert len(played(WIN, ["sensible", "sensible"])) > 1
    (turn,) = played(WIN, ["searching", "sensible"])
    assert turn[-1] == e.MatchEnded(0, ("prizes",))


def test_it_retreats_rather_than_attack_and_lose():
    plain, searching = (played(RETREAT, [bot, "sensible"]) for bot in ("sensible", "searching"))
    assert plain[1][-1] == e.MatchEnded(1, ("prizes",))
    assert any(isinstance(event, e.Retreated) for event in searching[0]) and len(searching) > 2


def test_it_does_not_promote_the_pokemon_that_would_lose_the_match():
    plain, searching = (played(PROMOTION, ["sensible", bot]) for bot in ("sensible", "searching"))
    assert plain[2][-1] == e.MatchEnded(0, ("prizes",)) and len(searching) > 3


def test_it_plays_the_same_when_it_is_told_only_what_a_player_knows():
    class Wrapper:
        def choose(self, decision):
            return SearchingBot().choose(decision)

    matches = [play_match(seed, decks=REAL, bots=["searching"] * 2)[1:] for seed in range(2)]
    assert [play_match(seed, decks=REAL, bots=[Wrapper] * 2)[1:] for seed in range(2)] == matches
    assert [play_match(seed, decks=REAL)[1:] for seed in range(2)] != matches


def test_its_match_names_it_and_can_be_played_again():
    events = play_match(3, decks=REAL, bots=[SearchingBot, "sensible"])
    assert '"bots":["searching","sensible"]' in events[0].seed and play_again(events).split is None


@pytest.mark.soak
@pytest.mark.parametrize("ruleset", BUILT_IN)
def test_it_finishes_matches_of_both_kinds_of_deck_under_every_ruleset(ruleset):
    for seed in range(4):
        for decks in ((), list(standard_decks().values())):
            assert play_match(seed, ruleset, decks, ["searching"] * 2)[-1].reasons != ("turn_limit",)
