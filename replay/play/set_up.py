"""Setting up a game."""

from eventstore import events as e
from eventstore.values import CoinFace, Face, Spot
from replay.boards.board import names
from replay.play.game import Game, face
from replay.rules import demands

_SEATS = (0, 1)
_FACES: tuple[CoinFace, ...] = ("heads", "tails")


def set_up(game: Game) -> None:
    ruleset = game.ruleset
    if ruleset.opening_flip == "before":
        _toss(game)
    for seat in _SEATS:
        game.shuffle(seat)
        if ruleset.prize_placement == "picked":
            _pick_prizes(game, seat)
    _draw_hands(game)
    for seat in _SEATS:
        game.offer(seat, "active", _basics(game, seat, "active"))
        _fill_bench(game, seat)
    for seat in _SEATS if ruleset.prize_placement == "top" else ():
        cards = game.top(seat, demands.prizes_to_deal(game.table), "nobody")
        game.record(e.PrizesDealt(seat, len(cards), cards))
    for seat in _SEATS if ruleset.mulligan_bonus_drawn == "end" else ():
        if _draw_bonus(game, seat, demands.mulligan_bonus(game.table, seat)):
            _fill_bench(game, seat)
    if ruleset.opening_flip == "after":
        _toss(game)


def _toss(game: Game) -> None:
    caller, landed = game.toss.choice(_SEATS), game.toss.choice(_FACES)
    called = game.ask(caller, "toss", [e.TossCalled(caller, call) for call in _FACES])
    game.record(called)
    winner = caller if called.call == landed else 1 - caller
    game.record(e.TossWon(winner))
    orders = (e.TurnOrderSet(winner), e.TurnOrderSet(1 - winner))
    game.offer(winner, "turn_order", [order for order in orders if game.allows(order)])


def _pick_prizes(game: Game, seat: int) -> None:
    def dealt(cards: tuple[Face, ...]) -> e.PrizesDealt:
        return e.PrizesDealt(seat, len(cards), cards, picked=True)

    def legal(cards: tuple[Face, ...]) -> bool:
        return game.cards[cards[-1].name].kind != "basic" or game.allows_but_for(dealt(cards), "prizes-dealt")

    count, deck = demands.prizes_to_deal(game.table), names(game.board.sides[seat].deck.known)
    game.pick(seat, "prizes", deck, count, count, dealt, seen="owner", legal=legal)
    game.shuffle(seat)


def _draw_hands(game: Game) -> None:
    ruleset = game.ruleset
    for seat in _SEATS:
        game.draw(seat, ruleset.opening_hand, "opening_hand")
    first = True
    while mulligans := [shown for seat in _SEATS if game.allows(shown := _mulligan(game, seat))]:
        game.stop_if_endless()
        for mulligan in mulligans:
            game.record(mulligan)
            game.shuffle(mulligan.seat)
            game.draw(mulligan.seat, ruleset.opening_hand, "opening_hand")
        if ruleset.mulligan_bonus_drawn == "each" or (ruleset.mulligan_bonus_drawn == "first" and first):
            for seat in _SEATS:  # A bonus that was not drawn at its time is gone.
                _draw_bonus(game, seat, min(demands.mulligan_bonus(game.table, seat), ruleset.mulligan_bonus))
        first = False


def _mulligan(game: Game, seat: int) -> e.MulliganTaken:
    return e.MulliganTaken(seat, tuple(face(card.name) for card in game.board.sides[seat].hand.known))


def _draw_bonus(game: Game, seat: int, most: int) -> bool:
    side = game.board.sides[seat]
    spare = side.deck.count + side.prizes.count - demands.prizes_to_deal(game.table)
    options = [e.CardsDrawn(seat, count, reason="mulligan_bonus") for count in range(min(most, spare), 0, -1)]
    chosen = game.ask(seat, "mulligan_bonus", [*options, None])
    if chosen:
        game.draw(seat, chosen.count, "mulligan_bonus")
    return chosen is not None


def _basics(game: Game, seat: int, spot: Spot) -> list[e.PokemonPlayed]:
    cards = (game.cards[name] for name in dict.fromkeys(names(game.board.sides[seat].hand.known)))
    return list(filter(game.allows, (game.entering(seat, card, spot) for card in cards if card.kind == "basic")))


def _fill_bench(game: Game, seat: int) -> None:
    while game.offer(seat, "bench", [*_basics(game, seat, "bench"), None]):
        pass
