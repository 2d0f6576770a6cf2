import pytest
from msgspec.structs import replace

from eventstore import events as e
from eventstore.errors import InputError
from replay import Match
from replay.play import Concession, RandomBot, play_again, play_match, recipe_of
from replay.rules import judge, load_ruleset

STANDARD = load_ruleset("standard")


class Stranger(RandomBot):
    """Plays as no built-in bot would, and gives up late."""

    def choose(self, decision):
        if decision.board.turn > 15:
            raise Concession
        return decision.options[(decision.board.step * 7 + len(decision.picked)) % len(decision.options)]


class Absent:
    def choose(self, decision):
        pytest.fail("the record should have decided")


@pytest.mark.parametrize("ruleset", ["standard", "italian-guide"])
def test_the_events_alone_hold_every_decision(ruleset):
    for seed in range(8):
        events = play_match(seed, ruleset, ["Nightmare"], [Stranger, "sensible"])
        again = play_again(events, bots=[Absent, Absent])
        assert again.split is None and again.events[1:] == events[1:]


def test_a_failed_retreat_is_tried_again():
    matches = (play_match(seed, "wizards", ["Nightmare"] * 2, ["random", "random"]) for seed in range(50))
    events = next(each for each in matches if any(isinstance(event, e.RetreatFailed) for event in each))
    assert play_again(events) == (events, None)


def test_under_other_rules_it_splits_at_the_first_event_that_differs_and_bots_finish():
    events = play_match(0, decks=["Dojo", "Thunderhead"])
    first = next(step for step, each in enumerate(events) if "x2" in [s.label for s in getattr(each, "stages", ())])
    again = play_again(events, replace(STANDARD, weakness="+10"))
    assert again.split == first and again.events[1:first] == events[1:first]
    assert (again.events[first].pokemon, again.events[first].cause) == (events[first].pokemon, events[first].cause)
    assert again.events[0].rules["weakness"] == "+10"
    assert Match(again.events).board().finished and not judge(Match(again.events)).findings


def test_an_action_that_the_new_rules_forbid_is_the_split():
    events = play_match(0, decks=["Nightmare"] * 2, bots=["random", "random"])
    first = next(step for step, each in enumerate(events) if isinstance(each, e.Retreated))
    assert play_again(events, replace(STANDARD, retreats_per_turn=0)).split == first


def test_rules_that_only_allow_more_change_nothing():
    looser = replace(STANDARD, first_turn_attack=True, supporters_per_turn="any", retreats_per_turn="any")
    assert [play_again(play_match(seed), looser).split for seed in range(4)] == [None] * 4


def test_a_smaller_mulligan_bonus_is_drawn_and_not_dropped():
    matches = (play_match(seed, "wizards") for seed in range(50))
    events = next(each for each in matches if any(getattr(event, "reason", "") == "mulligan_bonus" for event in each))
    again = play_again(events, replace(load_ruleset("wizards"), mulligan_bonus=1))
    assert [(each[again.split].reason, each[again.split].count) for each in (events, again.events)] == [
        ("mulligan_bonus", 2),
        ("mulligan_bonus", 1),
    ]


def test_other_bots_take_over_after_a_step():
    asked = []

    class Heir(RandomBot):
        def choose(self, decision):
            asked.append(decision.board.step)
            return super().choose(decision)

    events = play_match(1)
    step = next(step for step, event in enumerate(events) if step > 40 and getattr(event, "reason", "") == "turn")
    again = play_again(events, until=step, bots=[Heir, Heir])
    assert asked[0] == step < again.split and recipe_of(again.events[0]).bots == ("Heir", "Heir")


def test_a_match_that_was_cut_short_is_played_to_its_end():
    events = play_match(1)
    assert play_again(events[:60]) == (events, 60)


def test_a_stored_match_never_loads_the_code_that_it_names(tmp_path):
    (tmp_path / "bot.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')", encoding="utf-8")
    events = play_match(1)
    named = events[0].seed.replace('"sensible"', f'"{(tmp_path / "bot.py").as_posix()}:Bot"')
    assert play_again([replace(events[0], seed=named), *events[1:30]]).events[1:] == events[1:]
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda header: replace(header, source="live"), "Only a simulated match"),
        (lambda header: replace(header, seed="7"), "does not say how"),
        (lambda header: replace(header, seed=header.seed.replace('"version":1', '"version":9')), "newer engine"),
        (lambda header: replace(header, seed=header.seed.replace("Nest Ball", "Net Ball")), "no card for"),
        (lambda header: e.TossWon(0), "not a match"),
    ],
)
def test_what_the_engine_did_not_play_is_refused(change, message):
    with pytest.raises(InputError, match=message):
        play_again([change(play_match(1)[0])])
