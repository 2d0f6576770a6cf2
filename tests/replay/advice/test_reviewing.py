from dataclasses import replace as copy_with

import pytest
from msgspec.structs import replace

from eventstore import events as e
from eventstore.values import Doubt, Face
from replay import Match
from replay.advice.claims import checked
from replay.advice.decks import DeckKnowledge
from replay.advice.missed import judge_turn
from replay.advice.reviewing import review_match
from replay.advice.situations import Situation
from replay.advice.turns import turns_of
from replay.advice.ways_to_win import shortest_way
from replay.engine.choices import Chooser, Stopped
from replay.engine.turns import play_out
from replay.files import walk
from replay.follow.following import Following
from replay.importing import import_files
from replay.positions.opening import opening_events
from replay.rules import judge
from replay.solver.solving import solve
from tests.replay.solver.test_luck import KANGASKHAN, UNPAID
from tests.replay.solver.test_solving import BUDEW, DRAGAPULT, DREEPY, LATIAS, position


class Idle(Chooser):
    """Plays the named cards and attacks in order, passes otherwise, and concedes at a turn."""

    def __init__(self, plays, until):
        self.plays, self.until = list(plays), until

    def choose(self, ask):
        if ask.question != "action":
            return ask.options[0]
        if ask.state.turn >= self.until:
            raise Stopped(0, "concession")
        for option in ask.options:
            if self.plays and (option.move or option.card or option).__repr__().count(self.plays[0]):
                self.plays.pop(0)
                return option
        return ask.options[-1]


def played(state, *plays, turns=1):
    events = opening_events(state, ("Red", "Blue"))
    state.chooser, state.record = Idle(plays, state.turn + turns), events.append
    play_out(state)
    return Match(events)


def said(match, *kinds):
    return [each.text for each in review_match(match).advice if each.kind in kinds]


def test_a_missed_win_has_a_line_that_the_referee_passes():
    match = played(position(DRAGAPULT, KANGASKHAN, you="""prizes = 1\nhand = ["Boss's Orders"]"""))
    (missed,) = [each for each in review_match(match).advice if each.line]
    line = Match(missed.line.events)
    assert (missed.kind, missed.text) == ("missed_win", "Red had a sure win here, by Knocking Out Dreepy.")
    assert (line.board().winner, judge(line).findings, len(missed.line.words[0]) > 0) == (0, [], True)


def test_prizes_that_were_passed_up_are_stated_and_those_that_were_taken_are_not():
    state = position(DRAGAPULT, DREEPY, their_bench=f"{LATIAS}, {BUDEW}")
    assert said(played(state.copy(), "Phantom Dive"), "missed_prizes") == [
        "Red could have taken 2 Prize cards from here, by Knocking Out Dreepy and Budew, and took 1."
    ]
    assert said(played(position(DRAGAPULT, DREEPY, their_bench=LATIAS), "Phantom Dive"), "missed_prizes") == []


def test_prizes_that_a_line_gives_away_are_stated_too():
    state = position(LATIAS, BUDEW, bench='{ card = "Dusclops SFA 19" }', their_bench=KANGASKHAN)
    assert said(played(state), "missed_prizes") == [
        "Red could have taken a Prize card from here, by Knocking Out Budew, and took none. "
        "That line gives Blue a Prize card."
    ]


@pytest.mark.parametrize(
    ("pokemon", "lacking", "claimed"),
    [("Hoothoot", "Triple Stab", True), ("Hoothoot", "Insomnia", False), ("Dragapult ex", "Jet Headbutt", False)],
)
def test_another_printings_unscripted_text_withholds_a_win_only_if_it_can_matter(pokemon, lacking, claimed):
    one_energy = DRAGAPULT.replace(', "Basic Psychic Energy"', "")
    state = position(one_energy, DREEPY, their_bench='{ card = "Hoothoot SCR 114" }', you="prizes = 1")
    following = Following(played(state))
    situation = Situation(following, next(turns_of(following)).choices[0])
    (each,) = [each for each in situation.state.in_play() if each.card.name == pokemon]
    following.printings._ranked[each.seat, pokemon, each.id] = [each.card, copy_with(each.card, unscripted=(lacking,))]
    situation.board.sides[each.seat].find(each.id).card = Face(pokemon)
    following.rules_out = lambda printings: False
    assert bool(checked(situation, solve(situation.state)).line) == claimed


def test_a_turn_that_the_opponent_cuts_short_by_conceding_missed_nothing():
    assert said(played(position(DRAGAPULT, DREEPY, you="prizes = 1"), turns=0), "missed_win") == []


