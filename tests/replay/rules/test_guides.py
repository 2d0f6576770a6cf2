"""Each statement of the Italian guide (I) and of the Japanese Sun & Moon guide (J)."""

from functools import partial

import pytest

from eventstore import events as e
from eventstore.values import Face
from replay.boards.board import FACE_DOWN, names, view
from replay.rules import calculate, demands, explain, load_ruleset

ITALIAN, JAPANESE = "italian-guide", "sun-moon-jp"
TYPED = ["Grass", "Lightning", "Fire", "Psychic", "Water", "Darkness", "Metal", "Fighting"]


@pytest.fixture
def italian(play):
    return partial(play, ITALIAN)


@pytest.fixture
def japanese(play):
    return partial(play, JAPANESE)


def jp(base, **inputs):
    return calculate(load_ruleset(JAPANESE), base, **inputs)


def knocked_out(game):
    return game.attack("Smash").knock_out(1)


def after_a_mulligan(blank, times=1):
    game = blank(ITALIAN).toss().deal().hand(0).hand(1)
    for _ in range(times):
        game.mulligan(1)
    return game


def test_i1_each_of_two_players_fields_an_active_pokemon_and_a_bench(italian, blank):
    assert [(side.active.name, len(side.bench)) for side in italian().board.sides] == [("Gligar", 1), ("Snorlax", 1)]
    assert blank(ITALIAN).toss().deal().hand(0).put("Gligar", 0, "active").turn().broken() == ["set-up-complete"]


def test_i2_a_deck_has_60_cards(blank):
    assert blank(ITALIAN, header={"deck_size": 60}).broken() == []
    assert blank(ITALIAN, header={"deck_size": 61}).broken() == ["deck-size"]


def test_i3_play_has_a_coin_and_damage_counters(italian):
    game = italian().flip("heads").counters(2)
    assert (game.active().damage, game.broken()) == (20, [])


def test_i4_taking_all_6_prize_cards_wins(italian):
    game = italian(bench=5)
    for left in range(6, 1, -1):
        assert (game.board.sides[0].prizes.count, demands.outcome(game.table)) == (left, None)
        knocked_out(game).promote(1).take(0).turn().put("Gastly").turn()
    knocked_out(game).promote(1).take(0)
    assert demands.outcome(game.table) == (0, ("prizes",), False)
    assert game.end(0, "prizes").broken() == []


def test_i5_a_player_whose_deck_is_empty_loses_at_once(italian):
    assert demands.outcome(italian().mill(1, leaving=1).table) is None
    assert italian().mill(1).end(0, "deck_out").broken() == []
    assert italian().mill(1).attach().broken() == ["deck-out"]


def test_i6_a_knock_out_with_an_empty_bench_wins(italian):
    assert knocked_out(italian(bench=0)).take(0).end(0, "no_pokemon").broken() == []
    assert knocked_out(italian()).promote(1).take(0).end(0, "no_pokemon").broken() == ["win"]


def test_i7_pokemon_energy_and_trainer_cards_are_each_played_in_their_own_way(italian):
    assert italian().put("Gligar").attach("Fire Energy").trainer("Potion").broken() == []
    assert italian().put("Potion").attach("Gligar").trainer("Fire Energy").broken() == [
        "basic-pokemon", "card-kind", "card-kind",
    ]  # fmt: skip


def test_i8_an_evolution_is_played_only_onto_its_previous_stage(italian):
    assert italian().evolve("Haunter").turn(2).evolve("Gengar").broken() == []
    assert italian().evolve("Gengar").put("Haunter").broken() == ["evolution-line", "basic-pokemon"]


def test_i9_an_ability_is_used_before_attacking(italian):
    ability = e.AbilityUsed(0, 1, "Glide")
    assert italian().add(ability).attack().broken() == []
    assert italian().attack().add(ability).broken() == ["turn-over"]


