import json
from collections import Counter, defaultdict
from datetime import date

import polars as pl
import pytest

from dashboard.stats import Statistics, event_counting, merge_decks, unmerge_deck
from dashboard.stats.event_projection import EventFolder, project_events
from dashboard.stats.metagame import MetaFilters, Metagame, archetypes, wording
from dashboard.stats.metagame.reading import REPORTS
from eventstore.errors import InputError
from eventstore.records import MarkedAsSample
from eventstore.tournament import LogHandedIn
from eventstore.values import DeckEntry
from replay import Library
from replay.cards.names import name_key
from replay.files import walk
from replay.tournament import change_settings, correct_result, import_tournament, undo_change
from replay.tournament.demo import NAME
from replay.tournament.streams import PREFIX
from tests.dashboard.stats.cups import APRIL, LISTS, MARCH, PULT, ZOROARK, cup, decklist, two_cups
from tests.dashboard.stats.stories import a_win

RECORD = ("deck", "players", "wins", "losses", "ties")
BOTH = [("Pult", 5, 2, 4, 1), ("Zoroark", 4, 4, 2, 1)]


def rows(metagame, report, *columns, cards=(), **filters):
    return metagame.report(report, MetaFilters(**filters), cards).select(columns).rows()


def decks(library, **filters):
    return rows(Metagame(library), "decks", *RECORD, **filters)


def entries(cards):
    return [DeckEntry(**line) for line in decklist(cards)]


@pytest.fixture(scope="module")
def cups(tmp_path_factory):
    with Library(tmp_path_factory.mktemp("home")) as library:
        two_cups(library)
        yield Metagame(library)


def test_a_record_leaves_out_byes_mirrors_missed_rounds_and_double_losses(cups):
    assert rows(cups, "decks", *RECORD) == BOTH
    assert rows(cups, "matchups", "deck", "matches", "wins", "losses", "ties", deck="pult") == [("Pult", 7, 2, 4, 1)]


def test_conversion_counts_only_events_with_a_cut(cups):
    assert rows(cups, "decks", "made_cut", "could_make_cut") == [(1, 3), (1, 2)]


def test_a_share_is_of_the_whole_week_even_for_one_deck(cups):
    assert rows(cups, "trend", "week", "share", deck="Pult") == [(date(2026, 3, 2), 0.6), (date(2026, 3, 30), 0.5)]


@pytest.mark.parametrize(
    ("filters", "names"),
    [
        ({"since": date(2026, 4, 4)}, ["April"]),
        ({"until": date(2026, 3, 7)}, ["March"]),
        ({"format": "Standard"}, ["March"]),
        ({"organiser": "o'shop"}, ["April"]),
        ({"organiser": "7"}, ["March"]),
        ({"min_players": 5}, ["March"]),
        ({"max_players": 4}, ["April"]),
        ({"usual_rules": True}, ["March"]),
        ({"source": "sample"}, []),
    ],
)
def test_filters_choose_events(cups, filters, names):
    assert cups.report("events", MetaFilters(**filters))["name"].to_list() == names


def test_cards_are_counted_by_list_and_by_number(cups):
    played = {card: rest for card, *rest in rows(cups, "cards", "card", "lists", "out_of", "mean_copies", deck="Pult")}
    assert (played["Iono"], played["Judge"]) == ([5, 5, 3.2], [2, 5, 2])
    copies = rows(cups, "copies", "card", "copies", "lists", "wins", "decided")
    assert [row[1:] for row in copies if row[0] == "Iono"] == [(2, 2, 0, 2), (4, 3, 2, 4)]


def test_a_card_is_compared_with_the_lists_that_lack_it(cups):
    columns = ("card", "with_wins", "with_decided", "without_wins", "without_decided", "beyond_chance")
    assert rows(cups, "card-wins", *columns) == [("Judge", 0, 2, 2, 4, False)]
    assert rows(cups, "card-wins", *columns, against="Pult") == [("Rare Candy", 0, 1, 1, 1, False)]


