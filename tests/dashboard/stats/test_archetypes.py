"""The names that decks are counted under."""

import json

from dashboard.stats import Filters, Statistics, merge_decks, name_deck
from dashboard.stats.browsing import deck_merges, with_deck_names
from dashboard.stats.list_filters import sides_that_fit
from dashboard.stats.projection import backlog
from eventstore import events as e
from eventstore.values import Face
from replay import Library
from replay.cards import format_decklist
from replay.files.input_file import InputFile
from replay.play.pool import standard_decks
from replay.tournament import change_settings, import_tournament, tournaments
from tests.dashboard.stats.stories import Story

HAND = ("Dreepy", "Budew", "Fezandipiti ex", "Ultra Ball", "Rare Candy", "Charmander", "Iono")


def game(hand, *lines, players=("Ash", "Misty")):
    """Ash plays these evolution lines, and Misty only a Drilbur."""
    story = Story(players, viewpoint=0).deal(0, hand).deal(1)
    for at, (basic, *stages) in enumerate(lines):
        story.play(0, basic, 70, "bench" if at else "active")
        story.add(*(e.Evolved(*story.pokemon[basic], Face(stage), source="deck") for stage in stages))
    return story.play(1, "Drilbur", 70, "active").turn().add(e.MatchEnded(0, ("concession",)))


def set_up(**more):
    return game(HAND, ("Dreepy", "Drakloak", "Dragapult ex"), ("Charmander", "Charmeleon", "Charizard ex"), **more)


def decks(library, **filters):
    return dict(Statistics(library).report("decks", Filters(**filters)).select("deck", "matches").rows())


def test_a_players_deck_keeps_its_name_in_a_game_where_it_never_set_up(library):
    stalled = game((*HAND[:5], "Iono", "Iono"), ("Dreepy",)).file(library)
    set_up(players=("Brock", "Misty")).file(library)
    assert decks(library, player="Ash") == {"Dragapult Dusknoir": 1}
    set_up().file(library)
    assert decks(library, player="Ash") == {"Dragapult Charizard": 2}
    assert with_deck_names(library, [library.entry(stalled)])[0].decks[0].name == "Dragapult Charizard"
    assert Statistics(library).coverage(Filters(player="Misty", opponent_deck="Dragapult Charizard")).matches == 3
    name_deck(library, stalled, "Ash", "Mine")
    assert decks(library, player="Ash") == {"Dragapult Charizard": 1, "Mine": 1}


def test_filters_and_merges_go_by_the_names_of_earlier_releases_too(cli, home):
    former = "Charizard ex / Dragapult ex"
    with Library(home) as library:
        match = set_up().file(library)
        game((*HAND[1:], "Riolu"), ("Riolu", "Mega Lucario ex")).file(library)
        assert decks(library, deck=former) == {"Dragapult Charizard": 1}
        entries, names = with_deck_names(library, library.entries()), deck_merges(library)
        assert [each.id for each in entries if sides_that_fit(each, Filters(deck=former), names)] == [match]
        assert [row["match"] for row in cli("find", "--deck", former, "--json").rows] == [match]
        merge_decks(library, [former], "Mega Lucario ex")
        assert decks(library) == decks(library, deck=former) == {"Mega Lucario ex": 2}
        assert backlog(library) == 0


def an_event(label, deck):
    cards = [
        {"count": each.count, "name": each.name, "set": each.set_code, "number": each.number} for each in deck.entries
    ]
    lines = [{"player": name, "deck": {"name": label}, "decklist": {"pokemon": cards}} for name in "ab"]
    pairings = [{"round": 1, "phase": 1, "table": 1, "player1": "a", "player2": "b", "winner": "a"}]
    lines = [line | {"name": line["player"], "placing": at} for at, line in enumerate(lines, 1)]
    return [
        InputFile(f"{name}.json", json.dumps(each).encode())
        for name, each in (("standings", lines), ("pairings", pairings))
    ]


def test_lists_and_logs_take_the_name_that_an_imported_event_gives(cli, home, tmp_path, monkeypatch):
    monkeypatch.setattr("replay.tournament.archetypes._EVENTS_WORTH_A_FILE", 1)
    deck, file = standard_decks()["Mega Excadrill"], tmp_path / "list.txt"
    file.write_text(format_decklist(deck.entries), encoding="utf-8")

    def names():
        monkeypatch.setattr("replay.tournament.archetypes._kept", {})  # as in a new process
        [row] = cli("decks", "name", file, "--json").rows
        return row["archetype"], *decks(library)

    with Library(home) as library:
        game((), ("Beldum", "Metang"), ("Genesect ex",), ("Drilbur", "Mega Excadrill ex")).file(library)
        assert names() == ("Mega Excadrill", "Mega Excadrill")
        import_tournament(library, an_event("Drill Box", deck), event="Cup")
        assert names() == names() == ("Drill Box", "Drill Box")
        merge_decks(library, ["Drill Box"], "Mole")
        assert names() == ("Mole", "Mole")
        change_settings(library, tournaments(library)[0].id, removed=True)
        assert names() == ("Mega Excadrill", "Mega Excadrill")
