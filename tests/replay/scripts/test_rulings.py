"""The rulings that many cards share. docs/engine.md lists them."""

import pytest

from eventstore import events as e
from replay.engine.modifiers import bench_size, retreat_cost

BIG = "Mega Chandelure ex PBL 38"  # 350 HP. Its Ability adds 1 to the opposing Retreat Cost.
PLAIN = "Latias ex SSP 76"  # 210 HP
NO_RESISTANCE = "Dragapult ex TWM 130"
SMALL = "Dreepy TWM 128"  # 70 HP
DRAGAPULT = ("Dragapult ex TWM 130", "fire", "psychic")
GRENINJA = ("Greninja ex TWM 106", "water", "Double Turbo Energy")
MEW = ("Mew ex MEW 151", "psychic", "psychic", "psychic")
YVELTAL = ("Yveltal MEG 88", "darkness")
DUSKNOIR, MANAPHY, FEZANDIPITI = "Dusknoir SFA 20", "Manaphy BRS 41", "Fezandipiti ex SFA 38"
FLUTTER_MANE, KLEFKI, SHUPPET = "Flutter Mane TEF 78", "Klefki SVI 96", "Shuppet PBL 33"
TERA = "Terapagos ex SCR 128"


def damage(side):
    return [pokemon.damage for pokemon in side.team()]


def kinds(events):
    return [type(event) for event in events]


def stadium(name, owner="you"):
    return {"card": name, "owner": owner}


# The order of effects


def test_an_attack_does_its_damage_then_its_effects_then_what_answers_it_and_then_knock_outs(table):
    game = table([DRAGAPULT], [(SMALL, "Lucky Helmet"), PLAIN])
    assert kinds(game.do("Phantom Dive")) == [
        e.AttackUsed, e.DamageDealt, e.CountersPlaced, e.CardActivated, e.CardsDrawn, e.KnockedOut, e.PrizesTaken,
        e.Promoted,
    ]  # fmt: skip


def test_energy_that_is_discarded_before_damage_with_no_printed_number_no_longer_changes_it(table):
    game = table([GRENINJA], [NO_RESISTANCE, PLAIN])
    game.do("Mirage Barrage", "Double Turbo Energy")
    assert damage(game.they) == [120, 120]
    assert [card.name for card in game.me.active.attached] == ["Basic Water Energy"]


def test_an_attack_does_as_much_of_its_text_as_it_can(table):
    game = table([("Wellspring Mask Ogerpon ex TWM 64", "water", "water", "Sparkling Crystal")], [PLAIN, PLAIN])
    game.do("Torrential Pump", "yes")
    assert damage(game.they) == [100, 120]


def test_a_trainer_card_or_an_ability_cannot_be_used_for_nothing(table):
    hand = ["Boss's Orders", "Night Stretcher", "Ultra Ball", "Buddy-Buddy Poffin"]
    game = table([SMALL], [SMALL], hand)
    assert [name for name in hand if game.can(name)] == ["Ultra Ball", "Buddy-Buddy Poffin"]


# Damage, damage counters and effects


def test_what_prevents_damage_does_not_prevent_damage_counters(table):
    game = table([DRAGAPULT], [PLAIN, MANAPHY])
    game.do("Phantom Dive")
    assert damage(game.they) == [200, 60]
    game = table([GRENINJA], [NO_RESISTANCE, MANAPHY])
    game.do("Mirage Barrage")
    assert damage(game.they) == [120, 0]


def test_what_prevents_the_effects_of_attacks_prevents_their_counters_and_not_their_damage(table):
    game = table([DRAGAPULT], [(PLAIN, "Mist Energy"), (SMALL, "Mist Energy")])
    game.do("Phantom Dive")
    assert damage(game.they) == [200, 0]


def test_what_prevents_the_effects_of_attacks_does_not_stop_an_ability(table):
    game = table([SMALL, DUSKNOIR], [(PLAIN, "Mist Energy")])
    game.do("Cursed Blast")
    assert damage(game.they) == [130]


