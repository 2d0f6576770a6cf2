"""Each statement of the Italian and the Japanese guide, played out by the engine."""

import re
from collections import Counter
from functools import partial
from itertools import pairwise
from pathlib import Path

import pytest

from eventstore import events as e
from eventstore.errors import InputError
from replay import Match, view
from replay.boards.board import names
from replay.boards.fold import walk
from replay.engine.cards import Card as EngineCard
from replay.play import Card, Deck, built_in_cards, play_match
from replay.play.chance import Stream
from replay.play.dice import Dice
from replay.rules.reference import NOTHING_TO_TEST, STATEMENTS

ONE_BASIC = Deck("One Basic", {"Gligar": 1, "Basic Fighting Energy": 59})


@pytest.fixture
def italian(scene):
    return partial(scene, "italian-guide")


@pytest.fixture
def japanese(scene):
    return partial(scene, "sun-moon-jp")


@pytest.fixture
def matches(played):
    return played("italian-guide")


def of(kind, events):
    return [event for event in events if isinstance(event, kind)]


def at(kind, matches):
    """Each event of a kind in these matches, with the board before it."""
    found = [(board.copy(), event) for events in matches for board, event in walk(events) if isinstance(event, kind)]
    assert found
    return found


def kinds(events):
    return [type(event) for event in events]


def stages(hit):
    return [(line.stage, line.total) for line in hit.stages]


def test_every_statement_is_played_out():
    tested = re.findall(r"^def test_([ij]\d+)_", Path(__file__).read_text(encoding="utf-8"), re.MULTILINE)
    assert {label.upper() for label in tested} == STATEMENTS.keys() - set(NOTHING_TO_TEST)


# The Italian guide: the game and its cards


def test_i1_each_player_starts_every_turn_with_an_active_pokemon(matches):
    boards = [board for board, _ in at(e.TurnStarted, matches)]
    assert all(side.active for board in boards for side in board.sides)
    assert any(all(side.bench for side in board.sides) for board in boards)


def test_i2_a_deck_of_other_than_60_cards_is_refused():
    with pytest.raises(InputError, match="has 59 cards; it must have 60"):
        play_match(0, "italian-guide", [Deck("Short", {"Gligar": 4, "Basic Fighting Energy": 55})])


def test_i3_play_uses_a_coin_and_damage_counters(matches):
    assert {flip.face for _, flip in at(e.CoinFlipped, matches)} >= {"heads", "tails"}
    assert all(hit.amount % 10 == 0 for _, hit in at(e.DamageDealt, matches))


def test_i4_taking_the_sixth_prize_card_wins(matches):
    won = [events for events in matches if "prizes" in events[-1].reasons]
    assert won
    for events in won:
        assert sum(taken.count for taken in of(e.PrizesTaken, events) if taken.seat == events[-1].winner) == 6


def test_i5_emptying_the_opponents_deck_wins_at_once(scene):
    outcomes = []
    for ruleset in ("italian-guide", "standard"):
        table = scene(ruleset, [["Murkrow", "darkness"]], ["Machop"], deck=2)
        table.do("Pilfer the Pile")
        outcomes.append(table.outcome)
    assert outcomes == [(0, ("deck_out",), False), None]


def test_i6_a_knock_out_with_an_empty_bench_wins(italian):
    table = italian([["Hitmonchan", "fighting", "fighting", "fire"]], ["Growlithe"])
    table.do("Title Punch")
    assert table.outcome == (0, ("no_pokemon",), False)


def test_i7_a_deck_has_pokemon_energy_and_trainer_cards(matches):
    assert {card.category for card in matches[0][0].cards} == {"pokemon", "energy", "trainer"}


def test_i8_an_evolution_goes_only_onto_its_previous_stage_active_or_benched(italian):
    table = italian(["Gastly", "Machop", "Gastly"], ["Machop"], hand=["Haunter", "Gengar"])
    assert [each.pokemon for each in table.options("Haunter")] == [table.me.active.id, table.me.bench[1].id]
    assert not table.options("Gengar") and not table.options(e.PokemonPlayed)


