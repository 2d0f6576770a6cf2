"""Each report against a count by hand of the season in `stories`."""

from datetime import date
from math import comb

import pytest

from dashboard.cli import main
from dashboard.stats import EVERYONE, REPORTS, Filters, Statistics, wording
from eventstore import events as e
from eventstore import records as r
from eventstore.errors import InputError
from eventstore.values import CardFacts
from replay.cards.names import prize_value
from replay.review import prize_map
from tests.dashboard.stats.stories import A_BARE_TIE, A_COMEBACK, Story, a_concession, a_win, file_season

RECORD = "matches wins decided"
WORKED = {
    # 5 matches, of which 3 were decided. The finished ones with facts took 6, 4 and 6 turns, and 4, 0 and 4 Prizes.
    "summary": (
        f"{RECORD} losses ties unfinished conceded mean_turns mean_taken mean_given",
        [(5, 2, 3, 1, 1, 1, 1, 16 / 3, 8 / 3, 4 / 3)],
    ),
    "decks": (f"deck {RECORD}", [("Fire", 5, 2, 3)]),
    "opponents": (f"opponent_deck {RECORD}", [("Water", 3, 2, 2), ("Fire", 1, 0, 0), ("Rock", 1, 0, 1)]),
    "matchups": (
        f"deck opponent_deck {RECORD}",
        [("Fire", "Water", 3, 2, 2), ("Fire", "Fire", 1, 0, 0), ("Fire", "Rock", 1, 0, 1)],
    ),
    "players": (f"player {RECORD}", [("Ash", 5, 2, 3)]),
    "going-first": (f"going {RECORD}", [("first", 2, 1, 1), ("second", 2, 1, 2)]),
    "mulligans": (f"mulligans {RECORD} share", [(0, 2, 1, 1, 2 / 3), (1, 1, 0, 1, 1 / 3)]),
    "set-up": (f"own_turn {RECORD}", [(2, 1, 1, 1), (None, 2, 0, 1)]),
    "endings": (
        "ending matches wins losses",
        [("prizes", 2, 2, 0), ("concession", 1, 0, 1), ("other", 1, 0, 0), ("unfinished", 1, 0, 0)],
    ),
    "trend": (
        f"start {RECORD}",
        [
            (date(2026, 3, 1), 1, 1, 1),
            (date(2026, 3, 2), 1, 0, 1),
            (date(2026, 3, 3), 2, 1, 1),
            (date(2026, 3, 4), 1, 0, 0),
        ],
    ),
    "deck-versions": (f"deck deck_version {RECORD}", [("Fire", 1, 1, 1, 1), ("Fire", 2, 1, 0, 1)]),
    # Ash made 5 Knock Outs, one of them by Poison and so by no Pokémon, and suffered 3.
    "knockouts": ("pokemon made suffered", [("Charizard ex", 2, 1), ("Charmander", 1, 1), ("Vulpix", 1, 1)]),
    "ko-attacks": (
        "attack made suffered",
        [("Inferno", 2, 0), ("Surf", 0, 2), ("Ember", 1, 0), ("Slam", 0, 1), ("Blaze", 1, 0)],
    ),
    "ko-turns": ("turn made suffered", [(3, 1, 2), (4, 1, 1), (5, 1, 0), (6, 2, 0)]),
    "ko-pairs": (
        "direction attacker pokemon knockouts mean_turn",
        [
            ("made", "Charizard ex", "Lapras ex", 2, 5),
            ("made", "Charmander", "Staryu", 1, 3),
            ("made", "Vulpix", "Psyduck", 1, 5),
            ("suffered", "Lapras ex", "Charizard ex", 1, 3),
            ("suffered", "Lapras ex", "Charmander", 1, 4),
            ("suffered", "Onix", "Vulpix", 1, 3),
        ],
    ),
    "ko-hits": (
        "direction took knockouts out_of",
        [("made", "1 hit", 2, 3), ("made", "2 hits", 1, 3), ("suffered", "1 hit", 1, 2), ("suffered", "2 hits", 1, 2)],
    ),
    "ko-spots": ("direction place knockouts", [("made", "active", 2), ("made", "bench", 1), ("suffered", "active", 2)]),
    "ko-causes": (
        "direction cause knockouts",
        [("made", "attack", 3), ("made", "condition", 1), ("made", "counters", 1), ("suffered", "attack", 3)],
    ),
    # Charmander ended on 130 of 70, and Vulpix on 100 of 60.
    "overkill": ("direction spare knockouts", [("made", "0", 3), ("suffered", "30-50", 1), ("suffered", "60-100", 1)]),
    "near-misses": (
        "direction attack target near_misses closest",
        [("made", "Blaze", "Lapras ex", 1, 20), ("suffered", "Splash", "Charmander", 1, 20)],
    ),
    # Surf would have finished the damaged Charmander without Weakness; Slam would not have finished Vulpix.
    "ko-deciders": (
        "direction stage decided hits",
        [("made", "Resistance", 1, 1), ("made", "Tool", 1, 1), ("suffered", "Weakness", 1, 2)],
    ),
    # After Ash's turns, the first win stood 0-0, 1-0, 2-1; the second 0-0, 2-2, 4-2; the loss 0-0, 0-1.
    "prize-race": (
        "result own_turn matches taken given",
        [("win", 1, 2, 0, 0), ("win", 2, 2, 1.5, 1), ("win", 3, 2, 3, 1.5), ("loss", 1, 1, 0, 0), ("loss", 2, 1, 0, 1)],
    ),
    "first-prize": (f"first_prize {RECORD}", [("took it", 1, 1, 1), ("gave it up", 2, 1, 2)]),
    "first-prize-turn": (f"turn {RECORD}", [(3, 1, 1, 1), (4, 1, 1, 1)]),
    "prize-paths": (f"path {RECORD}", [("1-1-2", 1, 1, 1), ("2-2", 1, 1, 1)]),
    "prize-trade": (
        "pokemon taken given net",
        [("Charizard ex", 4, 2, 2), ("Charmander", 1, 1, 0), ("Vulpix", 1, 1, 0)],
    ),
    "comebacks": (f"behind {RECORD}", [(0, 2, 1, 1), (1, 1, 0, 1), (2, 1, 1, 1)]),
    "prize-grid": (
        f"prizes_left opponent_prizes_left {RECORD}",
        [
            (4, 4, 4, 2, 3),
            (4, 3, 1, 0, 1),
            (4, 2, 1, 1, 1),
            (3, 4, 1, 1, 1),
            (3, 3, 1, 1, 1),
            (2, 3, 1, 1, 1),
            (2, 2, 1, 1, 1),
        ],
    ),
    "starters": (f"starter {RECORD}", [("Charmander", 2, 1, 1), ("Vulpix", 1, 0, 1)]),
    "cards": (
        "card played_wins played_decided opening_wins opening_decided "
        "drawn_wins drawn_decided never_played times_drawn not_drawn_wins not_drawn_decided",
        [
            ("Belt", 1, 1, 1, 2, 1, 2, 2, 3, 0, 0),
            ("Charmander", 1, 2, 1, 2, 1, 2, 0, 3, 0, 0),
            ("Coal", 0, 0, 1, 2, 1, 2, 3, 3, 0, 0),
            ("Potion", 0, 0, 1, 2, 1, 2, 3, 3, 0, 0),
            ("Vulpix", 1, 2, 1, 2, 1, 2, 1, 3, 0, 0),
            ("Net", 1, 1, 0, 0, 1, 1, 0, 1, 0, 0),
        ],
    ),
    # The flip that landed out of sight does not count.
    "coin-flips": ("player heads flips p_value unusual", [("Ash", 2, 3, 1, False), ("Misty", 0, 1, 1, False)]),
    "mulligan-odds": ("deck", []),  # no list is known; these two have tests of their own below
    "shuffles": ("method", []),
}


