import pytest
from msgspec.structs import replace

from eventstore import events as e
from replay.parallel import workers
from replay.regress import changes_in, judge_again
from replay.regress.changes import changes_between
from replay.rules import BUILT_IN, differences, judge_each, load_ruleset, parameters, parse_ruleset
from tests.replay.rules.test_book import CHANGES

STANDARD = load_ruleset("standard")
FLAT = {"weakness": "+20", "type_amounts": "fixed"}


def changed(game, **values):
    return changes_in(game.match, game.ruleset, replace(game.ruleset, **values))


def gist(changes):
    return [(change.rule, change.before, change.after) for change in changes]


def edited(text):
    return parse_ruleset(f'extends = "standard"\n{text}', "mine")


@pytest.mark.parametrize("key", parameters())
def test_each_parameter_alone_is_reported_under_its_rule_and_the_other_way_round(key, play, blank):
    value, rule, script = CHANGES[key]
    game = script(play, blank)
    first = changed(game, **{key: value})[0]
    back = changes_in(game.match, replace(game.ruleset, **{key: value}), game.ruleset)[0]
    assert (first.rule, first.parameters) == (rule, (key,))
    assert first.before != first.after
    assert (back.step, back.rule, back.before, back.after) == (first.step, rule, first.after, first.before)


@pytest.mark.parametrize("key", [key for key in parameters() if key != "deck_size"])
def test_a_match_that_never_touches_the_rule_is_not_reported(key, play, blank):
    set_up = {"opening_flip", "prize_placement", "opening_hand", "prizes", "first_turn_draw"}
    assert changed(blank() if key in set_up else play().attack(), **{key: CHANGES[key][0]}) == []


def test_a_match_played_under_neither_ruleset_gives_what_each_calls_for(play):
    game = play(ann="Squirtle", bob="Plain", bench=5).attack("Hit", weakness="")
    old, new = replace(STANDARD, bench_size=4, weakness="+10"), replace(STANDARD, bench_size=3, weakness="+30")
    barred = ("bench-size", "legal", "illegal")
    assert gist(changes_in(game.match, old, new)) == [barred, barred, ("damage-weakness", 60, 80)]


def test_fixing_the_amounts_is_not_blamed_where_the_card_prints_none(play):
    (change,) = changed(play(ann="Squirtle", bob="Plain").attack("Hit", weakness=""), **FLAT)
    assert change.parameters == ("weakness",)


def test_a_breach_of_both_rulesets_is_no_change(play):
    assert changed(play().attach().attach().attach(), energy_per_turn=2)[0].after == "legal"
    assert len(changed(play().attach().attach().attach(), energy_per_turn=2)) == 1


def test_less_damage_takes_a_knock_out_away(play):
    game = play(ann="Squirtle", bob="Arcanine").attack("Hit", weakness="x2").turn(2).attack("Hit", weakness="x2")
    changes = changed(game.knock_out(1).take(0), **FLAT)
    assert gist(changes) == [*[("damage-weakness", 100, 70)] * 2, ("knock-out", "Knocked Out", "in play")]
    assert "140 damage and 200 HP" in changes[-1].message


def test_more_damage_adds_up_to_a_knock_out_that_never_was(play):
    game = play(bob="Squirtle").afflict("poisoned", 1).checkup().turn().checkup().turn().checkup().turn()
    knock_outs = [change for change in changed(game, poison_counters=3) if change.rule != "poison"]
    assert gist(knock_outs) == [("knock-out-due", "in play", "Knocked Out")]
    assert "60 damage" in knock_outs[0].message


def test_more_hp_and_more_damage_can_cancel_out(play):
    game = play().attack("Smash").knock_out(1).take(0)
    tougher = "cards.Snorlax.hp = 220\n"
    assert gist(changes_in(game.match, STANDARD, edited(tougher))) == [("knock-out", "Knocked Out", "in play")]
    both = edited(tougher + "cards.Gligar.attacks.Smash.damage = 220")
    assert gist(changes_in(game.match, STANDARD, both)) == [("damage-base", 200, 220)]


