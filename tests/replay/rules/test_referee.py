"""What the referee lets pass, what it says of its findings, and what it tells an engine."""

import pytest

from eventstore import events as e
from eventstore.values import CardFacts, DamageStage, Doubt, Face
from replay.boards.match import Match
from replay.play import play_match
from replay.rules import BUILT_IN, demands, judge, judge_each, load_ruleset, parse_ruleset
from tests.replay.rules.conftest import LIVE

NO_CATALOGUE = LIVE | {"cards": ()}


def test_a_finding_has_the_step_of_the_event_and_a_sentence_for_a_judge(play):
    game = play().attach().attach("Water Energy", line=57)
    (finding,) = game.findings()
    assert (finding.step, finding.line, finding.warning) == (len(game.events) - 1, 57, False)
    assert finding.message == "Ann attached Water Energy, which makes 2 Energy cards this turn. The limit is 1."


def test_a_cards_effect_is_not_a_players_action(play):
    game = play().attach().attach(cause="Teal Dance").evolve("Gengar", cause="Rare Candy").retreat()
    assert game.add(e.Switched(0, game.benched().id, cause="Switch")).broken() == []


def test_a_card_can_lift_a_first_turn_limit(play):
    assert play(turn=1).trainer("Carmine").use("Head Start").broken() == []


def test_a_bench_may_be_larger_only_while_a_card_makes_room(play):
    game = play(bench=5).stadium("Area Zero Underdepths").put("Gligar").turn()
    assert game.broken() == []
    assert judge(game.match).not_checked["bench-size"] == 1
    assert game.stadium("Mine").turn().broken() == ["bench-size"]


@pytest.mark.parametrize(("taken", "broken"), [(1, []), (2, []), (3, ["prize-count"])])
def test_an_attack_that_gives_one_more_prize_excuses_one(taken, broken, play):
    assert play().attack("Greed").knock_out(1).take(0, taken).promote(1).turn().broken() == broken


def test_only_a_card_that_gives_prizes_away_excuses_the_opponent(play):
    def extra_prize(tool):
        return play(turn=2).attach(tool).turn().attack("Smash").knock_out(1).take(0, 2).broken()

    assert (extra_prize("Luxurious Cape"), extra_prize("Beast Bringer")) == ([], ["prize-count"])


def test_an_extra_prize_is_found_though_the_player_had_no_more_to_take(play):
    game = play(prizes=1).attack("Smash").knock_out(1).add(e.PrizesTaken(0, 1, lacking=1))
    assert game.broken() == ["prize-count"]


def test_too_few_prizes_are_found_when_play_goes_on(play):
    game = play(bob="Mew ex").attack("Smash").knock_out(1).take(0).promote(1)
    assert game.broken() == []
    assert [(finding.recorded, finding.expected) for finding in game.turn().findings()] == [(1, 2)]


def test_a_player_owed_more_prizes_than_they_have_takes_what_is_left(play):
    assert play(bob="Mew ex", prizes=1).attack("Smash").knock_out(1).take(0).end(0, "prizes").broken() == []


def test_a_card_that_the_catalogue_lacks_may_lift_any_limit(play):
    game = play().trainer("A Card From Next Year").attach().attach()
    assert game.broken() == []
    assert judge(game.match).not_checked["energy-per-turn"] == 1


def test_an_unread_line_may_hide_anything_in_its_turn(play):
    game = play().attach().add(e.LineUnread("?")).attach()
    assert game.broken() == []
    assert game.turn().attach().attach().broken() == ["energy-per-turn"]


def test_nothing_about_the_cards_of_a_doubtful_pokemon_is_a_breach(play):
    game = play()
    assert game.add(e.DoubtsChanged(0, (Doubt(game.active().id, "Gligar"),))).attack("Tackle").broken() == []


def test_a_value_that_no_source_confirms_gives_only_a_warning(play):
    game = play("xy").attack("Smash").knock_out(1).promote(1).take(0)
    assert [finding.warning for finding in game.findings()] == [True]
    assert [finding.warning for finding in game.findings(unconfirmed=())] == [False]


@pytest.mark.parametrize(("ruleset", "warning"), [("standard", True), ("sun-moon-jp", False)])
def test_the_stop_after_the_attackers_effects_is_confirmed_only_in_japan(ruleset, warning, play):
    lines = (DamageStage("base", 10, 10), DamageStage("attacker", -10, 0), DamageStage("defender", 30, 30))
    (finding,) = play(ruleset).attach("Muscle Band").use().deal_damage(30, lines).findings()
    assert (finding.rule, finding.warning) == ("damage-stop", warning)


