import os
import subprocess
import sys

import pytest
from msgspec.structs import replace

from benchmarks.soak_engine import PRERELEASE, examine, expected, occurrences
from eventstore import events as e
from replay import Match
from replay.cards import Catalogue
from replay.engine.turns import TURN_LIMIT
from replay.home.filing import prepare
from replay.live.parse import parse_logs
from replay.live.rebuild import rebuild
from replay.live.write import write_log
from replay.play import Card, Deck, RandomBot, built_in_decks, play_match, recipe_of
from replay.play.cards import Attack
from replay.play.effects import Strike
from replay.play.table import EVENT_LIMIT
from replay.rules import BUILT_IN, judge, load_ruleset, parameters, parse_ruleset

STANDARD = load_ruleset("standard")
BOMBS = Deck("Bombs", {"Voltorb": 4, "Electrode": 4, "Hau": 4, "Nest Ball": 4, "Basic Lightning Energy": 44})


def of(kind, events):
    return [event for event in events if isinstance(event, kind)]


@pytest.mark.parametrize("ruleset", [*map(load_ruleset, BUILT_IN), PRERELEASE], ids=lambda ruleset: ruleset.name)
def test_matches_are_legal_keep_their_cards_and_replay_to_the_engines_board(ruleset):
    first = 5 * len(ruleset.name)
    assert [fault for seed in range(first, first + 4) for fault in examine(ruleset, seed)[0]] == []


@pytest.mark.parametrize("ruleset", ["italian-guide", "wizards"])
def test_a_match_is_still_legal_under_its_ruleset_as_a_live_style_log(ruleset):
    seeds = (play_match(seed, ruleset) for seed in range(50))
    events = next(each for each in seeds if any(drawn.reason == "mulligan_bonus" for drawn in of(e.CardsDrawn, each)))
    (log,) = parse_logs(write_log(Match(events), 0))
    assert judge(Match(rebuild(log, Catalogue.empty(), load_ruleset(ruleset)))).findings == []


def test_every_way_to_win_a_double_knock_out_and_each_condition_occur():
    missing = expected(load_ruleset("italian-guide"))
    for seed in range(100):
        if missing:
            missing -= occurrences(play_match(seed, "italian-guide"))
    assert not missing


def test_a_seed_gives_the_same_match_in_any_process_and_another_seed_another():
    code = "from replay.filing import *; from replay.play import *; print(prepare(play_match(7, 'italian-guide')).id)"
    environment = os.environ | {"PYTHONHASHSEED": "12345"}
    printed = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True, text=True, check=True)
    assert printed.stdout.strip() == prepare(play_match(7, "italian-guide")).id
    assert play_match(7)[1:] != play_match(8)[1:]


def test_one_players_deck_and_bot_do_not_disturb_the_others_shuffles_or_the_toss():
    one, other = (play_match(3, decks=["Dojo", deck], bots=["sensible", bot])
                  for deck, bot in (("Glacier", "sensible"), ("Bulwark", "random")))  # fmt: skip
    assert of(e.Shuffled, one)[0] == of(e.Shuffled, other)[0] and one[1].seat == other[1].seat


def test_a_match_carries_its_rules_its_cards_and_its_recipe():
    header = play_match(3, "xy", ["dojo", "Glacier"], ["random", "sensible"], ("Ann", "Bo"), shuffle="ten_piles")[0]
    decks, recipe = built_in_decks(), recipe_of(header)
    assert (header.source, header.players, header.decks) == ("simulated", ("Ann", "Bo"), ("Dojo", "Glacier"))
    assert header.rules == load_ruleset("xy").values()
    assert {card.name for card in header.cards} == {*decks["Dojo"].cards, *decks["Glacier"].cards}
    assert (recipe.seed, recipe.bots, recipe.shuffle) == (3, ("random", "sensible"), "ten_piles")
    assert recipe.decks == (decks["Dojo"], decks["Glacier"])


def test_effects_name_their_cause_and_follow_it(played):
    effects = e.DamageDealt | e.Healed | e.Switched | e.ConditionApplied | e.CardsMoved | e.CardsDetached | e.HpChanged
    for events in played("standard"):
        source = ""
        for event in events:
            assert event.cause or not isinstance(event, effects)
            if not event.cause and isinstance(event, e.TrainerPlayed | e.StadiumPlayed | e.CardAttached):
                source = event.card.name
            elif isinstance(event, e.AttackUsed | e.AbilityUsed | e.StadiumUsed | e.CardActivated):
                source = event.name
            elif not isinstance(event, e.KnockedOut):
                assert event.cause in ("", source)


def test_each_face_says_who_saw_it(played):
    seen = {
        (type(event), getattr(event, "reason", None) == "search", card.seen)
        for events in played("standard")
        for event in of(e.CardsDrawn | e.PrizesDealt | e.PrizesTaken | e.MulliganTaken, events)
        for card in event.cards
    }
    assert seen == {
        (e.CardsDrawn, False, "owner"), (e.CardsDrawn, True, "both"), (e.PrizesDealt, False, "nobody"),
        (e.PrizesTaken, False, "owner"), (e.MulliganTaken, False, "both"),
    }  # fmt: skip