def rows(statistics, report, columns, **filters):
    return statistics.report(report, Filters(**filters)).select(columns.split()).rows()


@pytest.mark.parametrize("report", REPORTS)
def test_a_report_gives_the_count_by_hand(season, report):
    columns, expected = WORKED[report]
    assert rows(season[0], report, columns) == [pytest.approx(row) for row in expected]


def test_every_report_of_an_empty_home_has_its_columns_and_no_rows(season, library):
    statistics = Statistics(library)
    for report in REPORTS:
        assert statistics.report(report).is_empty()
        assert statistics.report(report).schema == season[0].report(report).schema


def test_a_table_for_people_labels_the_row_of_matches_with_no_value(season):
    rows = wording.for_people(REPORTS["set-up"], season[0].report("set-up"))
    assert rows[-1]["own_turn"] == "none"


def test_one_match_gives_only_thin_rates(library):
    a_win().file(library)
    statistics = Statistics(library)
    frames = {name: statistics.report(name) for name in REPORTS}
    assert {name for name, frame in frames.items() if frame.is_empty()} == {
        "deck-versions",
        "mulligan-odds",
        "shuffles",
    }
    assert all(frames[name]["thin"].all() for name, report in REPORTS.items() if report.rates)
    assert frames["summary"].select("win_rate", "win_rate_high", "mean_turns_low").row(0) == (1, 1, None)


