"""Each rule is broken in a legal match, and each parameter is changed under one."""

import pytest
from msgspec.structs import replace

from eventstore import events as e
from eventstore.values import DamageStage, Face
from replay.rules import BUILT_IN, RULES, judge, judge_each, parameters, parse_ruleset, rules_reading


def stages(*lines):
    total = 0
    return tuple(DamageStage(stage, change, total := total + change) for stage, change in lines)


def banded(game):
    return game.attach("Muscle Band")


def tied(game):
    return game.double_knock_out().take(1).take(0)


BREACHES = {
    "deck-size": lambda play, blank: blank(header={"deck_size": 59}),
    "opening-flip": lambda play, blank: blank().hand(0).toss(),
    "flip-winner": lambda play, blank: blank("italian-guide").toss(winner=1),
    "opening-hand": lambda play, blank: blank().add(e.CardsDrawn(0, 8, reason="opening_hand")),
    "mulligan": lambda play, blank: blank().hand(0).mulligan(0, "Potion", "Gligar"),
    "mulligan-bonus": lambda play, blank: play(turn=0).add(e.CardsDrawn(0, 1, reason="mulligan_bonus")),
    "prizes-dealt": lambda play, blank: blank().hand(0).put("Gligar", 0, "active").add(e.PrizesDealt(0, 5)),
    "prize-placement": lambda play, blank: blank().add(e.PrizesDealt(0, 6, picked=True)),
    "set-up-complete": lambda play, blank: blank().toss().hand(0).put("Gligar", 0, "active").turn(),
    "turn-order": lambda play, blank: play().add(e.TurnStarted(4, 0)),
    "own-turn": lambda play, blank: play().add(e.TrainerPlayed(1, Face("Potion"))),
    "turn-over": lambda play, blank: play().attack().trainer("Potion"),
    "turn-draw": lambda play, blank: play().turn(draw=False).trainer("Potion", "Potion"),
    "first-turn-draw": lambda play, blank: play("ex", turn=1).add(e.CardsDrawn(0, 1, reason="turn")),
    "first-turn-attack": lambda play, blank: play(turn=1).attack(),
    "first-turn-supporter": lambda play, blank: play(turn=1).trainer("Hop"),
    "first-turn-trainer": lambda play, blank: play("diamond-pearl", turn=1).trainer("Potion"),
    "first-turn-retreat": lambda play, blank: play("italian-guide", turn=1).retreat(),
    "coin-flip": lambda play, blank: play().flip(None).trainer("Potion"),
    "card-kind": lambda play, blank: play().attach("Potion"),
    "energy-per-turn": lambda play, blank: play().attach().attach(),
    "supporter-per-turn": lambda play, blank: play().trainer("Hop", "Hop"),
    "stadium-per-turn": lambda play, blank: play().stadium("Beach").stadium("Mine"),
    "supporter-or-stadium": lambda play, blank: play("italian-guide").stadium("Beach").trainer("Hop"),
    "stadium-namesake": lambda play, blank: play().stadium("Beach").turn().stadium("Beach"),
    "tool-per-pokemon": lambda play, blank: play().attach("Muscle Band").attach("Hard Charm"),
    "item-lock": lambda play, blank: play().use("Pollen").turn().trainer("Potion"),
    "basic-pokemon": lambda play, blank: play().put("Haunter"),
    "bench-size": lambda play, blank: play(bench=5).put("Gligar"),
    "first-turn-evolution": lambda play, blank: play(turn=2).evolve("Haunter"),
    "evolution-timing": lambda play, blank: play().put("Gastly").evolve("Haunter"),
    "evolution-line": lambda play, blank: play().evolve("Gengar"),
    "retreat-per-turn": lambda play, blank: play().retreat().retreat(),
    "retreat-cost": lambda play, blank: play(ann="Snorlax").attach().retreat("Fire Energy"),
    "retreat-condition": lambda play, blank: play().afflict("asleep").retreat(),
    "attack-from-active": lambda play, blank: play().add(e.AttackUsed(0, 2, "Tap")),
    "attack-cost": lambda play, blank: play().attach().attack("Water Blast"),
    "attack-condition": lambda play, blank: play().afflict("paralyzed").attack(),
    "attack-target": lambda play, blank: (game := play()).attack(target=game.benched(1)),
    "damage-base": lambda play, blank: play().attack("Hit", base=60),
    "damage-effects": lambda play, blank: play().attack("Hit", attacker=[10]),
    "damage-weakness": lambda play, blank: play(ann="Squirtle", bob="Arcanine").attack("Hit"),
    "damage-resistance": lambda play, blank: play(bob="Buizel").attack("Hit", resistance="-30"),
    "damage-order": lambda play, blank: (
        banded(play(ann="Squirtle", bob="Arcanine"))
        .use("Hit")
        .deal_damage(120, stages(("base", 50), ("weakness", 50), ("attacker", 20)))
    ),
    "damage-stop": lambda play, blank: (
        banded(play()).use("Gamble").deal_damage(20, stages(("base", 0), ("attacker", 20)))
    ),
    "special-condition": lambda play, blank: play().afflict("frozen"),
    "conditions-end": lambda play, blank: play().afflict("poisoned").retreat(cured=()),
    "confused-attack": lambda play, blank: play().afflict("confused").turn(2).attack(),
    "confused-retreat": lambda play, blank: play("wizards").afflict("confused").retreat(),
    "poison": lambda play, blank: play().afflict("poisoned").counters(2, condition="poisoned").turn(),
    "burn": lambda play, blank: play().afflict("burned").counters(2, condition="burned").turn(),
    "sleep": lambda play, blank: play().afflict("asleep").flip("heads", "asleep").turn(),
    "paralysis": lambda play, blank: play().afflict("paralyzed", 1).turn(2),
    "thaw": lambda play, blank: play("italian-guide").afflict("frozen").turn(),
    "checkup-order": lambda play, blank: (
        play().afflict("asleep").afflict("poisoned").flip("tails", "asleep").counters(1, condition="poisoned").turn()
    ),
    "knock-out": lambda play, blank: play().attack().knock_out(1).take(0).promote(1).turn(),
    "knock-out-due": lambda play, blank: play().attack("Smash").turn(2),
    "promotion": lambda play, blank: play().attack("Smash").knock_out(1).take(0).turn(draw=False),
    "prize-count": lambda play, blank: play().attack("Smash").knock_out(1).take(0, 2).promote(1).turn(),
    "prize-order": lambda play, blank: play("ex").double_knock_out().take(0).take(1).promote(1).promote(0).turn(),
    "knock-out-order": lambda play, blank: play("xy").attack("Smash").knock_out(1).promote(1).take(0).turn(),
    "win": lambda play, blank: play().end(0, "prizes"),
    "play-on": lambda play, blank: play(prizes=1).attack("Smash").knock_out(1).take(0).promote(1).turn(2).attach(),
    "deck-out": lambda play, blank: play().mill(1).end(0, "deck_out"),
    "tie": lambda play, blank: tied(play(bench=0)).end(None, "no_pokemon"),
}


