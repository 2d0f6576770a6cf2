from typing import get_args

import pytest

from eventstore import events as e
from eventstore.values import DamageStage, Face
from replay.review import story, waterfall
from replay.review.sentences import SENTENCES
from replay.review.story import faces_in
from tests.replay.review.scenes import table


def last(match, reader=None):
    return story(match, reader)[-1].text


def test_every_event_has_a_sentence():
    assert set(SENTENCES) == set(get_args(e.MatchEvent))


def test_a_draw_names_its_cards_only_to_those_who_saw_them():
    match = table(e.CardsDrawn(0, 4, (Face("Potion", "owner"), Face("Potion", "owner"), Face("Lantern"))))
    assert last(match) == last(match, 0) == "Ann drew 2 Potion, Lantern and another card."
    assert last(match, 1) == "Ann drew Lantern and 3 more cards."


def test_a_prize_is_named_only_to_its_taker():
    match = table(e.PrizesTaken(1, 1, (Face("Potion", "owner"),)))
    assert (last(match, 1), last(match, 0)) == ("Bo took a Prize: Potion.", "Bo took a Prize.")


def test_the_other_players_pokemon_are_face_down_in_set_up():
    told = " ".join(step.text for step in story(table(), 0))
    assert "Mossling" in told and "Fernox" not in told


def test_no_sentence_names_a_card_that_its_reader_did_not_see(samples):
    hidden = [
        (face.name, step.text)
        for _, match in samples
        for reader in (0, 1)
        for step in story(match, reader)
        for face in faces_in(step.event)
        if step.event.seat != reader and all(each.seen != "both" for each in faces_in(step.event))
    ]
    assert len(hidden) > 100
    assert [(name, text) for name, text in hidden if name in text] == []


def test_namesakes_are_told_apart_by_their_spot():
    benched = e.PokemonPlayed(0, 3, Face("Mossling"))
    assert last(table(benched, e.CardAttached(0, 3, Face("Cape")))) == "Ann attached Cape to a Benched Mossling."
    assert last(table(benched, e.CardAttached(0, 1, Face("Cape")))) == "Ann attached Cape to the Active Mossling."
    assert last(table(benched, e.DamageDealt(0, 3, 30))) == "Ann's Benched Mossling took 30 damage."


def test_a_knock_out_on_the_bench_says_so():
    benched = e.PokemonPlayed(0, 3, Face("Mossling"))
    assert last(table(benched, e.KnockedOut(0, 3, "Mossling"))) == "Ann's Mossling was Knocked Out on the Bench."
    assert last(table(benched, e.KnockedOut(0, 1, "Mossling"))) == "Ann's Mossling was Knocked Out."


def test_a_stadium_names_the_one_that_it_replaces():
    match = table(e.StadiumPlayed(0, Face("Marsh")), e.StadiumPlayed(1, Face("Tower")))
    assert last(match) == "Bo played the Stadium Tower, replacing Marsh."


def test_bookkeeping_goes_with_the_step_before_it():
    match = table(e.CardAttached(0, 1, Face("Cape")), e.HpChanged(0, 1, 200), e.DoubtsChanged(0), e.TurnEnded(0))
    attached, ended = story(match)[-2:]
    assert (attached.through - attached.step, ended.step - attached.step) == (2, 3)


def test_an_action_is_a_play_with_its_effects_and_a_knock_out_is_one_of_its_own():
    events = [
        e.TrainerPlayed(0, Face("Lantern")),
        e.CardsDrawn(0, 2, cause="Lantern"),
        e.Shuffled(0),
        e.KnockedOut(1, 2, "Fernox", cause="Lantern"),
    ]
    assert [step.leads for step in story(table(*events))[-4:]] == [True, False, False, True]


@pytest.mark.parametrize(
    ("stages", "amount", "printed", "changes"),
    [
        ([], 70, None, []),
        ([], 70, 70, [70]),
        ([], 100, 70, [70, 30]),
        ([DamageStage("weakness", 40, 80)], 80, None, [40, 40]),
        ([DamageStage("base", 150, 150)], 300, 150, [150, 150]),
        ([DamageStage("base", 10, 10), DamageStage("resistance", -30, -20)], 0, None, [10, -30]),
        ([DamageStage("base", 10, 10), DamageStage("weakness", 40, 80)], 80, None, [10, 30, 40]),
    ],
)
def test_a_waterfall_fills_the_gaps_that_a_log_leaves(stages, amount, printed, changes):
    assert [stage.change for stage in waterfall(stages, amount, printed)] == changes
