from typing import get_args

import pytest

from eventstore import Face
from eventstore import events as e
from eventstore.values import Doubt
from replay import ReplayError
from replay.boards.board import ZONES, names
from replay.boards.fold import apply, fold, walk
from replay.boards.handlers import HANDLERS

FIRE, BELT, IONO, ARTAZON = map(Face, ("Basic Fire Energy", "Maximum Belt", "Iono", "Artazon"))
DREEPY, DRAKLOAK, STARYU = map(Face, ("Dreepy", "Drakloak", "Staryu"))

# Red has a poisoned Drakloak (1) with an Energy and 30 damage, and Dreepy (2) on the Bench. Misty has Staryu (3) on
# the Bench, an empty Active Spot, and the Stadium.
POSITION = [
    e.MatchStarted(("Red", "Misty")),
    *(e.CardsDrawn(seat, 7) for seat in (0, 1)),
    *(e.PrizesDealt(seat, 6) for seat in (0, 1)),
    e.PokemonPlayed(0, 1, DREEPY, "active", hp=70),
    e.PokemonPlayed(0, 2, DREEPY, hp=70),
    e.PokemonPlayed(1, 3, STARYU, hp=70),
    e.TurnStarted(1, 0),
    e.Evolved(0, 1, DRAKLOAK, hp=90),
    e.CardAttached(0, 1, FIRE),
    e.StadiumPlayed(1, ARTAZON),
    e.DamageDealt(0, 1, 30),
    e.ConditionApplied(0, 1, "poisoned"),
]


def facts(board):
    """The board as one flat table, so that a test can name all that an event changes."""
    table = {name: getattr(board, name) for name in ("turn", "turn_seat", "phase", "finished", "winner", "reasons")}
    table["stadium"] = board.stadium and (board.stadium.card.name, board.stadium.owner)
    for side in board.sides:
        table[f"{side.player} active"] = side.active and side.active.id
        table[f"{side.player} bench"] = [pokemon.id for pokemon in side.bench]
        table |= {f"{side.player} {zone}": (side.pile(zone).count, *names(side.pile(zone).known)) for zone in ZONES}
        table |= {f"{each.id} {key}": value for each in side.in_play for key, value in each.as_dict().items()}
    return table


def changes(event):
    before, after = facts(fold(POSITION)), facts(fold([*POSITION, event]))
    return {key: value for key, value in after.items() if key in before and before[key] != value}


def cards_of(board, seat):
    side = board.sides[seat]
    in_play = sum(1 + len(pokemon.under) + len(pokemon.attached) for pokemon in side.in_play)
    stadium = bool(board.stadium and board.stadium.owner == seat)
    return sum(side.pile(zone).count for zone in ZONES) + in_play + stadium


