import tomllib

import pytest

from eventstore import events as e
from replay import Match
from replay.positions.opening import opening_events
from replay.positions.reading import load_position, read_position
from replay.rules import judge
from replay.solver.solving import STEPS, is_sure, solve

DRAGAPULT = (
    '{ card = "Dragapult ex TWM 130", under = ["Dreepy TWM 128", "Drakloak TWM 129"],'
    ' attached = ["Basic Fire Energy", "Basic Psychic Energy"] }'
)
DREEPY, BUDEW, LATIAS = '{ card = "Dreepy TWM 128" }', '{ card = "Budew PRE 4" }', '{ card = "Latias ex SSP 76" }'
DUSCLOPS = '{ card = "Dusclops PRE 36", under = ["Duskull PRE 35"] }'


def position(active, theirs, *, bench=DREEPY, their_bench=DREEPY, you="", opponent=""):
    return read_position(
        f"[you]\n{you}\nactive = {active}\nbench = [{bench}]\n"
        f"[opponent]\n{opponent}\nactive = {theirs}\nbench = [{their_bench}]"
    )


def answer(state, **options):
    found = solve(state, **options)
    assert judge(Match([*opening_events(state), *found.events])).findings == []
    return found.prizes, found.wins


def test_counters_are_shared_out_to_take_the_most_prizes():
    assert answer(position(DRAGAPULT, DREEPY, their_bench=f"{BUDEW}, {DREEPY}, {BUDEW}")) == (3, False)


def test_no_more_prizes_count_than_are_left_and_the_last_one_wins():
    assert answer(position(DRAGAPULT, DREEPY, their_bench=f"{BUDEW}, {LATIAS}", you="prizes = 1")) == (1, True)


def test_knocking_out_the_last_pokemon_wins():
    assert answer(position(DRAGAPULT, DREEPY, their_bench="")) == (1, True)


@pytest.mark.parametrize(("card", "prizes"), [("Boss's Orders", 1), ("Pokémon Catcher", 0)])
def test_a_coin_is_never_counted_on(card, prizes):
    state = position(DRAGAPULT, '{ card = "Mega Kangaskhan ex MEG 104" }', you=f'hand = ["{card}"]')
    assert answer(state) == (prizes, False)


@pytest.mark.parametrize(("others", "prizes"), [(1, 1), (2, 0)])
def test_a_draw_is_counted_on_only_if_no_order_of_the_deck_can_miss(others, prizes):
    drakloak = '{ card = "Drakloak TWM 129", under = ["Dreepy TWM 128"] }'
    deck = f"""deck = ["Boss's Orders", "{others} Basic Water Energy"]"""
    state = position(DRAGAPULT, '{ card = "Mega Kangaskhan ex MEG 104" }', bench=drakloak, you=deck)
    assert answer(state) == (prizes, False)


@pytest.mark.parametrize(("their_prizes", "prizes"), [(2, 1), (1, 0)])
def test_a_line_that_loses_the_match_does_not_count(their_prizes, prizes):
    state = position(DREEPY, LATIAS, bench=DUSCLOPS, their_bench=BUDEW, opponent=f"prizes = {their_prizes}")
    assert answer(state) == (prizes, False)


def test_the_checkup_counts():
    poisoned = '{ card = "Dreepy TWM 128", damage = 60, conditions = ["poisoned"] }'
    assert answer(position(DREEPY, poisoned)) == (1, False)


def test_the_line_has_no_idle_play():
    found = solve(position(DRAGAPULT, DREEPY, you='hand = ["Budew PRE 4", "Basic Fire Energy", "Air Balloon"]'))
    assert type(found.events[0]) is e.AttackUsed


def test_a_search_that_is_cut_short_says_so_and_keeps_what_it_had_found():
    state = position(DRAGAPULT, DREEPY, bench=DUSCLOPS, their_bench=f"{DREEPY}, {LATIAS}")
    answers = dict.fromkeys((found.prizes, found.complete) for found in (solve(state, steps) for steps in range(60)))
    assert list(answers) == [(0, False), (1, False), (2, True)]


def test_a_draw_that_only_feeds_a_cost_is_not_taken_for_idle():
    you = """hand = ["Ultra Ball"]\ndeck = ["Dragapult ex TWM 130", "20 unknown"]"""
    waiting = '{ card = "Drakloak TWM 129", under = ["Dreepy TWM 128"], attached = ["Basic Fire Energy"] }'
    deck_searched = you.replace('"Ultra Ball"', '"Ultra Ball", "Iono"').replace('["Dragapult', '["2 Dragapult')
    assert answer(position(waiting, BUDEW, you=you)) == (0, False)
    assert answer(position(waiting, BUDEW, you=deck_searched)) == (1, False)


def test_a_long_line_that_builds_up_one_attacker_is_found_early():
    kirlia = '{ card = "Kirlia SIT 68", under = ["Ralts SVI 84"] }'
    bench = (
        '{ card = "Gardevoir ex SVI 86", under = ["Ralts SVI 84", "Kirlia SIT 68"] }',
        kirlia,
        kirlia,
        '{ card = "Scream Tail PAR 86" }',
        '{ card = "Drifloon SVI 89", attached = ["Bravery Charm"] }',
    )
    state = position(
        '{ card = "Munkidori TWM 95", attached = ["Basic Darkness Energy"] }',
        DRAGAPULT.replace(" }", ", damage = 20 }"),
        bench=", ".join(bench),
        you='prizes = 2\ndiscard = ["7 Basic Psychic Energy"]',
    )
    assert answer(state, steps=3_000) == (2, True)


def test_the_shared_puzzles_have_their_answers(shared):
    """To prove that there is no more takes the longest, which `benchmarks/review.py` does."""
    wrong = []
    for file in sorted((shared / "positions" / "puzzles").glob("*.toml")):
        expected, state = tomllib.loads(file.read_text(encoding="utf-8"))["answer"], load_position(file)
        reached = not expected["prizes"] or is_sure(
            state, STEPS, prizes=None if expected["wins"] else expected["prizes"]
        )
        prizes, wins = answer(state, steps=400)
        wrong += [file.name] * (not reached or prizes > expected["prizes"] or wins > expected["wins"])
    assert wrong == []