@pytest.mark.parametrize("rule", RULES)
def test_breaking_a_rule_gives_exactly_its_finding(rule, play, blank):
    (finding,) = BREACHES[rule](play, blank).findings()
    assert finding.rule == rule
    assert finding.message[0].isupper() and finding.message.endswith(".")
    assert finding.recorded != finding.expected


def with_bonus(game):
    game.toss().hand(0).hand(1).mulligan(1).put("Gligar", 0, "active").put("Gligar", 1, "active").deal()
    return game.add(e.CardsDrawn(0, 1, reason="mulligan_bonus"))


def confused(game):
    return game.afflict("confused").use().flip("tails", "confused").counters(3, condition="confused")


def weak(play):
    return play(ann="Squirtle", bob="Arcanine")


ITALIAN = "italian-guide"
# A parameter, another value for it, the rule that notices, and a match that is legal without the change.
CHANGES = {
    "opening_flip": ("after", "opening-flip", lambda play, blank: play()),
    "flip_winner": ("starts", "flip-winner", lambda play, blank: blank().toss(winner=1)),
    "prize_placement": ("picked", "prize-placement", lambda play, blank: play()),
    "mulligan_bonus": (0, "mulligan-bonus", lambda play, blank: with_bonus(blank())),
    "mulligan_bonus_drawn": ("each", "mulligan-bonus", lambda play, blank: with_bonus(blank())),
    "first_turn_draw": (True, "first-turn-draw", lambda play, blank: play("ex")),
    "first_turn_attack": (False, "first-turn-attack", lambda play, blank: play("ex", turn=1).attack()),
    "first_turn_supporter": (False, "first-turn-supporter", lambda play, blank: play("xy", turn=1).trainer("Hop")),
    "first_turn_trainers": (False, "first-turn-trainer", lambda play, blank: play(turn=1).stadium("Mine")),
    "first_turn_retreat": (False, "first-turn-retreat", lambda play, blank: play(turn=1).retreat()),
    "first_turn_evolution": (
        False, "first-turn-evolution", lambda play, blank: play(turn=1, first_turn_evolution=True).evolve("Haunter"),
    ),
    "supporters_per_turn": (0, "supporter-per-turn", lambda play, blank: play().trainer("Hop")),
    "stadiums_per_turn": (1, "stadium-per-turn", lambda play, blank: play("wizards").stadium("Mine").stadium("Beach")),
    "supporter_or_stadium": (True, "supporter-or-stadium", lambda play, blank: play().trainer("Hop").stadium("Mine")),
    "stadium_over_namesake": (
        False, "stadium-namesake", lambda play, blank: play("wizards").stadium("Mine").stadium("Mine"),
    ),
    "tools_are_items": (True, "item-lock", lambda play, blank: banded(play().use("Pollen").turn())),
    "retreats_per_turn": (1, "retreat-per-turn", lambda play, blank: play("wizards").retreat().retreat()),
    "bench_size": (3, "bench-size", lambda play, blank: play(bench=4)),
    "weakness": ("x3", "damage-weakness", lambda play, blank: play(ann="Squirtle", bob="Plain").attack(weakness="")),
    "resistance": ("-20", "damage-resistance", lambda play, blank: play(bob="Plain").attack("Hit", resistance="")),
    "type_amounts": (
        "fixed", "damage-resistance", lambda play, blank: play(bob="Buizel").attack("Hit", resistance="-20"),
    ),
    "damage_order": (
        ("base", "weakness", "resistance", "attacker", "defender"), "damage-order",
        lambda play, blank: banded(weak(play)).attack(attacker=[20], weakness="x2"),
    ),
    "damage_stops": (
        ("base", "resistance"), "damage-stop",
        lambda play, blank: banded(play("wizards", bob="Plain")).attack(attacker=[40], resistance=""),
    ),
    "poison_counters": (2, "poison", lambda play, blank: play().afflict("poisoned").checkup().turn()),
    "burn": ("flip", "burn", lambda play, blank: play().afflict("burned").checkup("heads").turn()),
    "burn_counters": (3, "burn", lambda play, blank: play().afflict("burned").checkup().turn()),
    "sleep": ("one_turn", "sleep", lambda play, blank: play().afflict("asleep").checkup().turn()),
    "confusion_penalty": ("damage", "confused-attack", lambda play, blank: confused(play())),
    "confusion_damage": (20, "confused-attack", lambda play, blank: confused(play())),
    "confused_retreat": ("flip", "confused-retreat", lambda play, blank: play().afflict("confused").retreat()),
    "frozen": (False, "special-condition", lambda play, blank: play(ITALIAN).afflict("frozen")),
    "frozen_attack": (
        False, "attack-condition", lambda play, blank: play(ITALIAN, frozen_attack=True).afflict("frozen").attack(),
    ),
    "frozen_retreat": (
        False, "retreat-condition", lambda play, blank: play(ITALIAN, frozen_retreat=True).afflict("frozen").retreat(),
    ),
    "thaw": ("one_turn", "thaw", lambda play, blank: play(ITALIAN).afflict("frozen").checkup().turn()),
    "checkup_order": (
        ("burned", "poisoned", "asleep", "paralyzed"), "checkup-order",
        lambda play, blank: play().afflict("poisoned").afflict("burned", 1).checkup().turn(),
    ),
    "deck_out": ("empty", "deck-out", lambda play, blank: play().mill(1).attach()),
    "double_knockout": ("next", "prize-order", lambda play, blank: play().double_knock_out().take(0).take(1)),
    "tie": ("draw", "tie", lambda play, blank: tied(play(bench=0)).add(e.SuddenDeathStarted())),
    "after_knockout": ("replace", "knock-out-order", lambda play, blank: play().attack("Smash").knock_out(1).take(0)),
    "deck_size": (40, "deck-size", lambda play, blank: play()),
    "opening_hand": (6, "opening-hand", lambda play, blank: play()),
    "prizes": (4, "prizes-dealt", lambda play, blank: play()),
    "energy_per_turn": (0, "energy-per-turn", lambda play, blank: play().attach()),
}  # fmt: skip