def test_a_knock_out_says_how_and_by_what(scene):
    table = scene("standard", [["Gligar", "double"], "Machop"], [["Machop", "Rocky Helmet"], "Machop"])
    table.me.active.damage, table.they.active.damage = 40, 60
    knocked = [(each.name, each.how, each.by, each.cause) for each in of(e.KnockedOut, table.do("Slash"))]
    assert knocked == [("Machop", "attack", "Gligar", "Slash"), ("Gligar", "counters", "Rocky Helmet", "Rocky Helmet")]


def test_thorns_answer_damage_that_an_effect_deals_to_the_active_pokemon_only(scene):
    helmeted = ["Machop", "Rocky Helmet"]
    for target, thorns in ((0, 20), (1, 0)):
        table = scene("standard", [["Zapdos ex", "lightning", "fire"]], [helmeted, helmeted])
        wanted = table.they.team()[target].id
        table.prefer = lambda option, wanted=wanted: option.pokemon == wanted
        table.do("Stray Bolt")
        assert table.me.active.damage == thorns


def test_thorns_answer_an_attack_once_however_often_it_hits(scene):
    attack = Attack("Flurry", damage=10, effects=(Strike(10, "opponent_active"),))
    own = (Card("Machop", "basic", ("fighting",), 70, attacks=(attack,)),)
    table = scene("standard", ["Machop"], [["Magmar", "Rocky Helmet"]], own_cards=own)
    assert len(table.hits("Flurry")) == 2 and table.me.active.damage == 20


@pytest.mark.parametrize("card", ["Ember Crater", "Haunter"])
def test_a_pokemon_that_loses_the_hp_that_kept_it_in_play_is_knocked_out(card, scene):
    rules = parse_ruleset('extends = "wizards"\n[cards.Haunter]\nhp = 60', "frail")
    table = scene(rules, ["Gastly", "Machop"], ["Machop"], hand=["Lively Stadium", "fire", card])
    assert [each.hp for each in of(e.HpChanged, table.do("Lively Stadium"))] == [80, 100, 100]
    table.me.active.damage = 70
    table.do(e.TurnEnded), table.end_turn(), table.end_turn(), table.do("fire")
    assert [each.how for each in of(e.KnockedOut, table.do(card))] == ["effect"]


def test_rare_candy_skips_a_stage_but_not_the_wait(scene):
    hand = ["Rare Candy", "Gengar"]
    assert not scene("standard", ["Gastly"], ["Machop"], hand=hand, turn=2).options("Rare Candy")
    table = scene("standard", ["Gastly"], ["Machop"], hand=hand)
    assert table.do("Rare Candy")[1].cause == "Rare Candy" and table.me.active.card.name == "Gengar"


@pytest.mark.parametrize(("ruleset", "tool_allowed"), [("standard", True), ("sword-shield", False)])
def test_an_item_lock_reaches_tools_where_they_are_items(ruleset, tool_allowed, scene):
    table = scene(ruleset, ["Machop"], [["Tangela", "grass"]], hand=["PlusPower", "Muscle Band"])
    table.end_turn(), table.do("Snarl Up"), table.end_turn()
    assert (bool(table.options("PlusPower")), bool(table.options("Muscle Band"))) == (False, tool_allowed)


def test_errata_apply_to_the_pool_and_the_match_keeps_the_printed_card():
    errata = "[cards.Machop]\nhp = 200\nattacks.'Sparring Jab' = { damage = 90, cost = [] }"
    events = play_match(0, parse_ruleset(f'extends = "standard"\n{errata}', "buff"), ["Dojo", "Dojo"])
    assert {each.hp for each in of(e.PokemonPlayed, events) if each.card.name == "Machop"} == {200}
    assert {hit.stages[0].total for hit in of(e.DamageDealt, events) if hit.cause == "Sparring Jab"} == {90}
    assert next(card.hp for card in events[0].cards if card.name == "Machop") == 70
    assert not judge(Match(events)).findings


@pytest.mark.parametrize(("tie", "again"), [("sudden", True), ("tiebreak", True), ("draw", False)])
def test_a_double_win_is_settled_as_the_ruleset_says(tie, again):
    class Reckless(RandomBot):
        def choose(self, decision):
            wanted = (each for each in decision.options if getattr(each, "name", "Last Bang") == "Last Bang")
            return next(each for each in wanted if not isinstance(each, e.Retreated))

    rules = replace(STANDARD, prizes=1, tie=tie)
    matches = (play_match(seed, rules, [BOMBS, BOMBS], [Reckless, Reckless]) for seed in range(50))
    events = next(each for each in matches if of(e.SuddenDeathStarted, each) or each[-1].winner is None)
    assert bool(of(e.SuddenDeathStarted, events)) == again and not judge(Match(events)).findings
    assert [each.turn for each in of(e.TurnStarted, events)] == list(range(1, Match(events).board().turn + 1))