def test_i9_an_ability_is_used_before_the_attack(matches):
    assert at(e.AbilityUsed, matches)
    for events in matches:
        moves = kinds(of(e.AbilityUsed | e.AttackUsed | e.TurnStarted, events))
        assert (e.AttackUsed, e.AbilityUsed) not in pairwise(moves)


def test_i10_attacks_need_energy_of_nine_types(italian):
    cards = built_in_cards().values()
    nine = {"grass", "lightning", "fire", "psychic", "water", "darkness", "metal", "fighting", "colorless"}
    assert {unit for card in cards for unit in card.provides} == nine
    assert {symbol for card in cards for attack in card.attacks for symbol in attack.cost} == nine
    assert not italian(["Gligar"], ["Machop"]).options(e.AttackUsed)


def test_i11_colorless_energy_pays_on_any_pokemon_but_not_for_a_typed_symbol(italian):
    assert [each.name for each in italian([["Gligar", "double"]], ["Machop"]).options(e.AttackUsed)] == ["Slash"]
    assert not italian([["Gligar", "water"]], ["Machop"]).options(e.AttackUsed)


def test_i12_any_energy_pays_a_colorless_cost(italian):
    assert italian([["Tauros", "fire", "water", "grass"]], ["Machop"]).options("Seeing Red")


def test_i13_a_rockets_secret_machine_is_a_trainer_card_with_its_own_instructions(italian):
    table = italian(["Gligar"], ["Machop"], hand=["Venture Bomb"] * 2, coins=["heads", "tails"])
    table.do("Venture Bomb")
    assert (table.me.active.damage, table.they.active.damage) == (0, 10)
    table.do("Venture Bomb")
    assert table.me.active.damage == 10


# Set-up


def test_i14_set_up_begins_with_a_flip_whose_winner_starts(matches):
    for events in matches:
        assert kinds(events[1:4]) == [e.TossCalled, e.TossWon, e.TurnOrderSet]
        assert events[2].seat == events[3].first == of(e.TurnStarted, events)[0].seat
    assert {events[2].seat for events in matches} == {0, 1}


def test_i15_each_player_picks_6_prize_cards_and_must_leave_a_basic_pokemon():
    class Greedy:
        def choose(self, decision):
            if decision.question == "prizes":
                return max(decision.options, key=lambda option: option.cards[0].name == "Gligar")
            return decision.options[-1]

    deck = Deck("Three", {"Gligar": 3, "Potion": 4, "Basic Fighting Energy": 53})
    for dealt in of(e.PrizesDealt, play_match(0, "italian-guide", [deck, deck], [Greedy, Greedy])):
        assert dealt.picked and Counter(names(dealt.cards)) == {"Gligar": 2, "Basic Fighting Energy": 4}


def test_i16_the_other_54_cards_are_shuffled_and_7_are_drawn(matches):
    for events in matches:
        hand = of(e.CardsDrawn, events)[0]
        shuffle = [each for each in of(e.Shuffled, events[: events.index(hand)]) if each.seat == hand.seat][-1]
        assert len(shuffle.order) == 54 and names(hand.cards) == list(shuffle.order[:7])


def test_i17_a_hand_with_no_basic_pokemon_is_shown_shuffled_back_and_replaced():
    events = play_match(2, "italian-guide", [ONE_BASIC, "Dojo"])
    steps = [step for step, event in enumerate(events) if isinstance(event, e.MulliganTaken) and event.seat == 0]
    assert len(steps) > 1
    for step in steps:
        shown, shuffled, drawn = events[step : step + 3]
        assert {(card.name, card.seen) for card in shown.cards} == {("Basic Fighting Energy", "both")}
        assert (len(shuffled.order), drawn.count) == (54, 7)


def test_i18_the_opponent_draws_2_cards_for_the_first_mulligan_only():
    many = Deck(
        "Many", dict.fromkeys([card.name for card in built_in_cards().values() if card.kind == "basic"][:15], 4)
    )
    events = play_match(2, "italian-guide", [ONE_BASIC, many])
    assert len(of(e.MulliganTaken, events)) > 1
    assert [(each.seat, each.count) for each in of(e.CardsDrawn, events) if each.reason == "mulligan_bonus"] == [(1, 2)]


