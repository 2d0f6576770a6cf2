"""How single positions are projected, and the tables against a plain count over real matches."""

from collections import Counter
from math import comb

import pytest

from dashboard.stats import EVERYONE, REPORTS, Filters, Statistics
from dashboard.stats.facts import rows_of
from eventstore import events as e
from eventstore import records as r
from eventstore.values import CardFacts, DeckEntry, Doubt, Face, MoveFacts
from replay import Library
from replay.cards import Catalogue
from tests.conftest import CARD_FILE
from tests.dashboard.stats.stories import Story


def table(**header):
    story = Story(**header).deal(0).deal(1).play(0, "Onix", 120, "active").play(0, "Ghost", 60)
    return story.play(1, "Lapras ex", 200, "active").play(1, "Psyduck", 50).turn()


@pytest.fixture
def facts(library):
    def project(story):
        match = story.file(library)
        return rows_of(library.entry(match), library.load(match), Catalogue.empty())

    return project


def test_a_tools_damage_is_doubled_by_weakness(facts):
    story = table().add(e.CardAttached(0, 1, Face("Belt")))
    story.attack(
        "Onix",
        "Slam",
        "Lapras ex",
        50,
        ("attacker", 30, "(Pokémon Tool) Belt"),
        ("attacker", 10, "Gym"),
        ("weakness", 90),
    )
    found = [(row.stage, row.change, row.decisive) for row in facts(story)["modifiers"]]
    assert found == [("Weakness", 90, False), ("Tool", 60, False)]


def test_counters_from_one_attack_are_one_hit_and_a_full_heal_starts_again(facts):
    story = table().attack("Onix", "Slam", "Psyduck", 20).add(e.Healed(1, 4, 20)).turn().turn()
    story.attack("Onix", "Slam", "Psyduck", 20).add(e.CountersPlaced(1, 4, 1), e.CountersPlaced(1, 4, 2))
    [knockout] = facts(story.knock_out("Psyduck"))["knockouts"]
    assert (knockout.hits, knockout.overkill, knockout.spot) == (1, 0, "bench")


@pytest.mark.parametrize(
    ("taken", "shares"), [((3,), [1, 2]), ((2, 1), [1, 2]), ((2,), [1, 1]), ((2, 2), [2, 2]), ((), [0, 0])]
)
def test_the_prizes_of_a_double_knock_out_are_shared_by_worth(facts, taken, shares):
    story = table().knock_out("Psyduck", prizes=0).knock_out("Lapras ex", prizes=0)
    rows = facts(story.add(*(e.PrizesTaken(0, count) for count in taken)))
    assert [knockout.prizes for knockout in rows["knockouts"]] == shares
    assert rows["sides"][0].prize_path == (str(sum(taken)) if taken else None)


def test_a_pokemon_that_knocks_itself_out_is_no_credit_to_the_opponents(library):
    table().add(e.AbilityUsed(0, 2, "Blast")).knock_out("Ghost", "effect", "Ghost", "Blast").file(library)
    assert Statistics(library).report("knockouts").rows() == [("Ghost", 0, 1)]


def test_an_uncertain_pokemon_counts_by_name_but_not_by_damage(library):
    story = table().add(e.DoubtsChanged(1, (Doubt(4, "Psyduck", 30),))).attack("Onix", "Slam", "Psyduck", 50)
    story.knock_out("Psyduck", by="Onix").file(library)
    statistics = Statistics(library)
    assert [statistics.report(name).height for name in ("ko-pairs", "ko-hits", "overkill")] == [2, 0, 0]


def test_cards_add_up_across_languages(facts):
    cards = (CardFacts("Psyduck", "Duck"), CardFacts("Onix", "Snake", attacks=(MoveFacts("Schlag", "Slam"),)))
    [knockout] = facts(table(cards=cards).knock_out("Psyduck", by="Onix", cause="Schlag"))["knockouts"]
    assert (knockout.pokemon, knockout.identity, knockout.attacker, knockout.attack) == (
        "Psyduck",
        "Duck",
        "Snake",
        "Slam",
    )


def test_sudden_death_adds_prizes_but_no_scores_to_the_grid(library):
    story = table().add(e.SuddenDeathStarted(), e.PrizesDealt(0, 2), e.PrizesDealt(1, 2)).turn()
    story.add(e.PrizesTaken(0, 1)).file(library)
    statistics = Statistics(library)
    assert statistics.report("prize-grid").select("prizes_left", "opponent_prizes_left").rows() == [(4, 4)]
    assert statistics.report("prize-paths")["path"].to_list() == ["1"]