def test_in_a_live_log_a_finding_that_rests_on_the_catalogue_is_a_warning(play):
    findings = play(header=LIVE).attach().attach().use("Water Blast").findings()
    assert [(finding.rule, finding.warning) for finding in findings] == [
        ("energy-per-turn", False),
        ("attack-cost", True),
    ]


def test_in_a_live_log_a_full_bench_is_only_a_warning_if_a_pokemon_may_have_left_it(play):
    leaving = e.CardsMoved(0, "hand", "deck", 1, (Face("Gastly"),), cause="a card")
    assert [finding.warning for finding in play(bench=5, header=LIVE).put("Gligar").findings()] == [False]
    assert [finding.warning for finding in play(bench=5, header=LIVE).add(leaving).put("Gligar").findings()] == [True]


@pytest.mark.parametrize("cards", [(Face("Gligar"),), ()])
def test_an_attack_may_have_taken_a_pokemon_off_a_full_bench_whoever_its_line_names(cards, play):
    game = play(bench=5, turn=4, header=LIVE).use("Gamble")
    game.add(e.CardsMoved(1, "hand", "deck", 1, cards, cause="Gamble")).turn().put("Gligar")
    assert [(finding.rule, finding.warning) for finding in game.findings()] == [("bench-size", True)]


def test_a_live_log_may_print_a_swap_on_a_full_bench_with_the_newcomer_first(play):
    def warnings(**header):
        return [each.warning for each in play(bench=5, header=header).put("Gligar", cause="a card").findings()]

    assert (warnings(**LIVE), warnings()) == ([True], [False])


def test_in_a_live_log_a_new_active_pokemon_may_be_the_only_sign_of_a_knock_out(play):
    def after(**fields):
        game = play(header=NO_CATALOGUE).use("Bite").deal_damage(40)
        return game.add(e.Switched(1, game.benched(1).id, **fields)).take(0).broken()

    assert (after(), after(cause="Bite")) == ([], ["prize-count"])


def test_a_pokemon_that_was_discarded_before_the_attack_excuses_no_extra_prize_card(play):
    game = play(bench=2, header=LIVE)
    game.add(e.PokemonRemoved(1, game.benched(1).id, "discard", cause="a card"))
    assert game.attack("Smash").knock_out(1).take(0, 2).broken() == ["prize-count"]


def test_a_player_cannot_take_more_prize_cards_than_are_left_whatever_the_pokemon_is_worth(play):
    game = play(bob="Mew ex", prizes=1).attack("Smash").knock_out(1).add(e.PrizesTaken(0, 1, lacking=1))
    assert [finding.message for finding in game.findings()] == ["Ann took 2 Prize cards, and had 1 left."]


def test_a_pokemon_that_evolves_into_less_hp_than_its_damage_is_knocked_out(play):
    def evolved(hp):
        game = play(ann="Gastly").counters(5).attach()
        return game.evolve("Haunter", target=game.active(), hp=hp).trainer("Potion").broken()

    assert (evolved(70), evolved(50)) == ([], ["knock-out-due"])


def test_a_live_logs_weakness_and_resistance_are_worked_again_under_a_changed_ruleset(play):
    game = play(header=NO_CATALOGUE).use("Bite").deal_damage(70, (DamageStage("resistance", -30, 70),))
    game.turn().use("Bite").deal_damage(40, (DamageStage("weakness", 20, 40),))
    findings = game.findings(weakness="+10", resistance="-20", type_amounts="fixed")
    assert game.findings() == game.findings(weakness="+10", resistance="-20") == []  # Live's cards print their own.
    assert [(f.rule, f.recorded, f.expected, f.warning) for f in findings] == [
        ("damage-resistance", 70, 80, False),
        ("damage-weakness", 40, 30, False),
    ]


def test_a_swapped_pokemon_keeps_its_damage_and_its_turns_in_play(play):
    def swapped(game, name, hp):
        return game.add(e.PokemonSwapped(0, game.active(0).id, Face(name), "deck", hp, cause="a card"))

    assert swapped(play(ann="Snorlax"), "Gastly", 60).evolve("Haunter", target=play().active()).broken() == []
    hurt = play(ann="Snorlax").counters(7).attach()
    assert swapped(hurt, "Gastly", 60).trainer("Potion").broken() == ["knock-out-due"]