def test_i19_the_active_pokemon_is_face_down_until_the_game_begins(matches):
    events = matches[0]
    start = events.index(of(e.TurnStarted, events)[0])
    assert [bool(view(Match(events).board(step), 0).sides[1].active.name) for step in (start - 1, start)] == [
        False,
        True,
    ]


def test_i20_up_to_5_pokemon_go_on_the_bench(italian):
    assert italian(["Gligar"] * 4 + ["Machop"], ["Machop"], hand=["Machop"]).options(e.PokemonPlayed)
    full = italian(["Gligar"] * 4 + ["Machop"] * 2, ["Machop"], hand=["Machop", "Nest Ball"])
    assert not full.options(e.PokemonPlayed) and not full.options("Nest Ball")


# A turn


def test_i22_the_starting_player_draws_no_card_on_their_first_turn(matches):
    assert min(board.turn for board, drawn in at(e.CardsDrawn, matches) if drawn.reason == "turn") == 2


def test_i23_turns_alternate_and_only_their_player_acts(matches):
    for events in matches:
        assert all(one.seat != other.seat for one, other in pairwise(of(e.TurnStarted, events)))
    acts = at(e.TrainerPlayed | e.CardAttached | e.Evolved | e.Retreated | e.AbilityUsed | e.AttackUsed, matches)
    assert all(event.seat == board.turn_seat for board, event in acts)


def test_i24_every_later_turn_opens_with_a_draw_of_one(matches):
    for events in matches:
        openings = [then for event, then in pairwise(events) if isinstance(event, e.TurnStarted) and event.turn > 1]
        assert {(type(drawn), drawn.count, drawn.reason) for drawn in openings} == {(e.CardsDrawn, 1, "turn")}


def test_i25_a_pokemon_just_drawn_may_go_on_the_bench(italian):
    table = italian(["Gligar"], ["Machop"], hand=["Poké Ball"], coins=["heads"])
    table.do("Poké Ball")
    table.do("Kangaskhan")
    assert [pokemon.card.name for pokemon in table.me.bench] == ["Kangaskhan"]


def test_i26_the_owner_chooses_which_benched_pokemon_replaces_a_knocked_out_one(italian):
    table = italian([["Hitmonchan", "fighting", "fighting", "fire"]], ["Growlithe", "Machop", "Magmar"])
    table.prefer = lambda option: table.state.find(option.pokemon).card.name == "Magmar"
    table.do("Title Punch")
    assert (table.asked[-1].seat, table.they.active.card.name) == (1, "Magmar")


def test_i27_several_pokemon_may_evolve_in_a_turn(italian):
    table = italian(["Gastly", "Growlithe"], ["Machop"], hand=["Haunter", "Arcanine"])
    table.do("Haunter"), table.do("Arcanine")
    assert [pokemon.card.name for pokemon in table.me.team()] == ["Haunter", "Arcanine"]


def test_i28_a_pokemon_just_played_or_evolved_cannot_evolve(italian):
    table = italian(["Gastly"], ["Machop"], hand=["Haunter", "Gengar", "Growlithe", "Arcanine"])
    table.do("Haunter"), table.do("Growlithe")
    assert not table.options(e.Evolved)
    table.end_turn(), table.end_turn()
    assert len(table.options(e.Evolved)) == 2


def test_i29_evolving_keeps_damage_and_ends_special_conditions(italian):
    table = italian(["Growlithe"], ["Machop"], hand=["Arcanine"])
    table.me.active.damage = 30
    table.afflict(0, "poisoned"), table.afflict(0, "asleep")
    table.do("Arcanine")
    assert (table.me.active.damage, table.me.active.hp, table.me.active.conditions) == (30, 100, ())


def test_i30_one_energy_card_a_turn_goes_on_any_pokemon(italian):
    table = italian(["Gligar", "Machop"], ["Machop"], hand=["fire", "water"])
    assert len(table.options(e.CardAttached)) == 4
    table.do("fire", 1)
    assert not table.options(e.CardAttached)


def test_i31_any_number_of_trainer_cards_may_be_played(italian):
    table = italian(["Gligar"], ["Machop"], hand=["PlusPower"] * 4)
    for _ in range(4):
        table.do("PlusPower")
    assert len(table.me.discard) == 4