STORY = [
    e.TossCalled(0, "heads"),
    e.TossWon(0),
    e.TurnOrderSet(0),
    e.TurnEnded(0),
    e.CoinFlipped(0, "tails"),
    e.Shuffled(0),
    e.CardsRevealed(0, (IONO,)),
    e.StadiumUsed(0, "Artazon"),
    e.AbilityUsed(0, 1, "Recon Directive"),
    e.AbilityUsed(0, None, "Star Alchemy"),
    e.AttackUsed(0, 1, "Dragon Headbutt"),
    e.CardActivated("Artazon"),
    e.OptionChosen(0, "Bite"),
    e.EffectPrevented("damage"),
    e.PowerSpent(0, "VSTAR"),
    e.KnockedOut(0, None, "Dreepy"),
    e.Remarked("Reconnected."),
    e.LineUnread("?"),
    e.LineContradicted("?"),
]
SWAPPED = {"Red active": 2, "Red bench": [1], "1 conditions": []}
PAID = {"1 attached": [], "Red discard": (1, FIRE.name)}
CHANGES = [
    *((event, {}) for event in STORY),
    (e.MulliganTaken(0, (IONO,)), {"Red hand": (0,), "Red deck": (50, "Iono")}),
    (e.PrizesDealt(0, 1, (IONO,)), {"Red deck": (46,), "Red prizes": (7, "Iono")}),
    (e.TurnStarted(2, 1), {"turn": 2, "turn_seat": 1}),
    (e.CheckupStarted(), {"phase": "checkup"}),
    (e.Shuffled(0, "hand", order=("A", "B", "C")), {"Red hand": (3, "A", "B", "C")}),
    (e.CardsDrawn(0, 2, (IONO,), in_hand=(BELT,)), {"Red hand": (5, "Iono", BELT.name), "Red deck": (45,)}),
    (e.CardsMoved(1, "deck", "lost_zone", 1, (IONO,)), {"Misty deck": (46,), "Misty lost_zone": (1, "Iono")}),
    (e.CardsRevealed(1, (IONO,), "hand"), {"Misty hand": (5, "Iono")}),
    (e.PokemonPlayed(0, 4, DREEPY, source="deck"), {"Red deck": (46,), "Red bench": [2, 4]}),
    (e.PokemonPlayed(1, 4, STARYU, "active"), {"Misty hand": (4,), "Misty active": 4}),
    (
        e.Evolved(0, 1, Face("Dragapult ex"), hp=320, cured=("poisoned",)),
        {
            "1 name": "Dragapult ex",
            "1 hp": 320,
            "1 under": ["Dreepy", "Drakloak"],
            "1 conditions": [],
            "Red hand": (2,),
        },
    ),
    (e.Devolved(0, 1, hp=70), {"1 name": "Dreepy", "1 hp": 70, "1 under": [], "Red hand": (4, "Drakloak")}),
    (e.PokemonSwapped(0, 1, Face("Ditto"), "deck", 70), {"1 name": "Ditto", "1 hp": 70, "Red deck": (47, "Drakloak")}),
    (e.CardAttached(0, 2, BELT), {"2 attached": [BELT.name], "Red hand": (2,)}),
    (e.AttachmentMoved(0, 1, 2, FIRE), {"1 attached": [], "2 attached": [FIRE.name]}),
    (e.CardsDetached(0, 1, (FIRE, DREEPY)), {"1 attached": [], "1 under": [], "Red discard": (2, FIRE.name, "Dreepy")}),
    (
        e.PokemonRemoved(0, 1, "hand"),
        {"Red active": None, "Red hand": (5, "Drakloak", "Dreepy"), "Red discard": (1, FIRE.name)},
    ),
    (e.Retreated(0, 1, 2, (FIRE,), ("poisoned",)), SWAPPED | PAID),
    (e.Retreated(0, 1, None), {"Red active": None, "Red bench": [2, 1]}),
    (e.RetreatFailed(0, 1, (FIRE,)), PAID),
    (e.Switched(0, 2, ("poisoned",)), SWAPPED),
    (e.Promoted(1, 3), {"Misty active": 3, "Misty bench": []}),
    (e.HpChanged(0, 1, 190), {"1 hp": 190}),
    (e.TrainerPlayed(0, IONO), {"Red hand": (2,), "Red discard": (1, "Iono")}),
    (e.StadiumPlayed(0, Face("Gym")), {"stadium": ("Gym", 0), "Red hand": (2,), "Misty discard": (1, "Artazon")}),
    (e.StadiumRemoved("lost_zone"), {"stadium": None, "Misty lost_zone": (1, "Artazon")}),
    (e.DamageDealt(0, 1, 200), {"1 damage": 230}),
    (e.CountersPlaced(1, 3, 6), {"3 damage": 60}),
    (e.CountersMoved(0, 1, 1, 3, 2), {"1 damage": 10, "3 damage": 20}),
    (e.Healed(0, 1, 30), {"1 damage": 0}),
    (e.ConditionApplied(0, 1, "asleep"), {"1 conditions": ["asleep", "poisoned"]}),
    (e.ConditionApplied(0, 1, "burned", ("poisoned",)), {"1 conditions": ["burned"]}),
    (e.ConditionsEnded(0, 1, ("poisoned",)), {"1 conditions": []}),
    (e.KnockedOut(0, 1, "Drakloak"), {"Red active": None, "Red discard": (3, "Drakloak", "Dreepy", FIRE.name)}),
    (e.KnockedOut(0, 2, "Dreepy", target="lost_zone"), {"Red bench": [], "Red lost_zone": (1, "Dreepy")}),
    (e.PrizesTaken(1, 2, (IONO,)), {"Misty prizes": (4,), "Misty hand": (7, "Iono")}),
    (e.MatchEnded(1, ("concession",)), {"finished": True, "winner": 1, "reasons": ("concession",)}),
    (e.DoubtsChanged(0, (Doubt(2, "Dreepy", 10),)), {"2 certain": False}),
    (
        e.SuddenDeathStarted(),
        {"turn_seat": None, "phase": "setup", "stadium": None, "Red active": None}
        | {f"{player} bench": [] for player in ("Red", "Misty")}
        | {f"{player} {zone}": (60 * (zone == "deck"),) for player in ("Red", "Misty") for zone in ZONES[:3]},
    ),
]
MISFITS = [
    (e.MatchStarted(("A", "B")), "started already"),
    (e.CardsDrawn(0, 48), "takes 48 from Red's deck, which holds 47"),
    (e.CardsDrawn(0, 1, (IONO, IONO)), "names 2 cards, but moves 1"),
    (e.Shuffled(0, order=("A",)), "orders 1 cards of 47"),
    (e.PrizesTaken(1, 7), "Misty's Prize cards, which holds 6"),
    (e.PokemonPlayed(0, 3, DREEPY), "has the id 3 already"),
    (e.PokemonPlayed(0, 4, DREEPY, "active"), "Red has an Active Pokémon already"),
    (e.CardAttached(0, 1, FIRE, "discard"), "Red's discard pile, which holds 0"),
    (e.DamageDealt(1, 1, 10), "Misty has no Pokémon 1 in play"),
    (e.AttackUsed(0, 9, "Bite"), "Red has no Pokémon 9 in play"),
    (e.Devolved(0, 2), "Dreepy has not evolved"),
    (e.CardsDetached(0, 1, (FIRE, FIRE)), "holds no Basic Fire Energy"),
    (e.AttachmentMoved(0, 1, 9, FIRE), "no Pokémon 9"),
    (e.Retreated(0, 2, 2), "Pokémon 2 is not Active"),
    (e.Retreated(0, 1, 3, (FIRE,)), "no Pokémon 3 on the Bench"),
    (e.Switched(1, 3), "Misty has no Active Pokémon"),
    (e.Promoted(0, 2), "Red has an Active Pokémon already"),
    (e.Healed(0, 1, 40), "takes 40 damage off Red's Drakloak, which has 30"),
    (e.CountersMoved(0, 1, 1, 9, 1), "no Pokémon 9"),
]