@pytest.mark.parametrize("energy", [*TYPED, "Colorless"])
def test_i10_an_attack_needs_energy_of_one_of_nine_types(energy, italian):
    assert italian().attach(f"{energy} Energy").attack(f"{energy} Blast").broken() == []
    assert italian().attack(f"{energy} Blast").broken() == ["attack-cost"]


def test_i11_colorless_energy_suits_every_pokemon_and_a_typed_symbol_needs_its_type(italian):
    assert italian().attach("Colorless Energy").attack("Colorless Blast").broken() == []
    assert italian().attach("Colorless Energy").attack("Fire Blast").broken() == ["attack-cost"]
    assert italian().attach("Water Energy").attack("Fire Blast").broken() == ["attack-cost"]


@pytest.mark.parametrize("energy", TYPED)
def test_i12_any_energy_pays_a_colorless_cost(energy, italian):
    assert italian().attach(f"{energy} Energy").attack("Colorless Blast").broken() == []


def test_i13_supporters_stadiums_and_rockets_secret_machines_are_trainer_cards(italian):
    assert italian().trainer("Venture Bomb", "Hop", "Venture Bomb").turn().stadium("Mine").broken() == []


def test_i14_set_up_begins_with_a_flip_whose_winner_starts(blank):
    assert blank(ITALIAN).toss().broken() == []
    assert blank(ITALIAN).toss(winner=1).broken() == ["flip-winner"]
    assert blank(ITALIAN).deal().toss().broken() == ["opening-flip"]


def test_i15_each_player_picks_6_prize_cards_and_leaves_a_basic_pokemon(blank):
    def pick(*cards, picked=True):
        deck = e.Shuffled(0, order=("Gligar", *["Potion"] * 59))
        return blank(ITALIAN).toss().add(deck, e.PrizesDealt(0, len(cards), tuple(map(Face, cards)), picked)).broken()

    assert pick(*["Potion"] * 6) == []
    assert pick(*["Potion"] * 5) == ["prizes-dealt"]
    assert pick(*["Potion"] * 6, picked=False) == pick("Gligar", *["Potion"] * 5) == ["prize-placement"]


def test_i16_the_hand_of_7_comes_from_the_other_54_cards(blank):
    game = blank(ITALIAN).toss().deal()
    assert game.board.sides[0].deck.count == 54
    assert (game.hand(0).board.sides[0].hand.count, game.broken()) == (7, [])
    assert blank(ITALIAN).toss().hand(0).deal().broken() == ["prize-placement"]


def test_i17_only_a_hand_with_no_basic_pokemon_is_shown_and_replaced(blank):
    game = after_a_mulligan(blank, times=2)
    side = game.board.sides[1]
    assert (side.hand.count, side.deck.count, side.prizes.count, game.broken()) == (7, 47, 6, [])
    assert game.mulligan(1, "Gligar").broken() == ["mulligan"]


@pytest.mark.parametrize(("drawn", "broken"), [(1, []), (2, []), (3, ["mulligan-bonus"])])
def test_i18_the_opponent_may_draw_2_cards_for_the_first_mulligan_only(drawn, broken, blank):
    assert after_a_mulligan(blank, times=2).add(e.CardsDrawn(0, drawn, reason="mulligan_bonus")).broken() == broken
    assert demands.mulligan_bonus(after_a_mulligan(blank).mulligan(0).table, 0) == 0


def test_i19_the_active_pokemon_is_face_down_until_the_game_begins(italian):
    assert view(italian(turn=0).board, 1).sides[0].active.card == FACE_DOWN
    assert view(italian(turn=1).board, 1).sides[0].active.name == "Gligar"


def test_i20_up_to_5_pokemon_start_on_the_bench(italian):
    assert italian(bench=0).broken() == italian(bench=5).broken() == []
    assert italian(turn=0, bench=5).put("Gligar", 0).broken() == ["bench-size"]


def test_i22_the_starting_player_draws_no_card_on_their_first_turn(italian):
    assert italian(turn=1).attack().broken() == []
    assert italian(turn=1).add(e.CardsDrawn(0, 1, reason="turn")).broken() == ["first-turn-draw"]