@pytest.mark.parametrize("first", ["Hau", "Ember Crater"])
def test_i32_a_turn_has_one_supporter_or_one_stadium(first, italian):
    table = italian(["Gligar"], ["Machop"], hand=["Hau", "Judge", "Ember Crater", "Lively Stadium"])
    table.do(first)
    assert not table.options(e.TrainerPlayed) and not table.options(e.StadiumPlayed)


def test_i33_a_trainer_card_does_what_it_says_and_goes_to_the_discard_pile(italian):
    table = italian(["Gligar"], ["Machop"], hand=["Potion"])
    table.me.active.damage, deck = 40, table.me.deck.copy()
    table.do("Potion")
    assert (table.me.active.damage, names(table.me.discard), table.me.deck) == (10, ["Potion"], deck)


def test_i34_active_and_benched_pokemon_use_abilities_and_some_need_energy(italian):
    table = italian([["Hypno", "psychic"], ["Hypno", "psychic"], "Hypno"], ["Machop"], coins=["heads"])
    assert [each.pokemon for each in table.options(e.AbilityUsed)] == [table.me.active.id, table.me.bench[0].id]
    table.do("Slow Pendulum", 1)
    assert table.they.active.conditions == ("asleep",) and len(table.options(e.AbilityUsed)) == 1


def test_i35_retreating_costs_energy_or_is_free(italian):
    table = italian([["Gligar", "fire"], ["Machoke", "fire", "water", "double"], "Machop"], ["Machop"])
    assert table.do(e.Retreated)[0].paid == ()
    payments = {tuple(card.name.split()[1] for card in each.paid) for each in table.options(e.Retreated)}
    assert payments == {("Colorless",), ("Fire", "Water"), ("Fire", "Colorless"), ("Water", "Colorless")}
    assert not italian(["Machop", "Gligar"], ["Machop"]).options(e.Retreated)


def test_i36_the_starting_player_cannot_retreat_on_their_first_turn(italian):
    allowed = [bool(italian(["Gligar", "Machop"], ["Machop"], turn=turn).options(e.Retreated)) for turn in (1, 2)]
    assert allowed == [False, True]


def test_i37_a_retreated_pokemon_keeps_its_damage_and_loses_its_conditions(italian):
    table = italian(["Gligar", "Machop"], ["Machop"])
    table.me.active.damage = 20
    table.afflict(0, "poisoned")
    table.do(e.Retreated)
    assert (table.me.bench[0].damage, table.me.bench[0].conditions) == (20, ())


@pytest.mark.parametrize("condition", ["asleep", "paralyzed"])
def test_i38_an_asleep_or_paralyzed_pokemon_leaves_only_by_a_card(condition, italian):
    table = italian(["Gligar", "Machop"], ["Machop"], hand=["Switch"])
    table.afflict(0, condition)
    assert not table.options(e.Retreated)
    table.do("Switch")
    assert table.me.active.card.name == "Machop"


def test_i39_the_active_pokemon_uses_one_attack_on_the_opponents(italian):
    table = italian([["Gligar", "fighting", "fire"], ["Machop", "fighting"]], ["Machop", "Magmar"])
    assert [each.name for each in table.options(e.AttackUsed)] == ["Poison Sting", "Slash"]
    assert [hit.pokemon for hit in table.hits("Slash")] == [table.they.active.id]
    assert not table.options(e.AttackUsed)


def test_i40_an_attack_needs_all_of_its_energy(italian):
    assert not italian([["Arcanine", "fire", "double"]], ["Machop"]).options(e.AttackUsed)
    assert len(italian([["Arcanine", "fire", "fire", "double"]], ["Machop"]).options(e.AttackUsed)) == 2


# Damage, Special Conditions and Knock Outs


def test_i41_damage_stays_marked(italian):
    table = italian([["Gligar", "double"]], ["Machop"])
    table.do("Slash"), table.end_turn(), table.end_turn(), table.do("Slash")
    assert (table.they.active.hp, table.they.active.damage) == (70, 40)


