import pytest
from msgspec.structs import replace

from eventstore import Face, InputError
from eventstore import events as e
from eventstore import records as r
from replay.home.filing import prepare


def game(players=("Red", "Misty"), pokemon="Staryu", damage=20, **header):
    red, misty = players.index("Red"), players.index("Misty")
    return [
        e.MatchStarted(players, **header),
        e.TurnOrderSet(misty),
        e.PrizesDealt(red, 6),
        e.PokemonPlayed(misty, 1, Face(pokemon), "active", "deck"),
        e.TurnStarted(1, misty),
        e.LineUnread("?", line=7),
        e.TurnStarted(2, red),
        e.DamageDealt(misty, 1, damage),
        e.PrizesTaken(red, 2),
        e.MatchEnded(red, ("concession",)),
    ]


def test_a_summary_says_how_the_match_went():
    expected = r.MatchFiled(("Red", "Misty"), "recorded", "standard", 2, True, 0, ("concession",), first=1)
    assert prepare(game()).summary == replace(expected, prizes_taken=(2, 0), unread_lines=(7,))


def test_a_match_that_is_cut_short_has_no_winner():
    summary = prepare(game()[:-1]).summary
    assert (summary.finished, summary.winner) == (False, None)


def test_ids_are_the_same_in_every_version_of_prizelog():
    assert prepare(game()).id == "103f58c83121f136f4c0"


def test_an_occasion_keeps_two_equal_games_apart():
    assert prepare(game(occasion="round 1")).id != prepare(game(occasion="round 2")).id


def test_an_imported_matchs_id_follows_its_letters_and_not_its_events():
    def id_of(events, letters):
        return prepare(events, source=r.SourceKept("text"), letters=letters).id

    assert id_of(game(), "abc") == id_of(game(damage=30), "abc") != id_of(game(), "abd")


def test_both_players_logs_have_one_game_key_in_any_language():
    def key(**changes):
        return prepare(game(source="live", **changes)).summary.game_key

    assert key() == key(players=("Misty", "Red"), pokemon="Sterndu") != key(damage=30)


@pytest.mark.parametrize(
    ("extra", "cause"),
    [(r.TagsSet(()), "not an event of a match"), (e.TossWon(2), "cannot be stored"), (e.Promoted(0, 9), "step 10")],
)
def test_events_that_are_not_a_match_are_refused(extra, cause):
    with pytest.raises(InputError, match=cause):
        prepare([*game(), extra])


def test_a_match_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr("replay.home.filing.EVENTS_MAX", 9)
    with pytest.raises(InputError, match="10 events, and the limit is 9"):
        prepare(game())


def test_equal_events_get_one_id_wherever_their_strings_came_from():
    def events(text):
        return [
            e.MatchStarted(("Red", "Blue"), ruleset=text("standard"), decks=tuple([text("")] * 2)),
            e.CardsDrawn(0, 1, (e.Face("Bud", text("both")),), text("effect")),
            e.PokemonPlayed(0, 1, e.Face("Bud"), text("bench")),
        ]

    assert prepare(events(str)).id == prepare(events(lambda text: text.encode().decode())).id
    assert prepare(events(str)).id == prepare([e.MatchStarted(("Red", "Blue")), *events(str)[1:]]).id