def test_no_win_is_claimed_that_another_reading_of_the_log_takes_away():
    hurt = '{ card = "Mega Kangaskhan ex MEG 104", damage = 100 }'
    match = played(position(DRAGAPULT, hurt, their_bench=LATIAS, you="prizes = 3"))
    victim, at = (
        match.board().sides[1].active,
        next(at for at, each in enumerate(match.events) if isinstance(each, e.TurnStarted)),
    )
    doubt = e.DoubtsChanged(1, (Doubt(victim.id, victim.name, 0),), cause=e.POSITION)
    review = review_match(Match([*match.events[:at], doubt, *match.events[at:]]))
    assert len(said(match, "missed_win")) == 1
    assert [each for each in review.advice if each.line] == []
    assert review.limits == [
        "There may have been more in turn 6: the log allows other damage or cards on Mega Kangaskhan ex."
    ]


def test_a_win_that_holds_under_each_reading_says_that_its_line_is_for_the_one_shown():
    match = played(position(DRAGAPULT, DREEPY, bench=LATIAS, you="prizes = 1"))
    (latias,) = match.board().sides[0].bench
    doubt = e.DoubtsChanged(0, (Doubt(latias.id, latias.name, 30),), cause=e.POSITION)
    (plain,) = said(match, "missed_win")
    assert plain == "Red had a sure win here, by Knocking Out Dreepy."
    assert said(inserted(match, doubt, before=lambda each: isinstance(each, e.TurnStarted)), "missed_win") == [
        f"{plain} The line is for the board as shown, and the log allows other damage or cards on Latias ex."
    ]


def inserted(match, event, *, before):
    at = next(at for at, each in enumerate(match.events) if before(each))
    return Match([*match.events[:at], event, *match.events[at:]])


def test_no_win_is_claimed_that_two_doubts_take_away_together():
    hurt = '{ card = "Mega Kangaskhan ex MEG 104", damage = 100 }'
    you = """prizes = 1\nhand = ["Boss's Orders"]"""
    match = played(position(DRAGAPULT, hurt, their_bench='{ card = "Hoothoot SCR 114" }', you=you))
    following = Following(match)
    situation = Situation(following, next(turns_of(following)).choices[0])
    owl = situation.state.sides[1].bench[0].card
    following.printings._ranked[1, "Hoothoot", situation.board.sides[1].bench[0].id] = [owl, copy_with(owl, hp=250)]
    for pokemon in situation.board.sides[1].in_play:
        pokemon.card = Face(pokemon.name)
    found = solve(situation.state)
    assert checked(situation, found).line
    victim = situation.board.sides[1].active
    victim.doubt = Doubt(victim.id, victim.name, 0)
    assert checked(situation, found) == (None, "the log leaves several cards in doubt, which together could stop it")


def test_no_win_is_claimed_where_the_attack_really_did_less_than_the_engine_expects():
    match = played(position(DRAGAPULT, DREEPY, their_bench=LATIAS, you="prizes = 1"), "Jet Headbutt")
    hit = next(at for at, each in enumerate(match.events) if isinstance(each, e.DamageDealt))
    weaker = replace(match.events[hit], amount=40, stages=())
    review = review_match(Match([*match.events[:hit], weaker, e.MatchEnded(1, ("concession",))]))
    assert [each for each in review.advice if each.line] == [] and "could not follow" in review.limits[0]


@pytest.mark.parametrize("turn", [0, 2])
def test_no_win_is_claimed_in_or_after_a_turn_with_an_unread_line(turn):
    match = played(position(DRAGAPULT, DREEPY, their_bench=LATIAS, you="prizes = 1"), turns=7)
    ends = [each for each in match.events if isinstance(each, e.TurnEnded)]
    gap = inserted(match, e.LineUnread("Dreepy did something new."), before=lambda each: each is ends[turn])
    wins = [[each.turn for each in review_match(it).advice if each.kind == "missed_win"] for it in (match, gap)]
    assert wins == [[6, 8, 10, 12], [6] * bool(turn)]


@pytest.mark.parametrize(("last", "wins"), [("Dreepy TWM 128", 1), ("Team Rocket's Koffing DRI 125", 0)])
def test_a_last_pokemon_that_may_call_others_is_no_sure_win(last, wins):
    assert len(said(played(position(DRAGAPULT, f'{{ card = "{last}" }}', their_bench="")), "missed_win")) == wins


def test_no_win_is_missed_by_a_player_whose_opponent_cannot_draw():
    match = played(position(DRAGAPULT, DREEPY, you="prizes = 1", opponent="deck = 0"), turns=2)
    assert (match.board().winner, said(match, "missed_win")) == (0, [])


