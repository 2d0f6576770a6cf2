import pytest

from eventstore import Face
from eventstore import events as e
from eventstore.values import Doubt
from replay import Library

POSITION = [
    e.MatchStarted(("[red]Red\x1b[2J", "Misty")),
    e.PrizesDealt(0, 6),
    e.CardsDrawn(0, 3, (Face("Iono", "owner"),)),
    e.PokemonPlayed(0, 1, Face("Dreepy"), "active", "deck", hp=70),
    *(e.PokemonPlayed(1, number, Face(f"Staryu{number}"), source="deck") for number in range(2, 10)),
    e.TurnStarted(1, 0),
    e.CardAttached(0, 1, Face("Basic Fire Energy"), "deck"),
    e.CardAttached(0, 1, Face("[/b]Belt"), "deck"),
    e.StadiumPlayed(1, Face("Artazon"), "deck"),
    e.DamageDealt(0, 1, 30),
    e.DamageDealt(1, 2, 20),
    e.ConditionApplied(0, 1, "poisoned"),
    e.DoubtsChanged(0, (Doubt(1, "Dreepy", 10),)),
]


def record(home, events):
    with Library(home) as library:
        return library.record(events)


@pytest.mark.parametrize("width", [40, 80, 200])
def test_a_board_shows_all_that_is_on_the_table_within_the_terminal(cli, home, monkeypatch, width):
    monkeypatch.setenv("COLUMNS", str(width))
    out = cli("show", record(home, POSITION)).out
    for expected in (r"[red]Red\x1b[2J", "40/70", "● Fire", "[/b]Belt", "POISONED", "Artazon (Misty)", "20 damage"):
        assert expected in out
    assert all(f"Staryu{number}" in out for number in range(2, 10))
    assert "Iono, 2 unseen" in out
    assert max(map(len, out.splitlines())) <= width


def test_an_uncertain_pokemon_is_marked_with_its_other_reading(cli, home):
    match = record(home, POSITION)
    out = " ".join(cli("show", match).out.split())
    assert "? uncertain" in out
    assert "may instead be Dreepy with 10 damage" in out
    assert "uncertain" not in cli("show", match, "--step", -2).out


def test_a_board_quotes_its_line_unless_it_is_one_players_view(cli, match):
    assert "No Benched Pokémon for backup. Red wins." in cli("show", match).out
    assert "Line" not in cli("show", match, "--view", "Surge").out


def test_a_scoresheet_shows_prizes_and_no_table(cli, home):
    events = [
        e.MatchStarted(("Red", "Misty"), "scoresheet"),
        e.PrizesDealt(0, 6),
        e.PrizesTaken(0, 2),
        e.MatchEnded(None),
    ]
    out = cli("show", record(home, events)).out
    assert ("4 Prizes left" in out, "A tie" in out, "Hand" in out) == (True, True, False)


def test_a_step_past_the_end_is_wrong_usage(cli, home):
    assert cli("show", record(home, POSITION), "--step", 99).status == 2
