"""Dealing the hidden cards, playing on, and hints."""

import re
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from eventstore import events as e
from eventstore.errors import InputError
from eventstore.records import DeckNamed
from eventstore.values import DeckEntry
from replay import Library, Match
from replay.cards import read_decklist
from replay.cards.archetypes import Namer
from replay.engine.cards import UNKNOWN
from replay.follow.following import Following
from replay.importing import import_text
from replay.play import play_match
from replay.samples import FOLDER
from replay.scripts.home_cards import HomeCards
from replay.variations.dealing import deal_position, deal_step
from replay.variations.hints import hint
from replay.variations.playing import Attempt, Goal, play_on

# Phantom Dive wins only with the Energy attached, and with 3 counters on each Budew.
PUZZLE = """
[you]
prizes = 2
hand = ["Basic Fire Energy", "Ultra Ball", "Dreepy TWM 128", "Rare Candy", "Switch"]
deck = ["2 Drakloak TWM 129", "Munkidori TWM 95", "Fezandipiti ex SFA 38", "6 Basic Psychic Energy"]
active = { card = "Dragapult ex TWM 130", attached = ["Basic Psychic Energy"] }
bench = [{ card = "Duskull PRE 35" }]

[opponent]
active = { card = "Mega Kangaskhan ex MEG 104" }
bench = [{ card = "Dreepy TWM 128" }, { card = "Budew PRE 4" }, { card = "Budew PRE 4" }]
"""
DRAGAPULT = DeckNamed(0, "Dragapult", read_decklist(FOLDER / "decks" / "Dragapult.txt").entries)


@pytest.fixture(scope="module")
def following(tmp_path_factory):
    with Library(tmp_path_factory.mktemp("home")) as library:
        (match,) = import_text(library, (FOLDER / "logs" / "4-brock.txt").read_text(encoding="utf-8")).matches
        return Following(library.load(match))


def deal(following, deck=DRAGAPULT, seed=0):
    red = following.match.header.players.index("Red")
    return deal_step(following, 60, {red: deck}, Namer.shipped(), seed), red


def puzzle():
    return deal_position(PUZZLE, ("Ash", "Gary"), HomeCards(), None)


def names(cards):
    return Counter(card.name for card in cards if card is not UNKNOWN)


def test_a_known_list_is_dealt_whole_and_what_the_log_proves_stays_in_place(following):
    dealt, red = deal(following)
    listed = Counter({HomeCards().find_card(entry).name: entry.count for entry in DRAGAPULT.cards})
    assert names(dealt.state.sides[red].decklist) == listed
    for side, recorded in zip(dealt.state.sides, following.state_at(60).sides, strict=True):
        assert names(recorded.hand) <= names(side.hand) and len(side.hand) == len(recorded.hand)
        assert names(side.decklist).total() == 60
    assert "their list, Dragapult." in dealt.remarks[red] and "No list is known" in dealt.remarks[1 - red]


def test_the_seed_fixes_the_deal(following):
    first, again, other = (deal(following, seed=seed)[0].state.sides[0].deck for seed in (1, 1, 2))
    assert first == again != other


def test_a_list_that_does_not_fit_gives_way_to_the_likeliest_archetype(following):
    dealt, red = deal(following, DeckNamed(0, "Water", (DeckEntry(60, "Basic Water Energy"),)))
    assert "a usual list of Dragapult" in dealt.remarks[red] and "lacks too many" in dealt.remarks[red]
    assert "Basic Water Energy" not in names(dealt.state.sides[red].deck)


def test_a_listed_card_that_the_engine_lacks_is_named_and_stays_blank(following):
    shown = names(following.state_at(len(following.match) - 20).sides[deal(following)[1]].discard)
    spare = next(entry for entry in DRAGAPULT.cards if entry.count == 1 and entry.name not in shown)
    cards = tuple(DeckEntry(1, "Mossling", "ZZZ", "1") if entry is spare else entry for entry in DRAGAPULT.cards)
    dealt, red = deal(following, DeckNamed(0, "", cards))
    assert dealt.state.sides[red].decklist.count(UNKNOWN) == 1 and "does not know Mossling" in " ".join(dealt.remarks)


def test_an_attack_with_no_script_is_not_offered():
    dealt = puzzle()
    active = dealt.state.sides[0].active

    def attacks():
        return [each.move.name for each in play_on(dealt, Attempt()).ask.options if each.verb == "attack"]

    assert attacks() == ["Jet Headbutt"]
    active.card = replace(active.card, unscripted=("Jet Headbutt",))
    assert attacks() == []


@pytest.mark.parametrize("bot", [True, False])
def test_any_line_folds_to_the_engines_table_and_fewer_moves_give_its_beginning(following, bot):
    dealt, random = deal(following)[0], Random(1)
    played = play_on(dealt, Attempt(bot=bot))
    while played.ask and len(played.stops) < 40:
        assert not bot or played.ask.seat == played.seat
        moves = (*played.moves, random.randrange(len(played.ask.options)))
        earlier, played = played, play_on(dealt, Attempt(bot=bot, moves=moves))
        assert played.events[: len(earlier.events)] == earlier.events
    board, state = Match(earlier.events).board(), earlier.ask.state
    assert board.turn > dealt.state.turn + 1
    for shown, side in zip(board.sides, state.sides, strict=True):
        assert Counter(face.name for face in shown.hand.known) == names(side.hand)


def test_a_simulated_match_keeps_its_order_of_cards():
    events = play_match(3)
    turn = [step for step, event in enumerate(events) if isinstance(event, e.TurnStarted)][2]
    dealt = deal_step(Following(Match(events)), turn + 1, {}, Namer.shipped())
    board = Match(events).board(turn + 1)
    for side, recorded in zip(dealt.state.sides, board.sides, strict=True):
        assert [card.name for card in side.deck] == [face.name for face in recorded.deck.known]


def test_the_hints_alone_solve_a_puzzle_and_ending_the_turn_does_not():
    dealt, goal, advisers = puzzle(), Goal(wins=True), set()
    played = play_on(dealt, Attempt(goal=goal))
    assert play_on(dealt, Attempt(goal=goal, moves=(len(played.ask.options) - 1,))).solved is False
    while played.ask:
        advisers.add((given := hint(played)).by)
        played = play_on(dealt, Attempt(goal=goal, moves=(*played.moves, given.option)))
    assert played.solved and advisers == {"solver"}


def test_a_hint_counts_on_no_card_that_the_player_cannot_see():
    text = PUZZLE.replace('"Basic Fire Energy", ', '"Energy Search", ').replace("6 Basic Psychic", "6 Basic Fire")
    played = play_on(deal_position(text, ("Ash", "Gary"), HomeCards(), None), Attempt())
    assert (hint(played).by, hint(played, knows_deck=True).by) == ("bot", "solver")


def test_a_position_opens_the_same_after_a_chat_has_restyled_it():
    restyled = re.sub(r'"(.*?)"', "\u201c\\1\u201d", PUZZLE).replace(" = ", "\u00a0= ").replace("\n", "\r\n")
    pasted = deal_position(f"\ufeff```toml{restyled}```", ("Ash", "Gary"), HomeCards(), None)
    assert pasted.opening == puzzle().opening


def test_a_move_that_is_no_option_is_refused():
    with pytest.raises(InputError, match="do not fit"):
        play_on(puzzle(), Attempt(moves=(99,)))