def test_i23_turns_alternate_and_the_other_player_waits(italian):
    assert italian().add(e.TurnStarted(4, 0)).broken() == ["turn-order"]
    assert italian().put("Gligar", seat=1).broken() == ["own-turn"]


def test_i24_a_turn_is_a_draw_then_actions_then_the_attack(italian):
    assert italian().trainer("Potion").attach().put("Gligar").attack().broken() == []
    assert italian().turn(draw=False).attach().broken() == ["turn-draw"]
    assert italian().attack().attach().broken() == ["turn-over"]


def test_i25_a_pokemon_just_drawn_may_go_on_the_bench(italian):
    game = italian().turn(draw=False).add(e.CardsDrawn(1, 1, (Face("Squirtle"),), "turn")).put("Squirtle")
    assert (game.benched().name, game.broken()) == ("Squirtle", [])


def test_i26_a_knocked_out_pokemon_is_replaced_from_the_bench(italian):
    game = knocked_out(italian(turn=1)).promote(1).take(0).turn()
    assert (game.active(1).name, game.broken()) == ("Gastly", [])


def test_i27_several_pokemon_may_evolve_in_a_turn_active_or_benched(italian):
    game = italian(ann="Gastly")
    assert game.evolve("Haunter", game.active()).evolve("Haunter", game.benched()).broken() == []


def test_i28_a_pokemon_just_played_or_evolved_cannot_evolve(italian):
    assert italian().put("Gastly").evolve("Haunter").broken() == ["evolution-timing"]
    assert italian().evolve("Haunter").evolve("Gengar").broken() == ["evolution-timing"]
    assert italian(turn=1).evolve("Haunter").broken() == ["first-turn-evolution"]


def test_i29_evolving_keeps_damage_and_ends_special_conditions(italian):
    game, careless = (italian(ann="Gastly").counters(2).afflict("poisoned").afflict("asleep") for _ in range(2))
    game.evolve("Haunter", game.active())
    assert (game.active().damage, game.active().conditions, game.broken()) == (20, (), [])
    assert careless.evolve("Haunter", careless.active(), cured=("asleep",)).broken() == ["conditions-end"]


def test_i30_one_energy_card_a_turn_goes_on_an_active_or_benched_pokemon(italian):
    game = italian().attach().turn(2)
    assert game.attach(target=game.benched()).broken() == []
    assert game.attach().broken() == ["energy-per-turn"]


def test_i31_any_number_of_trainer_cards_may_be_played(italian):
    assert italian(turn=1).trainer("Potion", "Potion", "Hop", "Potion", "Potion").broken() == []


def test_i32_a_turn_has_one_supporter_or_one_stadium_and_never_both(italian):
    assert italian().trainer("Hop").stadium("Mine").broken() == ["supporter-or-stadium"]
    assert italian().trainer("Hop", "Hop").broken() == ["supporter-per-turn"]
    assert italian().stadium("Mine").stadium("Beach").broken() == ["stadium-per-turn"]


def test_i33_a_played_trainer_card_goes_to_the_discard_pile_and_not_the_deck(italian):
    game = italian()
    side, deck = game.board.sides[0], game.board.sides[0].deck.count
    game.trainer("Potion")
    assert (names(side.discard.known), side.deck.count) == (["Potion"], deck)


def test_i34_active_and_benched_pokemon_use_abilities_in_their_players_turn(italian):
    abilities = e.AbilityUsed(0, 1, "Glide"), e.AbilityUsed(0, 2, "Haunt")
    assert italian().add(*abilities).broken() == []
    assert italian(turn=4).add(abilities[0]).broken() == ["own-turn"]