def test_a_card_that_may_make_room_does_not_hide_a_bench_that_is_too_full(play):
    game = play(bench=3).stadium("Area Zero Underdepths").put("Gligar")
    (change,) = changed(game, bench_size=3)
    assert (change.after, change.caveat) == ("illegal", "A card in play may make room for more.")
    assert changed(game.put("Gligar").put("Gligar"), bench_size=6) == []


def test_an_unread_line_does_not_hide_a_retreat_on_the_first_turn(play):
    (change,) = changed(play(turn=1).add(e.LineUnread("?")).retreat(), first_turn_retreat=False)
    assert change.caveat


def test_sudden_death_has_a_first_turn_of_its_own(play):
    game = play(bench=0).double_knock_out().take(1).take(0).add(e.SuddenDeathStarted()).set_up().turn().retreat()
    (change,) = changed(game, first_turn_retreat=False)
    assert change.turn == game.board.turn == 4
    assert "follows a tie" in change.message


def test_a_step_that_the_referee_cannot_tell_is_counted_apart(play, library):
    match = library.record(play().add(e.LineUnread("?")).trainer("Hop").events)
    regression = judge_again(library, STANDARD, replace(STANDARD, supporters_per_turn=0))
    assert (regression.changed, regression.unsure) == ({}, [match])


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ("resistance = -20", "every card here prints its own Resistance"),
        ("thaw = 'one_turn'", "neither ruleset has Frozen"),
        ("cards.'Mr. Mime'.hp = 10", "no match has a card named Mr. Mime."),
        ("cards.Gligar.attacks.Bite.damage = 10", "named Gligar that uses Bite"),
        ("cards.Gligar.retreat = 4", "no step that the referee can check"),
        ("bench_size = 8", "only allows more"),
        ("poison_counters = 2", "No match comes to poison"),
        ("bench_size = 4", "none of the 2 checks of bench-size"),
    ],
)
def test_a_change_with_no_effect_says_why(change, why, blank, library):
    cards = tuple(card for card in blank().events[0].cards if card.name != "Plain")
    library.record(blank(header={"cards": cards}).set_up(bob="Buizel").turn(3).attack("Hit", resistance="-20").events)
    (count,) = judge_again(library, STANDARD, edited(change)).by_parameter()
    assert count.matches == 0
    assert why in count.why


OTHERS = [*BUILT_IN, edited("cards.Potion.kind = 'supporter'\ncards.Switch.kind = 'tool'\ncards.Machop.hp = 40")]


@pytest.mark.parametrize("index", range(len(OTHERS)))
def test_the_rules_that_are_left_out_could_have_found_no_change(index, simulated):
    pair = [load_ruleset(OTHERS[index - 1]), load_ruleset(OTHERS[index])]
    keys = [difference.key for difference in differences(*pair)]
    for match in simulated[:6]:
        findings = [judgement.findings for judgement in judge_each(match, pair)]
        assert changes_in(match, *pair) == changes_between(match, pair, findings, keys)
        assert changes_in(match, pair[1], pair[1]) == []


def test_changes_are_counted_by_rule_and_by_parameter(play, library):
    library.record(play(bench=4).attach().turn().attach().events)
    library.record(play().attach().events)
    library.record(play().events)
    regression = judge_again(library, STANDARD, replace(STANDARD, bench_size=3, energy_per_turn=0))
    assert regression.by_rule() == [
        ("energy-per-turn", 2, 1, 3, ("energy_per_turn",)),
        ("bench-size", 1, 1, 2, ("bench_size",)),
    ]
    assert [(each.difference.key, each.matches) for each in regression.by_parameter()] == [
        ("energy_per_turn", 2),
        ("bench_size", 1),
    ]


def test_other_processes_give_the_same_answer_and_a_missing_match_stops_nothing(simulated, library):
    ids = ["absent", *(library.record(match.events) for match in simulated)]
    alone = judge_again(library, "standard", "wizards", ids)
    with workers(2) as pool:
        assert judge_again(library, "standard", "wizards", ids, executor=pool) == alone
    assert ([problem.match for problem in alone.problems], list(alone.changed)) == (ids[:1], ids[1:])