def test_i42_water_does_double_damage_to_arcanine(italian):
    assert italian([["Squirtle", "water"]], ["Arcanine"]).hits("Puddle Hop")[0].amount == 40


def test_i43_fighting_does_30_less_to_gengar(italian):
    assert italian([["Hitmonchan", "fighting", "fighting", "fire"]], ["Gengar"]).hits("Title Punch")[0].amount == 30


def test_i44_gligar_poisons_and_poison_does_10_after_each_turn(italian):
    table = italian([["Gligar", "fighting"]], ["Machop"], coins=["heads"])
    table.do("Poison Sting"), table.end_turn(), table.end_turn()
    assert table.they.active.damage == 10 + 10 + 10


def test_i45_a_confused_pokemon_hurts_itself_on_tails_and_flips_to_retreat(italian):
    table = italian([["Machop", "fighting", "fighting"], "Gligar"], ["Magmar"], coins=["tails", "tails"])
    table.afflict(0, "confused")
    assert kinds(table.do(e.Retreated)) == [e.CoinFlipped, e.RetreatFailed] and not table.options(e.Retreated)
    table.do("Sparring Jab")
    assert (table.me.active.damage, table.they.active.damage, len(table.me.discard)) == (20, 0, 1)


def test_i45_a_burn_does_20_on_tails_and_stays(italian):
    table = italian([["Magmar", "fire", "fire"]], ["Tauros"], coins=["heads", "tails"])
    table.do("Branding Fist"), table.end_turn(), table.end_turn()
    assert (table.they.active.damage, table.they.active.conditions) == (30 + 20, ("burned",))


@pytest.mark.parametrize("condition", ["asleep", "frozen"])
def test_i45_an_asleep_or_frozen_pokemon_waits_for_heads(condition, italian):
    table = italian(["Machop"], [["Gligar", "fighting"], "Machop"], coins=["tails", "heads"])
    table.afflict(1, condition)
    table.end_turn()
    assert not table.options(e.AttackUsed) and not table.options(e.Retreated)
    table.end_turn()
    assert table.they.active.conditions == ()


def test_i45_paralysis_costs_one_turn(italian):
    table = italian([["Pikachu", "lightning"]], [["Gligar", "fighting"]], coins=["heads"])
    table.do("Cheek Jolt"), table.end_turn()
    assert not table.options(e.AttackUsed)
    assert kinds(table.end_turn()) == [e.CheckupStarted, e.ConditionsEnded]


def test_i46_a_knocked_out_pokemon_is_discarded_with_its_cards_and_replaced_at_once(italian):
    table = italian([["Hitmonchan", "fighting", "fighting", "fire"]], [["Growlithe", "fire"], "Machop"])
    assert kinds(table.do("Title Punch"))[-3:] == [e.KnockedOut, e.Promoted, e.PrizesTaken]
    assert names(table.they.discard) == ["Growlithe", "Basic Fire Energy"]


@pytest.mark.parametrize(("victim", "prizes"), [("Growlithe", 1), ("Mewtwo ex", 2), ("Mega Mawile ex", 3)])
def test_i47_a_knock_out_earns_a_prize_card_or_as_many_as_the_card_says(victim, prizes, italian):
    table = italian([["Gligar", "double"]], [victim, "Machop"])
    table.they.active.damage = table.they.active.hp - 10
    table.do("Slash")
    assert (len(table.me.prizes), len(table.me.hand), len(table.they.prizes)) == (6 - prizes, prizes, 6)


def test_i48_in_a_double_knock_out_the_turns_player_goes_last(italian):
    table = italian([["Electrode", "lightning", "fire"], "Gligar"], ["Machop", "Gligar"])
    events = table.do("Last Bang")
    assert kinds(events[:5]) == [e.AttackUsed, e.DamageDealt, e.DamageDealt, e.KnockedOut, e.KnockedOut]
    assert [each.seat for each in of(e.Promoted, events)] == [each.seat for each in of(e.PrizesTaken, events)] == [1, 0]