# For each parameter, another value, and the values and decks under which it shows.
PLAGUE = Deck(
    "Plague", {"Magmar": 4, "Gligar": 4, "Nest Ball": 4, "Basic Fire Energy": 24, "Basic Fighting Energy": 24}
)
ICE, FIRE, GHOSTS = (["Glacier"] * 2, ["Wildfire"] * 2, ["Nightmare"] * 2)
CHANGES = {
    "opening_flip": ("after",), "flip_winner": ("starts",), "prize_placement": ("picked",), "mulligan_bonus": (2,),
    "mulligan_bonus_drawn": ("each",), "first_turn_draw": (False,), "first_turn_attack": (True,),
    "first_turn_supporter": (True,), "first_turn_trainers": (False,), "first_turn_retreat": (False, GHOSTS),
    "first_turn_evolution": (True,), "supporters_per_turn": (2,), "stadiums_per_turn": (0,),
    "supporter_or_stadium": (True,), "stadium_over_namesake": (True, FIRE),
    "tools_are_items": (True, ["Overgrowth"] * 2), "retreats_per_turn": ("any",), "bench_size": (2,),
    "weakness": ("+20", ["Wildfire", "Glacier"]), "resistance": ("-10", ["Glacier", "Overgrowth"]),
    "type_amounts": ("fixed", GHOSTS),
    "damage_order": (("base", "weakness", "resistance", "attacker", "defender"), ["Dojo", "Thunderhead"]),
    "damage_stops": ((), ["Dojo"] * 2), "poison_counters": (2, ["Overgrowth"] * 2), "burn": ("flip", FIRE),
    "burn_counters": (3, FIRE), "sleep": ("one_turn", GHOSTS), "confusion_penalty": ("damage", GHOSTS),
    "confusion_damage": (20, GHOSTS), "confused_retreat": ("flip", GHOSTS), "frozen": (True, ICE),
    "frozen_attack": (True, ICE, {"frozen": True}), "frozen_retreat": (True, ICE, {"frozen": True}),
    "thaw": ("one_turn", ICE, {"frozen": True}),
    "checkup_order": (("paralyzed", "asleep", "burned", "poisoned"), [PLAGUE, PLAGUE]),
    "deck_out": ("empty", ["Sabotage"] * 2), "tie": ("draw", [BOMBS, BOMBS], {"prizes": 1}),
    "after_knockout": ("replace",), "deck_size": (40,), "opening_hand": (5,), "prizes": (4,), "energy_per_turn": (2,),
}  # fmt: skip


@pytest.mark.parametrize("key", [key for key in parameters() if key != "double_knockout"])
def test_every_parameter_changes_play(key):
    value, decks, others = (*CHANGES[key], *[(), {}][len(CHANGES[key]) - 1 :])
    before = replace(STANDARD, **others)
    after = replace(before, **{key: value})
    for seed in range(60):
        bots = (
            ("random", "random")
            if key in ("first_turn_retreat", "tie")
            else ("sensible", ("random", "sensible")[seed % 2])
        )
        changed = play_match(seed, after, decks, bots)
        if changed[1:] != play_match(seed, before, decks, bots)[1:]:
            assert not judge(Match(changed)).findings
            return
    pytest.fail(f"{key} changed none of 60 matches")


@pytest.mark.parametrize("order", ["next", "either"])
def test_the_next_player_takes_prizes_first_whether_they_must_or_may(order, scene):
    table = scene(
        replace(STANDARD, double_knockout=order), [["Electrode", "lightning", "fire"], "Gligar"], ["Machop"] * 2
    )
    assert [each.seat for each in of(e.PrizesTaken, table.do("Last Bang"))] == [1, 0]


class Idle:
    def choose(self, decision):
        return decision.options[-1]


class Restless:
    def choose(self, decision):
        return next((each for each in decision.options if isinstance(each, e.Retreated)), decision.options[0])


def test_a_match_that_cannot_end_is_a_tie_at_the_limit(monkeypatch):
    events = play_match(0, replace(STANDARD, deck_size=200), bots=[Idle, Idle])
    assert (Match(events).board().turn, events[-1]) == (TURN_LIMIT, e.MatchEnded(None, ("turn_limit",)))
    monkeypatch.setattr("replay.play.table.EVENT_LIMIT", EVENT_LIMIT // 50)
    free = Deck("Free", {"Gligar": 4, "Gastly": 4, "Scyther": 4, "Sneasel": 4, "Basic Fire Energy": 44})
    events = play_match(0, "wizards", [free, free], [Restless, Restless])
    assert events[-1] == e.MatchEnded(None, ("turn_limit",)) and not judge(Match(events)).findings