def test_a_bare_result_counts_only_where_it_has_the_facts(library):
    library.file(A_BARE_TIE.filing())
    statistics = Statistics(library)
    counted_in = {name for name in REPORTS if not statistics.report(name).is_empty()}
    assert counted_in == {"summary", "decks", "opponents", "matchups", "players", "endings", "trend"}


@pytest.mark.parametrize("report", REPORTS)
def test_every_row_leads_to_matches(season, report):
    statistics, ids = season
    for row in statistics.report(report).head(2).to_dicts():
        behind = statistics.behind(report, {column: row[column] for column in REPORTS[report].by})
        assert set() < set(behind["match"]) <= set(ids.values())
        assert len(behind) == row.get("matches", row.get("knockouts", len(behind)))


def test_the_prize_race_weighs_each_score_by_the_matches_that_had_it(library):
    for game in range(3):
        a_win(occasion=str(game)).file(library)
    library.file(A_COMEBACK.filing())
    # After Ash's third turn, three wins stood at 2 Prizes and one at 4: a mean of 2.5, and a deviation of 1.
    *_, last = rows(Statistics(library), "prize-race", "own_turn matches taken taken_high")
    assert last == pytest.approx((3, 4, 2.5, 2.5 + 3.182 / 2))


def test_a_knock_out_leads_to_its_step(season):
    statistics, ids = season
    behind = statistics.behind("knockouts", {"pokemon": "Vulpix", "direction": "made"})
    [(match, step)] = behind.select("match", "step").rows()
    assert (match, a_win().events[step].name) == (ids["win"], "Psyduck")


@pytest.mark.parametrize(("player", "side"), [("Ash", "took it"), ("Misty", "gave it up")])
def test_the_first_prize_leads_to_its_step_from_either_side(library, player, side):
    a_win().file(library)
    [step] = Statistics(library).behind("first-prize", {"first_prize": side}, Filters(player=player))["step"]
    assert step == a_win().events.index(e.PrizesTaken(0, 1))


@pytest.mark.parametrize(
    ("log", "last"),
    [("en-75", {"Lt. Surge's Bargain": 1}), ("en-19", {"Gardevoir ex": 1, "Drifloon": 0}), ("de-02", {})],
)
def test_statistics_and_review_credit_a_real_logs_prizes_alike(shared, library, log, last):
    assert main(["--home", str(library.home), "import", str(shared / "live" / "logs" / f"{log}.txt")]) == 0
    [entry] = library.entries()
    review = prize_map(library.load(entry.id))
    counted = Statistics(library).sql("SELECT step, prizes FROM knockouts ORDER BY step").rows
    assert counted == [[each.step, each.prizes] for each in review if each.pokemon]
    assert all(each.prizes <= prize_value(each.pokemon) for each in review)
    assert last.items() <= {each.pokemon or each.cause: each.prizes for each in review}.items()


@pytest.mark.parametrize(
    ("filters", "matches"),
    [
        ({"player": "Misty"}, 3),
        ({"player": EVERYONE}, 10),
        ({"player": EVERYONE, "deck": "Rock"}, 1),
        ({"opponent_deck": "Water"}, 3),
        ({"ruleset": "standard"}, 5),
        ({"ruleset": "base"}, 0),
        ({"tag": "ladder"}, 1),
        ({"since": date(2026, 3, 2), "until": date(2026, 3, 3)}, 3),
        ({"since": date.min, "until": date.max}, 5),
        ({"played_out": True}, 3),
        ({"source": "simulated"}, 0),
        ({"deck": "x' OR '1' = '1\0\ud800"}, 0),
    ],
)
def test_filters_choose_the_sides(season, filters, matches):
    assert season[0].report("summary", Filters(**filters))["matches"].sum() == matches


def test_a_tournament_is_its_tagged_matches_from_both_sides(library):
    a_win().file(library, r.TagsSet(("tournament:cup", "ladder")))
    a_concession().file(library)
    statistics = Statistics(library)
    assert rows(statistics, "players", "player wins", tournament="cup") == [("Ash", 1), ("Misty", 0)]
    assert (statistics.choices()["tournament"], statistics.choices()["tag"]) == (["cup"], ["ladder"])