def test_i49_an_attack_or_a_pass_ends_each_turn_until_a_player_wins(matches):
    for events in matches:
        marks = kinds(of(e.TurnStarted | e.AttackUsed | e.TurnEnded, events))
        assert set(marks[::2]) == {e.TurnStarted} and e.TurnStarted not in marks[1::2]
        assert events[-1].winner is not None


# The Japanese guide

PUNCHER = ["Hitmonchan", "fighting", "fighting", "fire"]
SNIPER = ["Zapdos ex", "lightning", "fire"]


def snipe(table):
    table.prefer = lambda option: option.pokemon == table.they.bench[0].id
    return table.hits("Stray Bolt")[0]


def test_j1_the_five_steps_come_in_one_order(japanese):

    both = Card("Gengar", "basic", ("psychic",), 200, weaknesses={"fighting": ""}, resistances={"fighting": ""})
    (hit,) = japanese([[*PUNCHER, "Muscle Band"]], [["Gengar", "Hard Charm"]], own_cards=(both,)).hits("Title Punch")
    assert stages(hit) == [("base", 60), ("attacker", 80), ("weakness", 160), ("resistance", 140), ("defender", 120)]


def test_j2_step_1_is_the_attacks_number_with_its_own_text(japanese):
    (hit,) = japanese([["Scyther", "grass", "fire"], "Gligar", "Gligar"], ["Machop"]).hits("Thicket Ambush")
    assert stages(hit) == [("base", 10 + 2 * 10)]


def test_j3_an_opposing_ability_waits_for_step_2(japanese):
    (hit,) = japanese([PUNCHER], ["Houndoom"]).hits("Title Punch")
    assert stages(hit) == [("base", 60), ("attacker", 40), ("weakness", 80)]


def test_j4_zero_in_step_1_ends_the_calculation(japanese):
    (hit,) = japanese([PUNCHER], [["Tauros", "Hard Charm"]], coins=["tails", "tails"]).hits("Left and Right")
    assert (hit.amount, stages(hit)) == (0, [("base", 0)])


def test_j5_muscle_band_does_not_lift_a_zero(japanese):
    assert japanese([[*PUNCHER, "Muscle Band"]], ["Machop"], coins=["tails"] * 2).hits("Left and Right")[0].amount == 0


def test_j6_step_2_applies_every_effect_on_the_attacker(japanese):
    table = japanese([["Growlithe", "fire", "Muscle Band"]], ["Machop"], hand=["PlusPower", "Ember Crater"])
    table.do("PlusPower"), table.do("Ember Crater")
    (hit,) = table.hits("Warm Nip")
    effects = {line.label: line.change for line in hit.stages if line.stage == "attacker"}
    assert (hit.amount, effects) == (50, {"Muscle Band": 20, "PlusPower": 10, "Ember Crater": 10})


def test_j7_muscle_band_adds_20_against_the_active_pokemon_only(japanese):
    table = japanese([["Gengar", "psychic", "psychic", "psychic", "Muscle Band"]], ["Magmar", "Magmar"])
    assert [hit.amount for hit in table.hits("Dark Mind")] == [30 + 20, 10]


def test_j8_weakness_doubles_whatever_the_card_prints(scene):
    tables = [scene(rules, [["Mewtwo ex", "psychic", "fire"]], ["Hypno"]) for rules in ("sun-moon-jp", "sun-moon")]
    assert [table.hits("Mind Tangle")[0].amount for table in tables] == [30 * 2, 30 + 20]


def test_j9_weakness_is_skipped_on_the_bench(japanese):
    assert japanese([SNIPER], ["Squirtle"]).hits("Stray Bolt")[0].amount == 60
    assert snipe(japanese([SNIPER], ["Machop", "Squirtle"])).amount == 30


def test_j10_resistance_takes_off_20_even_for_gengar(japanese):
    assert japanese([PUNCHER], ["Gengar"]).hits("Title Punch")[0].amount == 40


def test_j11_resistance_is_skipped_on_the_bench(japanese):
    table = japanese([["Gengar", "psychic", "psychic", "psychic"]], ["Houndour", "Houndour"])
    assert [hit.amount for hit in table.hits("Dark Mind")] == [30 - 20, 10]