def test_i35_retreating_costs_energy_or_is_free_and_needs_a_benched_pokemon(italian):
    game = italian(ann="Snorlax").attach().turn(2).attach().retreat("Fire Energy", "Fire Energy")
    assert (game.active().name, game.benched().attached, game.retreat().broken()) == ("Gastly", [], [])
    assert game.retreat().broken() == ["retreat-cost"]
    assert not italian(bench=0).referee.allows(e.Retreated(0, 1, None))


def test_i36_the_starting_player_cannot_retreat_on_their_first_turn(italian):
    assert italian(turn=1).retreat().broken() == ["first-turn-retreat"]
    assert italian(turn=2, bob="Gligar").retreat().broken() == []


def test_i37_retreating_keeps_damage_and_ends_special_conditions(italian):
    game = italian().counters(3).afflict("poisoned").retreat()
    assert (game.benched().damage, game.benched().conditions, game.broken()) == (30, (), [])
    assert italian().afflict("poisoned").retreat(cured=()).broken() == ["conditions-end"]


@pytest.mark.parametrize("condition", ["asleep", "paralyzed"])
def test_i38_an_asleep_or_paralyzed_pokemon_cannot_retreat_unless_a_card_allows_it(condition, italian):
    assert italian().afflict(condition).retreat().broken() == ["retreat-condition"]
    assert italian().attach("Escape Board").afflict(condition).retreat().broken() == []


def test_i39_one_attack_a_turn_by_the_active_pokemon_against_the_opponents(italian):
    assert italian().attack().attack().broken() == ["turn-over"]
    assert italian().add(e.AttackUsed(0, 2, "Tap")).broken() == ["attack-from-active"]
    assert (game := italian()).attack(target=game.benched(1)).broken() == ["attack-target"]


def test_i40_an_attack_needs_all_of_its_energy_which_stays_attached(italian):
    assert italian().attach().attack("Tackle").broken() == ["attack-cost"]
    game = italian().attach().turn(2).attach().attack("Tackle")
    assert (len(game.active().attached), game.broken()) == (2, [])


def test_i41_damage_stays_marked_on_the_pokemon_that_took_it(italian):
    snorlax = italian().attack("Hit").turn(2).attack("Tap").active(1)
    assert snorlax.hp - snorlax.damage == 140


def test_i42_weakness_doubles_the_damage_as_water_does_to_arcanine(italian):
    game = italian(ann="Squirtle", bob="Arcanine").attack("Hit", weakness="x2")
    assert (game.active(1).damage, game.broken()) == (100, [])
    assert italian(ann="Squirtle", bob="Arcanine").attack("Hit").broken() == ["damage-weakness"]


def test_i43_resistance_takes_off_30_as_gengars_does_against_fighting(italian):
    def against_gengar():
        game = italian(bob="Gastly", turn=4)
        return game.evolve("Haunter", game.active()).turn(2).evolve("Gengar", game.active()).turn()

    game = against_gengar().attack("Hit", resistance="-30")
    assert (game.active(1).damage, game.broken()) == (20, [])
    assert against_gengar().attack("Hit").broken() == ["damage-resistance"]


def test_i44_a_pokemon_that_gligar_poisons_loses_10_hp_after_each_turn(italian):
    game = italian().attack("Tap").afflict("poisoned", 1).checkup().turn().checkup().turn()
    assert (game.active(1).damage, game.broken()) == (30, [])
    assert game.turn().broken() == ["poison"]


def test_i45_a_confused_pokemon_does_20_damage_to_itself_on_tails_with_its_own_weakness(italian):
    def confused(name, damage):
        game = italian(ann=name).afflict("confused").use().flip("tails", "confused")
        return game.deal_damage(damage, target=game.active()).broken()

    assert confused("Gligar", 20) == confused("Gastly", 40) == []
    assert confused("Gligar", 30) == ["confused-attack"]


def test_i45_a_burned_pokemon_takes_2_counters_on_tails_and_no_flip_cures_it(italian):
    game = italian().afflict("burned").checkup("heads").turn().checkup("tails").turn()
    assert (game.active().damage, game.active().conditions, game.broken()) == (20, ("burned",), [])