def test_a_card_that_decides_every_match_is_beyond_chance_and_another_is_not(library):
    lists, matches = {}, []
    for at in range(40):
        lists[f"p{at}"] = ("Pult", PULT | {"Judge": at % 2, "Iono": at // 2 % 2})
        lists[f"z{at}"] = ("Zoroark", ZOROARK)
        matches.append((1, f"p{at}", f"z{at}", f"p{at}" if at % 2 else f"z{at}"))
    cup(library, "Big", "2026-03-07", matches, lists)
    found = rows(Metagame(library), "card-wins", "card", "difference", "beyond_chance")
    assert found == [("Judge", 1, True), ("Iono", 0, False)]


def test_the_typical_list_is_the_one_most_like_the_others(library):
    two_cups(library)
    pult, _ = archetypes(library)
    assert (pult.name, pult.players, pult.share, pult.matchups) == ("Pult", 5, 5 / 9, {"Zoroark": (2, 4, 1)})
    assert {name_key(line.name): line.count for line in pult.cards} == {
        name_key(line.name): line.count for line in entries(LISTS["ash"][1])
    }


def test_a_list_differs_in_what_it_adds_lacks_and_counts_otherwise_whatever_its_spelling(cups):
    mine = entries(PULT | {"Ultra Ball": 2, "ULTRA BALL": 2, "Judge": 2, "Dreepy": 3, "Budew": 3})
    found = rows(cups, "differences", "card", "yours", "typical", "lists", "lists_as_yours", cards=mine, deck="Pult")
    assert sorted(found) == [("Budew", 3, 0, 0, 0), ("Dreepy", 3, 4, 5, 0), ("Iono", 0, 4, 5, 0), ("Judge", 2, 0, 2, 2)]


def test_a_player_of_the_events_is_set_beside_the_field_less_themselves(cups):
    columns = ("opponent_deck", "own_wins", "own_decided", "field_wins", "field_decided")
    assert rows(cups, "practice", *columns, player="Ash", deck="Pult") == [
        ("Pult", 1, 1, 0, 0),
        ("Zoroark", 2, 4, 0, 2),
    ]


def test_the_user_is_told_to_practise_against_the_commoner_deck_where_they_are_behind(library):
    opponents = ["Common"] * 20 + ["Rare"] * 10 + ["Easy"] * 10 + ["Unmet"] * 10
    lists = {f"me{at}": ("Pult", PULT) for at in range(50)} | {f"o{at}": (o, ZOROARK) for at, o in enumerate(opponents)}
    matches = [(1, f"me{at}", f"o{at}", f"me{at}" if at % 2 else f"o{at}") for at in range(50)]
    cup(library, "Big", "2026-03-07", matches, lists)
    a_win(decks=("My Pult", "Easy")).file(library)
    for deck in ("Rare", "Common"):
        a_win(players=("Gary", "Ash"), viewpoint=1, decks=(deck, "My Pult")).file(library)
    frame = Metagame(library).report("practice", MetaFilters(deck="Pult", my_deck="My Pult"))
    assert frame.select("opponent_deck", "practise").rows() == [
        ("Common", "behind the field"),
        ("Rare", "behind the field"),
        ("Pult", "never played"),
        ("Unmet", "never played"),
        ("Easy", None),
    ]
    assert frame["gain"][0] == pytest.approx(100 * 0.2 * (0.5 - 5 / 11))
    assert wording.advice(frame)[0] == (
        "Common is 20% of the field. The record against it is 0–1, where the field wins 50%. That gap may be chance."
    )


@pytest.mark.parametrize("name", REPORTS)
def test_every_report_is_empty_where_no_event_fits(cups, name):
    assert cups.report(name, MetaFilters(format="glc", deck="Pult"), entries(PULT)).is_empty()


def test_an_unknown_deck_or_player_is_named(cups):
    with pytest.raises(InputError, match="Did you mean Zoroark"):
        cups.report("cards", MetaFilters(deck="Zoro"))
    with pytest.raises(InputError, match="'Red'"):
        cups.report("practice", MetaFilters(player="Red"))


def test_the_tables_follow_corrections_undoing_removal_merges_and_purges(library):
    march, april = two_cups(library)
    assert decks(library) == BOTH
    correct_result(library, april, 1, "ash", "ash", "a slip")
    assert decks(library) == [("Pult", 5, 3, 3, 1), ("Zoroark", 4, 3, 3, 1)]
    undo_change(library, april)
    assert decks(library) == BOTH
    merge_decks(library, ["Zoroark"], "Pult")
    assert decks(library, deck="Zoroark") == [("Pult", 9, 0, 0, 0)]
    unmerge_deck(library, "Zoroark")
    change_settings(library, march, removed=True)
    assert decks(library) == [("Pult", 2, 0, 2, 0), ("Zoroark", 2, 2, 0, 0)]
    library.store.purge([PREFIX + april])
    assert decks(library) == []
    assert not list(EventFolder(library.home).path.glob("*.parquet"))


def test_lists_with_no_name_follow_what_the_namer_learns(library):
    homebrew = {"Pikachu": 4, "Raichu": 4, "Snorlax": 4}
    cup(library, "Bare", "2026-03-07", APRIL, dict.fromkeys(LISTS, (None, homebrew)))
    [(before, *_)] = decks(library)
    many = [(1, f"a{at}", f"b{at}", 0) for at in range(5)]
    cup(library, "Named", "2026-03-08", many, defaultdict(lambda: ("Sleepy Mice", homebrew)))
    assert before != "Sleepy Mice"
    assert decks(library) == [("Sleepy Mice", 14, 0, 0, 0)]


def test_counting_goes_on_from_where_it_was_killed_and_reads_no_event_twice(library, monkeypatch):
    march, april = two_cups(library)
    read, load = [], event_counting.load_tournament
    monkeypatch.setattr(event_counting, "CHECKPOINT_EVENTS", 1)
    monkeypatch.setattr(event_counting, "load_tournament", lambda *given: read.append(given[1]) or load(*given))

    def kill(*_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        project_events(library, kill)
    assert (decks(library), read) == (BOTH, [march, april])


@pytest.mark.parametrize("harm", [lambda file: file.unlink(), lambda file: file.write_bytes(b"PAR1 nonsense")])
def test_a_lost_or_damaged_table_is_built_again(library, harm):
    two_cups(library)
    project_events(library)
    harm(*EventFolder(library.home).path.glob("pairings-*"))
    assert decks(library) == BOTH


def test_sql_joins_the_tables_of_tournaments(library):
    two_cups(library)
    merge_decks(library, ["Pult"], "Dragapult")
    query = """SELECT name, player, e.deck, count(*) FILTER (won),
        (SELECT sum(count) FROM lists l WHERE l.entry = e.entry)
        FROM events JOIN entries e USING (key) JOIN pairings USING (entry) WHERE made_cut AND place = 1
        GROUP BY name, player, e.deck, e.entry"""
    assert Statistics(library).sql(query).rows == [["March", "Ash", "Dragapult", 3, 60]]


def test_the_sample_metagame_comes_and_goes_with_the_sample_matches_and_never_counts_with_real_events(library):
    sample, match = cup(library, "Sample", "2026-03-07", MARCH), a_win().file(library, MarkedAsSample())
    change_settings(library, sample, sample=True, name=NAME)
    library.store.append(PREFIX + sample, [LogHandedIn(match, "game.txt")], None)
    assert Metagame(library).coverage().events == 7
    assert {sum(line.count for line in deck.cards) for deck in archetypes(library)} == {60}
    library.remove([match])
    assert Metagame(library).sources() == []
    library.restore([match])
    two_cups(library)
    metagame = Metagame(library)
    assert (rows(metagame, "decks", *RECORD), metagame.coverage(MetaFilters(source="sample")).events) == (BOTH, 7)


def test_the_command_prints_reports_and_an_event_without_logs_has_its_cards(cli, home, tmp_path):
    with Library(home) as library:
        march, _ = two_cups(library)
    assert [row["report"] for row in cli("meta", "--json").rows] == list(REPORTS)
    [pult, _] = cli("meta", "decks", "--json", "--format", "standard", "--min-players", 5).rows
    assert [pult[name] for name in (*RECORD, "share")] == ["Pult", 3, 2, 2, 1, 0.6]
    (typical := tmp_path / "typical.txt").write_text(cli("meta", "list").out, encoding="utf-8")
    assert "Your list is the typical Pult" in cli("meta", "differences", "--deck", "Pult", "--list", typical).err
    for name in REPORTS.keys() - {"list", "differences"}:
        assert REPORTS[name].title in cli("meta", name).out
    cards = {row["card"]: row["lists"] for row in cli("tournament", "stats", march, "cards", "--json").rows}
    assert (cards["Ultra Ball"], cards["Judge"]) == (5, 1)


def counted_by_hand(folders):
    """Entries, records and cards, from Limitless's files in plain Python."""
    players, records, cards = Counter(), Counter(), Counter()
    for folder in folders:
        standings, pairings = (json.loads((folder / f"{part}.json").read_bytes()) for part in ("standings", "pairings"))
        deck = {line["player"]: (line.get("deck") or {}).get("name") for line in standings}
        players.update(filter(None, deck.values()))
        for match in pairings:
            one, other = match.get("player1"), match.get("player2")
            if other and deck[one] and deck[other] and deck[one] != deck[other] and match["winner"] != -1:
                for me, them in ((one, other), (other, one)):
                    records[deck[me], deck[them], {me: "wins", them: "losses", 0: "ties"}[match["winner"]]] += 1
        for line in standings:
            for card in (card for section in (line.get("decklist") or {}).values() for card in section):
                cards[deck[line["player"]], name_key(card["name"])] += card["count"]
    return players, records, cards


@pytest.mark.parametrize("step", [4, pytest.param(1, marks=pytest.mark.soak)])
def test_a_real_season_adds_up_as_in_plain_python(shared, library, step):
    folders = sorted((shared / "tournaments" / "season").iterdir())[1 % step :: step]
    import_tournament(library, walk(folders))
    players, records, cards = counted_by_hand(folders)
    metagame, results, totals = Metagame(library), ("wins", "losses", "ties"), Counter()
    matchups = metagame.report("matchups").to_dicts()
    assert +Counter({(r["deck"], r["opponent_deck"], name): r[name] for r in matchups for name in results}) == records
    for (deck, _, result), count in records.items():
        totals[deck, result] += count
    assert sorted(rows(metagame, "decks", *RECORD, "share")) == sorted(
        (deck, count, *(totals[deck, name] for name in results), pytest.approx(count / players.total()))
        for deck, count in players.items()
    )
    for deck, _ in players.most_common(2):
        found = metagame.report("cards", MetaFilters(deck=deck)).select("card", pl.col("lists") * pl.col("mean_copies"))
        expected = {card: count for (of, card), count in cards.items() if of == deck}
        assert {name_key(card): round(count) for card, count in found.rows()} == expected
