import gc
from types import FunctionType, ModuleType

import pytest

from eventstore import events as e
from eventstore.errors import InputError
from eventstore.values import Face
from replay.boards.fold import walk
from replay.engine.cards import UNKNOWN, Card
from replay.engine.state import State
from replay.play import Concession, Decision, RandomBot, SensibleBot, built_in_cards, play_match
from replay.play.position import Position

REAL = ["Dragapult Dusknoir", "Mega Lucario"]


def of(kind, events):
    return [event for event in events if isinstance(event, kind)]


def watched(seed, decks, **more):
    """A match of the sensible bot, and the decisions of seat 0."""
    decisions = []

    class Spy(SensibleBot):
        def choose(self, decision):
            decisions.append(decision)
            return super().choose(decision)

    return play_match(seed, decks=decks, bots=[Spy, "sensible"], **more), decisions


def test_a_bot_sees_only_what_a_player_would():
    decisions = []

    class Spy(RandomBot):
        def choose(self, decision):
            decisions.append(decision)
            return super().choose(decision)

    events = play_match(2, decks=["Wildfire", "Glacier"], bots=[Spy, "sensible"])
    truth = {board.step: board.copy() for board, _ in walk(events)}
    for decision in decisions:
        mine, theirs = decision.board.sides
        assert mine.hand == truth[decision.board.step].sides[0].hand
        assert not (mine.deck.known or mine.prizes.known or theirs.deck.known or theirs.prizes.known)
        assert all(card.seen == "both" for card in theirs.hand.known)
        searched = [each.cards[0].name for each in of(e.CardsDrawn, decision.options) if each.cards]
        assert searched == sorted(searched)
    assert any(each.board.sides[1].hand.count > len(each.board.sides[1].hand.known) for each in decisions)


def test_a_bot_cannot_change_the_match_through_its_view_nor_choose_what_was_not_offered():
    class Vandal(RandomBot):
        def choose(self, decision):
            decision.board.sides[0].hand.known.clear()
            for pokemon in decision.board.sides[1].in_play:
                pokemon.damage = 1000
            return super().choose(decision)

    class Cheat:
        def choose(self, decision):
            return e.PrizesTaken(decision.seat, 6)

    assert play_match(2, bots=[Vandal, "sensible"])[1:] == play_match(2, bots=["random", "sensible"])[1:]
    with pytest.raises(InputError, match=r"North's bot chose PrizesTaken.*not one of its options"):
        play_match(2, bots=[Cheat, "sensible"])


@pytest.mark.parametrize(("ruleset", "decks"), [("italian-guide", ()), ("wizards", ()), ("standard", ["N's Zoroark"])])
def test_the_built_in_bots_play_the_same_when_they_are_told_only_what_a_player_knows(ruleset, decks):
    class Wrapper:
        def choose(self, decision):
            return SensibleBot().choose(decision)

    class Dicer(RandomBot):
        pass

    for seed in range(4):
        plain = play_match(seed, ruleset, decks, ["sensible", "random"])
        assert play_match(seed, ruleset, decks, [Wrapper, Dicer])[1:] == plain[1:]


def test_nothing_that_a_decision_holds_leads_to_a_hidden_card():
    def states_behind(decision):
        seen, waiting = {}, [decision]
        while waiting:
            each = waiting.pop()
            if id(each) not in seen and not isinstance(each, type | ModuleType | FunctionType | Card):
                seen[id(each)] = each
                waiting += gc.get_referents(each)
        return [each for each in seen.values() if isinstance(each, State)]

    _, decisions = watched(1, REAL)
    for decision in decisions[::3]:
        (state,) = states_behind(decision)
        mine, theirs = state.sides
        assert {*theirs.hand, *theirs.deck, *theirs.prizes, *theirs.decklist} == {UNKNOWN}
        assert mine.deck + mine.prizes == sorted(mine.deck + mine.prizes, key=lambda card: card.label)
    others = watched(1, [REAL[0], "Archaludon"])[1]
    assert list(decisions[0].cards) == list(others[0].cards) and "Archaludon ex" in decisions[0].cards