@pytest.mark.parametrize("condition", ["frozen", "asleep"])
def test_i45_a_frozen_or_asleep_pokemon_cannot_act_until_it_flips_heads(condition, italian):
    assert italian().afflict(condition).attack().broken() == ["attack-condition"]
    assert italian().afflict(condition).retreat().broken() == ["retreat-condition"]
    assert italian().afflict(condition).checkup("tails").turn().checkup("heads").turn().attack().broken() == []


def test_i45_a_paralyzed_pokemon_recovers_after_its_owners_next_turn(italian):
    game = italian().afflict("paralyzed", 1).checkup().turn()
    assert not game.referee.allows(e.AttackUsed(1, game.active().id, "Tap"))
    assert (game.checkup().turn().active(1).conditions, game.broken()) == ((), [])


def test_i45_conditions_that_turn_the_card_replace_one_another(italian):
    game = italian().afflict("poisoned").afflict("burned").afflict("asleep").afflict("frozen")
    assert (game.active().conditions, game.broken()) == (("burned", "frozen", "poisoned"), [])
    assert game.add(e.ConditionApplied(0, 1, "confused")).broken() == ["special-condition"]


def test_i46_a_knocked_out_pokemon_is_discarded_and_replaced_at_once(italian):
    assert names(knocked_out(italian()).board.sides[1].discard.known) == ["Snorlax"]
    assert italian().attack("Smash").turn().broken() == ["knock-out-due"]
    assert knocked_out(italian()).take(0).promote(1).broken() == ["knock-out-order"]


def test_i47_the_player_who_scored_the_knock_out_takes_one_of_their_prize_cards(italian):
    assert knocked_out(italian()).promote(1).take(0).turn().broken() == []
    assert knocked_out(italian()).promote(1).turn().broken() == ["prize-count"]
    assert knocked_out(italian()).promote(1).take(0).take(1).broken() == ["prize-count"]


def test_i48_in_a_double_knock_out_the_turns_player_takes_their_prize_card_last(italian):
    assert italian().double_knock_out().promote(1).promote(0).take(1).take(0).turn().broken() == []
    assert italian().double_knock_out().promote(1).promote(0).take(0).take(1).broken() == ["prize-order"]
    assert italian().double_knock_out().promote(0).promote(1).broken() == ["promotion"]


def test_i48_a_knock_out_after_prize_cards_were_taken_is_no_double_knock_out(italian):
    first = italian().attack("Smash").knock_out(1).promote(1).take(0)
    assert first.counters(20).knock_out(0).promote(0).take(1).turn().broken() == []


def test_i49_an_attack_or_a_pass_ends_the_turn_and_turns_go_on_until_a_win(italian):
    assert italian().attack().turn().add(e.TurnEnded(1)).turn().broken() == []
    assert italian().add(e.TurnEnded(0)).attach().broken() == ["turn-over"]
    assert knocked_out(italian(bench=0)).take(0).turn(draw=False).broken() == ["play-on"]


def test_j1_damage_is_worked_out_in_five_steps_always_in_the_same_order():
    calculation = jp(30, defender=[-10], resistance="-20", weakness="x2", attacker=[10])
    assert [(line.stage, line.total) for line in calculation.stages] == [
        ("base", 30), ("attacker", 40), ("weakness", 80), ("resistance", 60), ("defender", 50),
    ]  # fmt: skip


def test_j2_step_1_is_the_attacks_number_with_its_own_text(japanese):
    assert japanese().attack("Hit", base=50).broken() == japanese().attack("Gamble", base=70).broken() == []
    assert japanese().attack("Hit", base=70).broken() == ["damage-base"]


def test_j3_an_outside_effect_waits_for_a_later_step(japanese):
    assert japanese().attach("Muscle Band").attack("Hit", attacker=[20]).broken() == []
    assert japanese().attach("Muscle Band").attack("Hit", base=70).broken() == ["damage-base"]