def test_nothing_is_claimed_beside_a_card_that_the_engine_cannot_play():
    match = played(position(DRAGAPULT, DREEPY, their_bench=BUDEW, you="prizes = 1"))
    events = [
        replace(each, card=Face("Newmon")) if isinstance(each, e.PokemonPlayed) and each.card.name == "Budew" else each
        for each in match.events
    ]
    review = review_match(Match(events))
    assert [each for each in review.advice if each.line] == []
    assert "the engine cannot play Newmon" in review.limits[0] and review.outlooks[0].threats == []


@pytest.mark.parametrize(("plays", "wins"), [(["Buddy-Buddy Poffin"], 1), ([], 0)])
def test_a_search_is_sure_only_once_the_player_has_seen_their_deck(plays, wins):
    you = """prizes = 1\nhand = ["Buddy-Buddy Poffin", "Energy Search"]\n"""
    you += """deck = ["Basic Fire Energy", "Dreepy TWM 128", "4 Iono"]"""
    match = played(position(UNPAID, BUDEW, you=you), *plays, turns=3)  # Its next draw proves that the Energy was there.
    assert [each.kind for each in review_match(match).advice if each.line and each.turn == 6] == ["missed_win"] * wins


def test_threats_are_given_for_the_board_with_an_energy_and_with_a_gust():
    half_paid = DRAGAPULT.replace(', "Basic Psychic Energy"', "")
    state = position(LATIAS, half_paid, bench=BUDEW, opponent='prizes = 1\ndiscard = ["Basic Psychic Energy"]')
    review = review_match(played(state))
    assert [each.text for each in review.outlooks[1].threats] == [
        "With a Basic Psychic Energy, Blue can Knock Out Budew and win.",
        "With a gust such as Boss's Orders, Blue can Knock Out Budew and win.",
    ]
    (exposed,) = [each for each in review.advice if each.kind == "exposed"]
    assert (exposed.seat, exposed.turn) == (0, 6) and exposed.text.startswith(
        "Red left the winning Prize cards exposed."
    )


def test_the_shortest_way_takes_the_fewest_attacks():
    state = position(DRAGAPULT, KANGASKHAN, their_bench=f"{LATIAS}, {BUDEW}, {DREEPY}", you="prizes = 4")
    way = review_match(played(state)).outlooks[0].ways[0]
    assert (way.targets, way.attacks) == (["Mega Kangaskhan ex", "Budew"], 3)


IRON_HANDS = '{ card = "Iron Hands ex PAR 70", attached = ["4 Basic Lightning Energy"] }'


@pytest.mark.parametrize(
    ("attacker", "attached", "prizes", "targets"),
    [(IRON_HANDS, "", 2, ["Dreepy"]), (DRAGAPULT, "", 1, ["Dreepy"]), (DRAGAPULT, '"Legacy Energy"', 1, ["Latias ex"])],
)
def test_the_shortest_way_counts_cards_that_change_what_a_knock_out_gives(attacker, attached, prizes, targets):
    dreepy = f'{{ card = "Dreepy TWM 128", attached = [{attached}] }}'
    state = position(attacker, dreepy, their_bench=f"{LATIAS}, {KANGASKHAN}", you=f"prizes = {prizes}")
    assert shortest_way(state, 0, "Red").targets == targets


@pytest.mark.parametrize(
    ("hand", "kind", "text"),
    [
        (
            '["Iono", "Basic Water Energy"]',
            "held",
            "Red held Basic Water Energy and made no attachment; held Iono and played no Supporter.",
        ),
        ('["Switch"]', "lacked", "Red had no Energy and no Supporter in hand."),
        ('["Switch", "unknown"]', "", ""),
    ],
)
def test_a_card_that_was_held_is_told_apart_from_one_that_was_not(hand, kind, text):
    advice = review_match(played(position(LATIAS, KANGASKHAN, you=f"hand = {hand}"))).advice
    assert [(each.kind, each.text) for each in advice] == [(kind, text)] * bool(kind)


@pytest.mark.parametrize(("log", "line"), [("en-10", 190), ("en-20", 241), ("en-51", 177)])
def test_phantom_dives_counters_could_have_taken_one_more(shared, library, log, line):
    (row,) = import_files(library, walk([shared / "live" / "logs" / f"{log}.txt"]))
    following = Following(library.load(row.matches[0]))
    turn = next(turn for turn in turns_of(following) if any(event.line == line for event in turn.events))
    advice = judge_turn(following, turn, DeckKnowledge(following, turn.seat)).advice
    assert (advice.kind, advice.prizes, "Phantom Dive" in " ".join(advice.line.words)) == ("missed_prizes", 1, True)