def test_an_effect_on_a_player_passes_a_shield_on_their_pokemon(table):
    game = table(["Budew ASC 16"], [(PLAIN, "Mist Energy")], opponent={"hand": ["Buddy-Buddy Poffin"]})
    game.do("Itchy Pollen")
    game.next_turn()
    assert not game.can("Buddy-Buddy Poffin")


def test_weakness_counts_only_in_the_active_spot(table):
    game = table([GRENINJA], [TERA, FEZANDIPITI])  # Both are weak to Fighting.
    game.do("Mirage Barrage", "Double Turbo Energy")
    hits = [event.amount for event in game.events if isinstance(event, e.DamageDealt)]
    assert hits == [240, 120]


def test_damage_that_ignores_effects_passes_what_would_prevent_it(table):
    ogerpon = ("Cornerstone Mask Ogerpon ex TWM 112", "fighting", "fighting", "fighting")
    for attacker, attack, done in ((ogerpon, "Demolish", 140), (DRAGAPULT, "Phantom Dive", 0)):
        game = table([attacker], ["Crustle DRI 12"])
        game.do(attack)
        assert damage(game.they) == [done]


def test_a_shield_against_abilities_keeps_off_what_an_opposing_one_changes(table):
    for active, more in ((SMALL, 1), (SHUPPET, 0)):
        game = table([active], [BIG])
        assert retreat_cost(game.state, game.me.active) == game.me.active.card.retreat + more


# Copied attacks


def test_a_copied_attack_needs_no_cost_and_is_the_copiers_own(table):
    game = table([MEW], ["Dragapult ex TWM 130", PLAIN])
    game.do("Genome Hacking", "Phantom Dive")
    assert damage(game.they) == [200, 60]
    game = table([MEW], ["Greninja ex TWM 106"])  # It is weak to Psychic, and Mew discards its own Energy.
    game.do("Genome Hacking", "Mirage Barrage")
    assert (damage(game.they), len(game.me.active.attached)) == ([240], 1)


def test_an_attack_cannot_copy_itself_for_ever(table):
    game = table([MEW], [MEW])
    assert kinds(game.do("Genome Hacking")) == [e.AttackUsed]


# Knock Outs


def test_pokemon_that_fall_at_once_all_leave_before_any_prize_card_and_the_next_player_goes_first(table):
    game = table([DUSKNOIR, PLAIN], [SMALL, PLAIN])
    events = game.do("Cursed Blast", "Dreepy")
    assert [(type(each), each.seat) for each in events[2:]] == [
        (e.KnockedOut, 1), (e.KnockedOut, 0), (e.PrizesTaken, 1), (e.PrizesTaken, 0), (e.Promoted, 1), (e.Promoted, 0),
    ]  # fmt: skip
    assert game.state.phase == "turn"


def test_of_two_players_who_win_at_once_the_one_with_more_ways_wins(table):
    game = table([DUSKNOIR, PLAIN], [SMALL], you={"prizes": 1}, opponent={"prizes": 1})
    game.do("Cursed Blast")
    assert game.state.outcome[:2] == (0, ("prizes", "no_pokemon"))


def test_only_an_attacks_damage_sets_off_what_answers_a_knock_out_by_damage(table):
    for attacker, move, prizes in ((DRAGAPULT, "Phantom Dive", 0), (DUSKNOIR, "Cursed Blast", 1)):
        game = table([attacker, PLAIN], [(SMALL, "Legacy Energy"), PLAIN])
        game.do(move)
        assert game.me.prizes_taken == prizes


@pytest.mark.parametrize("by_attack", [True, False])
def test_a_knock_out_in_the_checkup_is_in_no_turn(by_attack, table):
    game = table([DRAGAPULT], [(SMALL, {"damage": 60, "conditions": ["poisoned"]}), FEZANDIPITI])
    game.do("Jet Headbutt" if by_attack else "pass")
    game.next_turn()
    assert game.me.prizes_taken == 1
    assert game.can("Flip the Script") == by_attack


