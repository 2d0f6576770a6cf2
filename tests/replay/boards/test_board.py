from eventstore import Face
from eventstore import events as e
from eventstore.values import Doubt
from replay import view
from replay.boards.board import names
from replay.boards.fold import fold

SETUP = [
    e.MatchStarted(("Red", "Misty"), line=1),
    e.CardsDrawn(0, 7, (Face("Dreepy", "owner"), Face("Iono", "owner"))),
    e.CardsDrawn(1, 7, (Face("Staryu", "owner", hindsight=True), Face("Judge", "owner", hindsight=True))),
    e.PrizesDealt(0, 6, (Face("Arven", "nobody"),)),
    e.PokemonPlayed(0, 1, Face("Dreepy"), "active", hp=70),
    e.PokemonPlayed(1, 2, Face("Staryu"), "active", hp=70),
]
STARTED = [*SETUP, e.TurnStarted(1, 1, line=9)]


def hand(events, owner, viewer):
    return names(view(fold(events), viewer).sides[owner].hand.known)


def test_a_board_prints_the_fields_that_scripts_rely_on():
    printed = fold([*STARTED, e.StadiumPlayed(1, Face("Artazon"), line=10)]).as_dict()
    red = printed.pop("players")["Red"]
    stadium = {"name": "Artazon", "owner": "Misty"}
    assert printed.pop("match_turn") == 1
    assert printed == {"step": 7, "line": 10, "turn": 1, "turn_player": "Misty", "winner": None, "stadium": stadium}
    assert red == {
        "active": {"id": 1, "name": "Dreepy", "damage": 0, "hp": 70, "certain": True}
        | {"under": [], "attached": [], "conditions": []},
        "bench": [],
        "hand": {"count": 6, "known": ["Iono"]},
        "deck": {"count": 47, "known": []},
        "prizes": {"count": 6, "known": ["Arven"]},
        "discard": {"count": 0, "known": []},
        "lost_zone": {"count": 0, "known": []},
    }


def test_a_copy_shares_nothing_that_can_change():
    board = fold(STARTED)
    red = board.copy().sides[0]
    for cards in (red.hand.known, red.active.attached, red.active.under, red.bench):
        cards.append(None)
    red.active.damage = red.deck.count = 1
    assert board == fold(STARTED)


def test_a_player_sees_their_own_hand_and_only_the_size_of_the_other():
    assert [hand(STARTED, owner, viewer) for viewer in (0, 1) for owner in (0, 1)] == [["Iono"], [], [], ["Judge"]]
    assert view(fold(STARTED), 0).sides[1].hand.count == 6


def test_nobody_sees_a_deck_or_a_prize_card_dealt_face_down():
    board = fold([*STARTED, e.CardsMoved(0, "hand", "deck", 1, (Face("Iono", "owner"),))])
    for red in (view(board, seat).sides[0] for seat in (0, 1)):
        assert red.deck.known == red.prizes.known == []
    assert names(board.sides[0].deck.known + board.sides[0].prizes.known) == ["Iono", "Arven"]


def test_a_card_that_was_shown_is_known_until_it_may_have_left():
    shown = [*STARTED, e.CardsDrawn(1, 1, (Face("Judge"),), "search")]
    assert hand(shown, 1, viewer=0) == ["Judge"]
    assert hand([*shown, e.TrainerPlayed(1, Face("Judge"))], 1, viewer=0) == []
    assert hand([*shown, e.CardsMoved(1, "hand", "deck", 1, (Face("Arven", "owner"),))], 1, viewer=0) == []


def test_the_opponents_pokemon_are_face_down_until_the_first_turn():
    red, misty = view(fold([*SETUP, e.DoubtsChanged(1, (Doubt(2, "Staryu"),))]), 0).sides
    assert red.active.name == "Dreepy"
    assert "Staryu" not in repr(misty)
    assert misty.active.hp is None
    assert view(fold(STARTED), 0).sides[1].active.name == "Staryu"