@pytest.mark.parametrize("base", [0, -10])
def test_j4_zero_or_less_in_step_1_ends_the_calculation(base):
    calculation = jp(base, weakness="x2", defender=[30])
    assert (calculation.damage, calculation.stopped, len(calculation.stages)) == (0, "base", 1)


def test_j5_that_stop_holds_even_with_muscle_band():
    assert jp(0, attacker=[(20, "Muscle Band")]).damage == 0


def test_j6_step_2_applies_every_effect_on_the_attacker():
    assert [line.total for line in jp(50, attacker=[20, -30, 10]).stages] == [50, 70, 40, 50]


def test_j7_muscle_band_adds_20_in_step_2(japanese):
    game = japanese(ann="Squirtle", bob="Arcanine").attach("Muscle Band")
    game.attack("Hit", attacker=[(20, "Muscle Band")], weakness="x2")
    assert (game.active(1).damage, game.broken()) == (140, [])


def test_j8_step_3_doubles_for_weakness_whatever_the_card_prints():
    assert jp(50, weakness="x2").damage == jp(50, weakness="+20").damage == 100


def test_j9_weakness_is_skipped_for_a_benched_pokemon(japanese):
    assert jp(20, weakness="x2", bench=True).damage == 20
    game = japanese(ann="Gastly").use("Snipe")
    assert game.deal_damage(40, jp(20, weakness="x2").stages, game.benched(1)).broken() == ["damage-weakness"]


def test_j10_step_4_takes_off_20_for_resistance_whatever_the_card_prints():
    assert jp(50, resistance="-20").damage == jp(50, resistance="-30").damage == 30


def test_j11_resistance_is_skipped_for_a_benched_pokemon():
    calculation = jp(50, resistance="-20", bench=True)
    assert calculation.damage == 50
    assert explain(load_ruleset(JAPANESE), calculation, bench=True)[3].note == "skipped on the Bench"


def test_j12_step_5_applies_every_effect_on_the_defender():
    assert [line.total for line in jp(50, weakness="x2", defender=[-20, -10]).stages] == [50, 100, 80, 70]


@pytest.mark.parametrize("bench", [False, True])
def test_j13_hard_charm_takes_off_20_active_or_benched(bench):
    assert jp(50, defender=[(-20, "Hard Charm")], bench=bench).damage == 30


def test_j14_what_remains_after_step_5_is_the_final_damage(japanese):
    lines = jp(50, defender=[-20]).stages
    assert japanese().attach("Hard Charm").use("Hit").deal_damage(30, lines).broken() == []
    assert japanese().attach("Hard Charm").use("Hit").deal_damage(50, lines).broken() == ["damage-effects"]


def test_j15_which_pokemon_an_effect_is_on_decides_between_steps_2_and_5():
    assert jp(50, attacker=[-20], weakness="x2").damage == 60
    assert jp(50, defender=[-20], weakness="x2").damage == 80


def test_j16_zero_or_less_after_step_2_4_or_5_ends_the_calculation():
    stopped = jp(20, attacker=[-20], defender=[30]), jp(20, resistance="-20", defender=[30]), jp(20, defender=[-30])
    assert [(each.damage, each.stopped) for each in stopped] == [(0, "attacker"), (0, "resistance"), (0, "defender")]


def test_j18_a_coin_decides_a_confused_pokemons_attack(japanese):
    def confused(face):
        return japanese().afflict("confused").turn(2).use().flip(face, "confused")

    assert confused("heads").deal_damage(10).broken() == []
    assert confused("tails").counters(3, condition="confused").broken() == []
    assert confused("tails").deal_damage(10).broken() == ["confused-attack"]


def test_j19_a_coin_that_lands_out_of_sight_is_flipped_again(japanese):
    assert japanese().afflict("asleep").flip(None, "asleep").flip("tails", "asleep").turn().broken() == []
    assert japanese().use("Gamble").flip(None).turn().broken() == ["coin-flip"]