def tag(value):
    return value.__struct_config__.tag if isinstance(value, e.Event) else ""


def test_every_kind_of_event_has_a_handler_and_a_case_here():
    assert set(get_args(e.MatchEvent)) == set(HANDLERS) == {e.MatchStarted, *(type(event) for event, _ in CHANGES)}


@pytest.mark.parametrize(("event", "expected"), CHANGES, ids=tag)
def test_an_event_changes_what_it_says_and_loses_no_card(event, expected):
    assert changes(event) == expected
    board = fold([*POSITION, event])
    assert (cards_of(board, 0), cards_of(board, 1)) == (60, 60)


@pytest.mark.parametrize(("event", "problem"), MISFITS, ids=tag)
def test_an_event_that_cannot_apply_names_the_match_and_the_step_and_changes_nothing(event, problem):
    board = fold(POSITION)
    with pytest.raises(ReplayError, match=f"Match abc cannot be replayed at step 14: in {tag(event)}, .*{problem}"):
        apply(board, event, "abc")
    assert board == fold(POSITION)


@pytest.mark.parametrize(("event", "problem"), [(e.MatchEnded(0), "ended already"), (e.StadiumRemoved(), "no Stadium")])
def test_some_things_cannot_happen_twice(event, problem):
    with pytest.raises(ReplayError, match=f"step 15: .*{problem}"):
        fold([*POSITION, event, event])


@pytest.mark.parametrize("events", [[], [e.TossWon(0)], [e.MatchStarted(("Red", "Red"))]])
def test_a_match_starts_with_two_different_players(events):
    with pytest.raises(ReplayError, match="step 0"):
        fold(events)


def test_a_doubt_lasts_until_the_next_word_on_that_side():
    doubted = [*POSITION, e.DoubtsChanged(0, (Doubt(2, "Dreepy", 10),)), e.DoubtsChanged(1)]
    assert not fold(doubted).sides[0].bench[0].certain
    assert fold([*doubted, e.DoubtsChanged(0)]).sides[0].bench[0].certain


def test_a_walk_gives_each_event_with_the_board_before_it():
    walked = [(board.copy(), event) for board, event in walk(POSITION)]
    assert walked == [(fold(POSITION[:step]), POSITION[step]) for step in range(1, len(POSITION))]