def test_samples_and_simulations_stay_apart_from_own_matches(library):
    a_win(source="simulated", viewpoint=None).file(library)
    assert Statistics(library).coverage().filters == Filters(source="simulated", player=EVERYONE)
    a_win().file(library, r.MarkedAsSample())
    assert Statistics(library).coverage().filters == Filters(source="sample")
    a_concession().file(library)
    statistics = Statistics(library)
    assert rows(statistics, "summary", "matches wins") == [(1, 0)]
    assert statistics.coverage(Filters(source="all")).matches == 3


def test_a_match_between_others_is_left_out_of_my_figures_and_said_to_be(library):
    a_win().file(library)
    a_win(players=("Gary", "May"), viewpoint=None).file(library)
    coverage = Statistics(library).coverage()
    assert (coverage.matches, coverage.from_logs, coverage.not_mine) == (1, 1, 1)


def test_a_mirror_match_has_a_win_rate_only_from_one_side(library):
    a_win(decks=("Fire", "Fire")).file(library)
    statistics = Statistics(library)
    assert rows(statistics, "matchups", RECORD) == [(1, 1, 1)]
    assert rows(statistics, "matchups", RECORD, player=EVERYONE) == [(2, 0, 0)]


def test_win_chances_are_given_only_where_ten_matches_reached_the_score(library):
    for game in range(9):
        a_win(occasion=str(game)).file(library)
    a_concession().file(library)
    [(score, chance)] = Statistics(library).win_chances().items()
    assert (score, chance) == ((4, 4), pytest.approx((0.9, 0.5958, 0.9821, 9, 10), abs=1e-4))


def test_a_lopsided_coin_is_unusual_only_after_correction_for_the_players_tested(library):
    story = Story().add(*[e.CoinFlipped(0, "heads")] * 6)
    story.file(library)
    assert rows(Statistics(library), "coin-flips", "p_value p_corrected unusual") == [
        pytest.approx((2 / 64, 2 / 64, True))
    ]
    Story(("Gary", "May")).add(e.CoinFlipped(0, "heads")).file(library)
    assert rows(Statistics(library), "coin-flips", "p_corrected unusual")[0] == pytest.approx((4 / 64, False))


def test_mulligans_are_held_against_the_hypergeometric_chance(library):
    cards = (CardFacts("Egg", kind="basic"), CardFacts("Coal", kind="basic_energy"))
    story = Story(source="simulated", cards=cards, decks=("Eggs", "Other"))
    story.add(e.Shuffled(0, order=("Egg",) * 10 + ("Coal",) * 50)).deal(0, mulligans=2).file(library)
    chance = comb(50, 7) / comb(60, 7)
    tail = 3 * chance**2 * (1 - chance) + chance**3
    found = rows(Statistics(library), "mulligan-odds", "deck mulligans hands expected p_value")
    assert found == [pytest.approx(("Eggs", 2, 3, chance, 2 * tail))]


def test_ten_piles_leave_a_trace_that_a_uniform_shuffle_would_not(library):
    before = tuple(f"Card {number}" for number in range(60))
    after = tuple(card for pile in range(10) for card in before[pile::10])
    Story().add(e.Shuffled(0, method="uniform", order=before), e.Shuffled(0, method="ten_piles", order=after)).file(
        library
    )
    # 50 of the 59 neighbours were dealt onto each other. By chance, 100 of the 60 × 59 ordered pairs are such.
    found = rows(Statistics(library), "shuffles", "method traced traceable trace_expected clumped")
    assert found == [pytest.approx(("ten_piles", 50, 59, 100 / (60 * 59), 0)), ("uniform", 0, 0, None, 0)]


def test_clumps_are_held_against_their_exact_mean(library):
    Story(deck_size=4).add(e.Shuffled(0, order=("A", "A", "B", "B"))).file(library)
    # The six orders of AABB have 2, 0, 1, 1, 0 and 2 clumps among their 3 pairs.
    assert rows(Statistics(library), "shuffles", "clump_rate clump_expected") == [pytest.approx((2 / 3, 1 / 3))]


def test_an_unknown_report_is_refused_with_the_likely_one(library):
    file_season(library)
    with pytest.raises(InputError, match="Did you mean matchups"):
        Statistics(library).report("matchup")
    with pytest.raises(InputError, match="has no column 'colour'"):
        Statistics(library).behind("matchups", {"colour": "red"})