def test_a_pokemon_that_loses_hp_is_knocked_out_at_once(table):
    game = table([SMALL], [(SMALL, "Hero's Cape", {"damage": 70}), PLAIN], ["Jamming Tower"])
    assert e.KnockedOut in kinds(game.do("Jamming Tower"))


# Abilities that stop Abilities


def test_of_two_abilities_that_would_stop_each_other_the_one_that_was_at_work_first_wins(table):
    # Klefki stops the Abilities of Basic Pokémon, and Flutter Mane those of the opposing Active Pokémon.
    game = table([SMALL, FLUTTER_MANE, "Mew ex MEW 151"], [KLEFKI], ["Switch"])
    game.do("Switch", "Flutter Mane")
    assert not game.can("Restart")
    game = table([FLUTTER_MANE, "Mew ex MEW 151"], [SMALL, KLEFKI], ["Boss's Orders"])
    game.do("Boss's Orders")
    assert game.can("Restart")


def test_a_stopped_ability_changes_nothing_until_the_lock_is_gone(table):
    game = table([PLAIN, SMALL], [FLUTTER_MANE, SMALL], ["Boss's Orders"])  # Latias lets Basics retreat for nothing.
    assert not game.can("retreat")
    game.do("Boss's Orders")
    assert game.can("retreat")


def test_a_shield_against_abilities_is_not_stopped_by_one(table):
    game = table([FLUTTER_MANE, DUSKNOIR], [SHUPPET])
    game.do("Cursed Blast")
    assert damage(game.they) == [0]


# Effects that last


def test_an_attacks_effect_on_a_pokemon_lasts_for_the_turn_that_it_names(table):
    game = table([YVELTAL], [(SMALL, "fire"), SMALL])
    game.do("Clutch")
    retreats = []
    for _ in range(2):
        game.next_turn()
        retreats.append(game.can("retreat"))
        game.next_turn()
    assert retreats == [False, True]


@pytest.mark.parametrize("plays", [["Switch", "Switch"], ["Drakloak"]])
def test_an_attacks_effect_ends_when_its_pokemon_leaves_the_active_spot_or_evolves(plays, table):
    game = table([YVELTAL], [(SMALL, "fire"), SMALL], opponent={"hand": ["2 Switch", "Drakloak TWM 129"]})
    game.do("Clutch")
    game.next_turn()
    trapped = game.they.active
    for name in plays:
        game.do(name)
    assert game.they.active is trapped and game.can("retreat")


def test_an_attacks_effect_outlasts_the_attacker(table):
    game = table([YVELTAL, SMALL], [(SMALL, "fire"), SMALL], opponent={"hand": ["Boss's Orders"]})
    game.do("Clutch")
    game.next_turn()
    game.do("Boss's Orders")
    assert not game.can("retreat")


# The size of a Bench


def test_the_smallest_bench_that_a_card_sets_holds(table):
    game = table([TERA], ["Glimmora ex OBF 123"], stadium=stadium("Area Zero Underdepths"))
    assert [bench_size(game.state, seat) for seat in (0, 1)] == [3, 5]


def test_a_bench_that_shrinks_is_discarded_down_with_no_prize_cards(table):
    game = table([SMALL] * 4 + [PLAIN] * 2, [SMALL], ["Collapsed Stadium"])
    game.do("Collapsed Stadium", "Latias ex")
    assert (len(game.me.bench), game.they.prizes_taken) == (4, 0)


def test_when_a_larger_bench_ends_the_player_of_its_stadium_discards_first(table):
    team = [TERA, *[SMALL] * 3, *[PLAIN] * 3]
    game = table(team, team, ["Jamming Tower"], stadium=stadium("Area Zero Underdepths", "opponent"))
    assert [each.seat for each in game.do("Jamming Tower") if isinstance(each, e.PokemonRemoved)] == [1, 0]