@pytest.mark.parametrize("key", parameters())
def test_a_change_to_one_parameter_is_noticed_by_a_rule_that_names_it(key, play, blank):
    value, rule, script = CHANGES[key]
    game = script(play, blank)
    changed = replace(game.ruleset, **{key: value})
    before, after = judge_each(game.match, [game.ruleset, changed], rules_reading([key]))
    assert game.findings() == before.findings == []
    assert after.findings == judge(game.match, changed).findings
    assert {finding.rule for finding in after.findings} == {rule}
    assert all(key in finding.parameters for finding in after.findings)


@pytest.mark.parametrize(
    ("erratum", "rule", "key", "recorded", "expected"),
    [
        ("[cards.Snorlax]\nhp = 210", "knock-out", "cards.Snorlax.hp", "Knocked Out", "in play"),
        ("[cards.Gligar]\nhp = 10", "knock-out-due", "cards.Gligar.hp", "in play", "Knocked Out"),
        ("[cards.snorlax]\nprizes = 2", "prize-count", "cards.snorlax.prizes", 1, 2),
        ("[cards.Gastly]\nretreat = 1", "retreat-cost", "cards.Gastly.retreat", 0, 1),
        ("[cards.Snorlax]\nweaknesses = {fighting = 'x2'}", "damage-weakness", "cards.Snorlax.weaknesses", 200, 400),
        ("[cards.Gligar.attacks.Smash]\ndamage = 90", "damage-base", "cards.Gligar.attacks.Smash.damage", 200, 90),
        (
            "[cards.Gligar.attacks.Smash]\ncost = ['fire']", "attack-cost", "cards.Gligar.attacks.Smash.cost",
            "legal", "illegal",
        ),
    ],
)  # fmt: skip
def test_an_erratum_is_noticed_with_its_key_and_both_values(erratum, rule, key, recorded, expected, play):
    game = play(turn=1).counters(1).retreat().turn(2).retreat().attack("Smash").knock_out(1).take(0).promote(1).turn()
    (finding,) = judge(game.match, parse_ruleset(f'extends = "standard"\n{erratum}', "mine")).findings
    assert game.findings() == []
    assert (finding.rule, finding.parameters, finding.recorded, finding.expected) == (rule, (key,), recorded, expected)


@pytest.mark.parametrize("ruleset", BUILT_IN)
def test_a_whole_legal_game_has_no_finding_and_is_checked_in_full(ruleset, play):
    game = play(ruleset, bob="Mew ex", prizes=3).attach().trainer("Hop", "Potion").evolve("Haunter").attack("Smash")
    game.knock_out(1)
    game.promote(1).take(0, 2) if game.ruleset.after_knockout == "replace" else game.take(0, 2).promote(1)
    game.turn().afflict("burned", 0).attack().checkup().turn().attack("Smash").knock_out(1).take(0)
    judgement = judge(game.end(0, "prizes", "no_pokemon").match)
    assert judgement.findings == []
    assert judgement.actions_checked == judgement.actions == 11
    assert judgement.not_checked.keys() <= {"prize-placement"}  # The script keeps its decks unknown.
