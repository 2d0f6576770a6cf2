import pytest
from msgspec.structs import replace

from eventstore.errors import InputError
from replay import Match
from replay.regress import board_differences, changes_in, fork, replay_all
from replay.regress.splits import first_split
from replay.rules import judge, load_ruleset

STANDARD = load_ruleset("standard")
SMALL = replace(STANDARD, bench_size=3)


def test_a_ruleset_against_itself_never_parts_whatever_the_match_was_played_under(simulated):
    assert [fork(match, rules, rules).split for match in simulated[:3] for rules in ("standard", "wizards")] == [
        None
    ] * 6


def test_a_match_parts_where_the_referee_finds_its_first_change_and_goes_on_legally(simulated):
    forks = [fork(match, STANDARD, SMALL) for match in simulated]
    for match, (before, after, split, rule) in zip(simulated, forks, strict=True):
        changes = changes_in(match, STANDARD, SMALL)
        # An Item that would put a Pokémon on a full Bench is not played at all, which is a step sooner.
        found = [(changes[0].step - lead, "bench-size") for lead in (0, 1)] if changes else [None]
        assert (split and (split.step, rule)) in found
        assert before.events == match.events
        assert after.board().finished and judge(after).findings == []
        assert not split or split.winner_changed == (after.board().winner != match.board().winner)
    assert {each.split.winner_changed for each in forks if each.split} == {True, False}


def test_the_boards_at_the_split_differ_in_the_damage_alone(simulated):
    flat = replace(STANDARD, weakness="+70", type_amounts="fixed")
    parted = next(each for match in simulated if (each := fork(match, STANDARD, flat)).split)
    ((place, before, after),) = board_differences(*parted.boards(parted.split.step))
    assert place.endswith("Active Pokémon") and before != after
    assert board_differences(*parted.boards(parted.split.step - 1)) == []


def test_events_that_read_the_same_are_told_apart_by_their_fields(simulated):
    events = list(simulated[0].events)
    step = next(step for step, event in enumerate(events) if getattr(event, "hp", None))
    events[step] = replace(events[step], hp=990)
    split = first_split(simulated[0], Match(events))
    assert (split.step, split.after[-10:]) == (step, "(hp: 990).")


def test_only_simulated_matches_are_played_again(simulated, play, library):
    library.record(play().events)
    stored = library.record(simulated[0].events)
    assert replay_all(library, STANDARD, SMALL).matches == [stored]
    with pytest.raises(InputError, match="Only a simulated match"):
        fork(play().match, STANDARD, SMALL)