def test_a_decision_is_true_of_real_cards():
    events, decisions = watched(1, REAL[::-1])
    last = next(each for each in decisions[::-1] if each.question == "action")
    lucario = last.cards["Mega Lucario ex"]
    assert (lucario.hp, lucario.kind, lucario.facts.prizes, lucario.attack("Mega Brave").damage) == (
        340,
        "stage1",
        3,
        270,
    )
    assert (
        last.cards["Basic Fighting Energy"].provides == ("fighting",) and "Ultra" not in last.cards["Ultra Ball"].text
    )
    plain = 0
    for decision in (each for each in decisions if each.question == "action"):
        mine, theirs = decision.board.sides
        for pokemon in (*mine.in_play, *theirs.in_play):
            assert decision.max_hp(decision.card(pokemon), pokemon.attached) == pokemon.hp
        used, hit = events[decision.board.step + 1 :][:2]
        if isinstance(used, e.AttackUsed) and isinstance(hit, e.DamageDealt) and hit.cause != "Cosmic Beam":
            assert decision.damage(mine.active, theirs.active, hit.stages[0].total).stages == hit.stages
            plain += 1
    assert plain
    imagined = last.board.sides[0].active.copy()
    imagined.card, imagined.attached = Face("Hariyama"), [Face("Air Balloon"), Face("Legacy Energy")]
    assert last.retreat_cost(imagined) == last.cards["Hariyama"].retreat - 2
    assert ["fire" in unit and "water" in unit for unit in last.energy(imagined)] == [True]
    assert dict(last.passives(last.cards["Hariyama"], imagined.attached))["Air Balloon"].retreat == -2


def test_a_choice_with_no_event_of_its_own_is_offered_in_words():
    offered = {
        (option.cause, option.option)
        for seed in range(3)
        for decision in watched(seed, ["N's Zoroark", "Archaludon"])[1]
        for option in of(e.OptionChosen, decision.options)
    }
    assert ("Night Joker", "Rampaging Thunder") in offered


def test_the_sensible_bot_chooses_among_the_options_that_it_is_left():
    class Pacifist:
        def choose(self, decision):
            options = [each for each in decision.options if not isinstance(each, e.AttackUsed)]
            fewer = Decision(decision, decision.seat, decision.question, options, decision.picked, decision.chance)
            return SensibleBot().choose(fewer)

    events = play_match(0, bots=[Pacifist, "sensible"])
    assert {each.seat for each in of(e.AttackUsed, events)} == {1} and 0 in {
        each.seat for each in of(e.Evolved, events)
    }


def test_a_decision_that_is_made_by_hand_is_answered_too():
    _, decisions = watched(2, ["Dojo", "Wildfire"])
    attacks = 0
    for each in decisions:
        position = Position(each.board, built_in_cards(), each.ruleset, each.boosts)
        made = Decision(position, each.seat, each.question, each.options, each.picked, each.chance)
        attacks += isinstance(chosen := SensibleBot().choose(made), e.AttackUsed)
        assert chosen in each.options
        mine, theirs = each.board.sides
        if each.question == "action":
            assert made.damage(mine.active, theirs.active, 30) == each.damage(mine.active, theirs.active, 30)
    assert attacks


def test_a_bot_may_concede():
    class Quitter:
        def choose(self, decision):
            raise Concession

    assert play_match(0, bots=["random", Quitter])[-1] == e.MatchEnded(0, ("concession",))


def test_the_sensible_bot_beats_the_random_one_in_at_least_85_percent_of_matches():
    seats = (("sensible", "random"), ("random", "sensible"))
    assert sum(play_match(seed, bots=seats[seed % 2])[-1].winner == seed % 2 for seed in range(60)) >= 0.85 * 60