def test_damage_with_no_stages_is_judged_by_the_cards(play):
    assert play(ann="Squirtle", bob="Arcanine").use("Hit").deal_damage(100).broken() == []
    assert len(play(ann="Squirtle", bob="Arcanine").use("Hit").deal_damage(50).broken()) == 1


@pytest.mark.parametrize(
    ("language", "supporter", "energy"),
    [("en", "Iono", "Jet Energy"), ("de", "Enigmara", "Basis-Feuer-Energie"), ("fr", "Mashynn", "Énergie Eau de base")],
)
def test_with_no_catalogue_the_limits_of_a_turn_still_hold(language, supporter, energy, play):
    game = play(turn=1, header=NO_CATALOGUE | {"language": language}).use("Anything").turn()
    game.trainer(supporter, supporter).attach(energy).attach(energy).use("Anything").knock_out(0).take(1, 2)
    assert game.broken() == ["first-turn-attack", "supporter-per-turn", "energy-per-turn", "prize-count"]


def test_with_no_catalogue_a_known_card_still_lifts_its_limit(play):
    game = play(turn=1, ann="Iron Hands ex", header=NO_CATALOGUE).trainer("Carmine").turn(2)
    assert game.use("Amp You Very Much").knock_out(1).take(0, 2).broken() == []


def test_an_attack_that_copies_may_give_what_any_pokemon_of_the_match_could(play):
    names = ("Mew ex", "Iron Hands ex")
    game = play(ann="Mew ex", header=LIVE | {"cards": tuple(map(CardFacts, names))})
    assert game.use("Genome Hacking").knock_out(1).take(0, 2).broken() == []


def test_a_scoresheet_is_not_checked():
    header = e.MatchStarted(("Ann", "Bob"), "scoresheet")
    judgement = judge(Match([header, e.PrizesDealt(0, 6), e.KnockedOut(1, None, "Mew"), e.PrizesTaken(0, 3)]))
    assert (judgement.findings, judgement.not_checked) == ([], {"prize-count": 1})


def test_sudden_death_has_one_prize_and_a_first_turn_of_its_own(play):
    game = play(bench=0).double_knock_out().take(1).take(0)
    assert demands.outcome(game.table) == (None, ("no_pokemon",), True)
    game.add(e.SuddenDeathStarted()).set_up().turn().attack()
    assert game.board.sides[0].prizes.count == 1
    assert game.broken() == ["first-turn-attack"]


def test_a_tiebreak_game_is_won_by_leading_on_prizes(play):
    game = play(bench=0, tie="tiebreak").double_knock_out().take(1).take(0).add(e.SuddenDeathStarted())
    assert game.set_up().turn(3).attack("Smash").knock_out(1).take(0).end(0, "prizes").broken() == []


def test_whoever_wins_in_more_ways_wins(play):
    game = play(bench=0, prizes=1).put("Gastly").double_knock_out().take(1).take(0)
    assert demands.outcome(game.table) == (0, ("prizes", "no_pokemon"), False)
    assert game.end(1, "prizes").broken() == ["win"]


def test_an_empty_deck_loses_only_at_the_draw(play):
    game = play().mill(1).attack()
    assert demands.outcome(game.table) is None
    assert game.turn(draw=False).end(0, "deck_out").broken() == []


def test_asking_whether_an_action_is_legal_changes_nothing(play):
    game = play()
    energy = e.CardAttached(0, game.active().id, Face("Fire Energy"))
    assert game.referee.allows(energy) and game.referee.allows(energy)
    assert not game.add(energy).referee.allows(energy)
    assert [finding.rule for finding in game.referee.objections(energy)] == ["energy-per-turn"]


def test_a_retreat_is_allowed_before_the_flip_that_it_needs(play):
    game = play("wizards").afflict("confused")
    retreat = e.Retreated(0, game.active().id, game.benched().id)
    assert game.referee.allows(retreat)
    assert not game.flip("tails", "confused").add(e.RetreatFailed(0, game.active().id)).referee.allows(retreat)
    assert game.broken() == []


@pytest.mark.parametrize("seed", range(3))
def test_judging_under_several_rulesets_at_once_is_as_judging_under_each(seed):
    match = Match(play_match(seed, "italian-guide", ["Wildfire", "Glacier"], ["sensible", "random"]))
    own = ("deck_size = 40", "cards.Arcanine = { hp = 10, prizes = 2 }")
    rulesets = [*map(load_ruleset, BUILT_IN), *(parse_ruleset(f'extends = "xy"\n{line}', "mine") for line in own)]
    assert judge_each(match, rulesets) == [judge(match, ruleset) for ruleset in rulesets]