def test_a_deck_is_named_after_the_evolution_that_it_only_held(facts):
    cards = (CardFacts("Steelix ex", evolves_from="Onix"),)
    story = (
        table(cards=cards).add(e.CardsDrawn(0, 1, (Face("Steelix ex", "owner"),))).attack("Onix", "Slam", "Psyduck", 20)
    )
    assert facts(story)["sides"][0].deck == "Steelix"


def evolve(story, name, *stages):
    return story.add(*(e.Evolved(*story.pokemon[name], Face(stage)) for stage in stages))


def test_the_name_of_an_earlier_release_is_kept_beside_the_new_one(facts):
    cards = (CardFacts("Wraith", evolves_from="Ghost"), CardFacts("Reaper", evolves_from="Wraith"))
    story = evolve(evolve(table(cards=cards), "Onix", "Steelix ex"), "Ghost", "Wraith")
    assert facts(story)["sides"][0].former_deck == "Steelix ex"
    story.add(e.CardsMoved(0, source="hand", target="discard", count=1, cards=(Face("Reaper"),)))
    side = facts(story)["sides"][0]
    assert (side.deck, side.former_deck) == ("Steelix Reaper", "Steelix ex / Reaper")


def test_loading_the_catalogue_gives_an_attached_list_its_mulligan_odds(cli, home):
    cards = (
        DeckEntry(4, "Mossling", "TEF", "300"),
        DeckEntry(4, "Drakloak", "TWM", "129"),
        DeckEntry(52, "Basic Fire Energy"),
    )
    with Library(home) as library:
        table().file(library, r.DeckNamed(0, "Dragons", cards))
        assert Statistics(library).report("mulligan-odds").is_empty()
        cli("cards", "load", CARD_FILE)
        assert Statistics(library).report("mulligan-odds")["expected"].to_list() == [
            pytest.approx(comb(56, 7) / comb(60, 7))
        ]


def check_against_a_plain_count(library):
    knockouts, prizes, won = Counter(), Counter(), Counter()
    for entry in library.entries():
        match, turn = library.load(entry.id), 0
        won[entry.winner] += library.counts(entry)
        for event in match.events:
            if isinstance(event, e.TurnStarted):
                turn = event.turn
            elif isinstance(event, e.KnockedOut):
                knockouts[match.id, turn, match.header.players[event.seat], event.name] += 1
            elif isinstance(event, e.PrizesTaken):
                prizes[match.id, turn, match.header.players[event.seat], str(event.count)] += 1
    statistics, everyone = Statistics(library), Filters(source="all", player=EVERYONE)
    assert knockouts and not statistics.damaged
    query = """SELECT match, turn, owner, pokemon FROM knockouts
        UNION ALL SELECT match, turn, player, count::VARCHAR FROM prizes"""
    assert Counter(map(tuple, statistics.sql(query).rows)) == knockouts + prizes
    frames = {name: statistics.report(name, everyone) for name in REPORTS}
    assert all(wins == won[player] for player, wins in frames["players"].select("player", "wins").rows())
    assert frames["ko-turns"]["made"].sum() == frames["knockouts"]["suffered"].sum() == knockouts.total()


def test_the_tables_agree_with_a_plain_count_over_real_logs(cli, home, shared):
    cli("import", *sorted((shared / "live" / "logs").iterdir())[::4])
    with Library(home) as library:
        check_against_a_plain_count(library)


def test_the_tables_agree_with_a_plain_count_over_simulated_matches(cli, home):
    cli("simulate", "--matches", 12, "--seed", 1, "--jobs", 1)
    with Library(home) as library:
        check_against_a_plain_count(library)


def test_the_engines_ten_piles_show_in_the_report_and_its_uniform_shuffle_does_not(cli, home):
    for shuffle in ("uniform", "ten-piles"):
        cli("simulate", "--matches", 10, "--seed", 1, "--jobs", 1, "--shuffle", shuffle)
    piles, uniform = cli("stats", "shuffles", "--json").rows
    assert piles["trace_rate_low"] > piles["trace_expected"] + 0.2
    assert uniform["trace_rate"] == pytest.approx(uniform["trace_expected"], abs=0.04)