def test_j12_step_5_applies_every_effect_on_the_defender(japanese):
    (hit,) = japanese([PUNCHER], [["Skarmory", "Hard Charm"]]).hits("Title Punch")
    assert stages(hit) == [("base", 60), ("defender", 50), ("defender", 30)]


def test_j13_hard_charm_takes_20_off_opposing_attacks_on_the_bench_too_but_not_off_recoil(japanese):
    assert snipe(japanese([SNIPER], ["Machop", ["Machop", "Hard Charm"]])).amount == 10
    table = japanese([["Arcanine", "fire", "fire", "double", "Hard Charm"]], [["Tauros", "Hard Charm"]])
    assert [hit.amount for hit in table.hits("Take Down")] == [60, 30]


def test_j14_what_remains_after_the_last_step_is_the_damage(played):
    assert all(hit.amount == max(hit.stages[-1].total, 0) for _, hit in at(e.DamageDealt, played("sun-moon-jp")))


def test_j15_an_effect_on_the_attacker_is_doubled_and_one_on_the_defender_is_not(japanese):
    (hit,) = japanese([["Squirtle", "water", "Muscle Band"]], [["Arcanine", "Hard Charm"]]).hits("Puddle Hop")
    assert hit.amount == (20 + 20) * 2 - 20


def test_j16_zero_after_a_later_step_ends_the_calculation(japanese):
    (hit,) = japanese([["Machop", "fighting"]], ["Houndoom"]).hits("Sparring Jab")
    assert stages(hit) == [("base", 20), ("attacker", 0)]
    (hit,) = japanese([["Machop", "fighting"]], [["Gengar", "Hard Charm"]]).hits("Sparring Jab")
    assert stages(hit) == [("base", 20), ("resistance", 0)]


@pytest.mark.parametrize(("coin", "conditions", "damage"), [("heads", ("poisoned",), (0, 10)), ("tails", (), (30, 0))])
def test_j18_a_coin_decides_for_an_attacks_text_and_for_confusion(coin, conditions, damage, japanese):
    table = japanese([["Gligar", "fighting"]], ["Machop"], coins=[coin, coin])
    table.afflict(0, "confused")
    table.do("Poison Sting")
    assert (table.they.active.conditions, (table.me.active.damage, table.they.active.damage)) == (conditions, damage)


def test_j19_a_coin_out_of_sight_is_recorded_and_flipped_again(japanese):
    table = japanese([["Gligar", "fighting"]], ["Machop"], coins=[None, "heads"])
    assert [flip.face for flip in of(e.CoinFlipped, table.do("Poison Sting"))] == [None, "heads"]
    assert table.they.active.conditions == ("poisoned",)
    stream = Stream(0, "coins")
    faces = Counter(stream.coin() for _ in range(20_000))
    assert 140 < faces[None] < 260 and abs(faces["heads"] - faces["tails"]) < 450


def test_j21_after_a_shuffle_every_order_is_as_likely_and_neither_player_knows_it(played):
    a, b, c, gone = (EngineCard(name, "item") for name in ("a", "b", "c", "gone"))
    dice = Dice(0, [[a, a, a, a, b, c, c, gone, gone, gone], []])
    orders = Counter("".join(names(dice.shuffle(None, 0, [a, a, b, c]))) for _ in range(12_000))
    chi_squared = sum((count - 1000) ** 2 / 1000 for count in orders.values())
    assert len(orders) == 12 and chi_squared < 31.3  # One in 1,000, with 11 degrees of freedom.
    board = Match(played("sun-moon-jp")[0]).board(20)
    assert board.sides[0].deck.known and not any(view(board, seat).sides[0].deck.known for seat in (0, 1))


def test_j22_the_ten_pile_shuffle_deals_ten_piles_and_stacks_them_in_any_order():
    dice = Dice(0, [[], []], "ten_piles")
    order, again = (dice.shuffle(None, 0, list(range(60))) for _ in range(2))
    piles = [order[top : top + 6] for top in range(0, 60, 6)]
    assert sorted(piles) == [list(range(50 + pile, -1, -10)) for pile in range(10)] and order != again
    assert {each.method for each in of(e.Shuffled, play_match(0, "sun-moon-jp", shuffle="ten_piles"))} == {"ten_piles"}
