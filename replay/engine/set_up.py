"""Setting up a game."""

from collections.abc import Sequence

from eventstore import events as e
from eventstore.values import CoinFace, Spot
from replay.engine import piles, team
from replay.engine.cards import Card, faces
from replay.engine.choices import Choice, Stopped, ask
from replay.engine.modifiers import bench_room
from replay.engine.state import Side, State

MULLIGANS_MAX = 2000  # A deck with one Basic Pokémon needs 8 or so. Rules that allow no hand at all never end.

_FACES: tuple[CoinFace, ...] = ("heads", "tails")


def set_up(state: State) -> None:
    rules = state.rules
    prizes = 1 if state.games > 1 and rules.tie == "sudden" else rules.prizes
    if rules.opening_flip == "before":
        _toss(state)
    for side in state.sides:
        piles.shuffle(state, side)
        if rules.prize_placement == "picked":
            _pick_prizes(state, side, prizes)
    mulligans = _Mulligans(state, prizes)
    mulligans.draw_hands()
    for side in state.sides:
        put_down(state, side, "active")
        _fill_bench(state, side)
    for side in state.sides if rules.prize_placement == "top" else ():
        piles.deal_prizes(state, side, prizes)
    for side in state.sides if rules.mulligan_bonus_drawn == "end" else ():
        if mulligans.draw_bonus(side, mulligans.bonus(side.seat)):
            _fill_bench(state, side)
    if rules.opening_flip == "after":
        _toss(state)


def _toss(state: State) -> None:
    caller, landed = state.chooser.toss(state)
    call = ask(state, caller, "toss", [Choice("call", word=face) for face in _FACES]).word
    winner = caller if call == landed else 1 - caller
    if state.record:
        state.record(e.TossCalled(caller, "heads" if call == "heads" else "tails"))
        state.record(e.TossWon(winner))
    orders = (winner, 1 - winner) if state.rules.flip_winner == "chooses" else (winner,)
    first = ask(state, winner, "turn_order", [Choice("first", seat=seat) for seat in orders]).seat
    state.seat = 1 - first
    if state.record:
        state.record(e.TurnOrderSet(first))


def _pick_prizes(state: State, side: Side, count: int) -> None:
    basics = sum(card.kind == "basic" for card in side.deck)

    def leaves_a_basic(picked: Sequence[Card], card: Card) -> bool:
        return card.kind != "basic" or sum(each.kind == "basic" for each in picked) + 1 < basics

    def choice_for(card: Card) -> Choice:
        return Choice("move", card, source="deck", target="prizes", seat=side.seat)

    cards = piles.pick(state, side.seat, "prizes", side.deck, count, count, choice_for, goes_with=leaves_a_basic)
    for card in cards:
        side.deck.remove(card)
    side.prizes += cards
    if state.record:
        state.record(e.PrizesDealt(side.seat, len(cards), faces(cards, "owner"), picked=True))
    piles.shuffle(state, side)


class _Mulligans:
    """The opening hands, and the cards that a player may draw for the opponent's mulligans."""

    def __init__(self, state: State, prizes: int) -> None:
        self._state, self._prizes, self._taken, self._drawn = state, prizes, [0, 0], [0, 0]

    def draw_hands(self) -> None:
        state, rules = self._state, self._state.rules
        for side in state.sides:
            piles.draw(state, side, rules.opening_hand, reason="opening_hand")
        waiting = list(state.sides)
        for round_ in range(MULLIGANS_MAX):
            waiting = [side for side in waiting if not self._keeps_hand(side)]
            if not waiting:
                return
            for side in waiting:
                self._take(side)
            if rules.mulligan_bonus_drawn == "each" or (rules.mulligan_bonus_drawn == "first" and not round_):
                for side in state.sides:  # A bonus that was not drawn at its time is gone.
                    self.draw_bonus(side, min(self.bonus(side.seat), rules.mulligan_bonus))
        raise Stopped(None, "turn_limit")

    def _keeps_hand(self, side: Side) -> bool:
        if any(card.kind == "basic" for card in side.hand):
            return True
        stand_in = next((card for card in side.hand if "starts_active" in card.exempt), None)
        return bool(stand_in and ask(self._state, side.seat, "active", [Choice("yes", stand_in), None]))

    def _take(self, side: Side) -> None:
        state = self._state
        self._taken[side.seat] += 1
        if state.record:
            state.record(e.MulliganTaken(side.seat, faces(side.hand)))
        side.deck += side.hand
        side.hand = []
        piles.shuffle(state, side)
        piles.draw(state, side, state.rules.opening_hand, reason="opening_hand")

    def bonus(self, seat: int) -> int:
        """The most cards that this player may still draw."""
        rules, earned = self._state.rules, max(self._taken[1 - seat] - self._taken[seat], 0)
        if rules.mulligan_bonus_drawn == "first":
            earned = int(earned > 0 and not self._taken[seat])
        return max(earned * rules.mulligan_bonus - self._drawn[seat], 0)

    def draw_bonus(self, side: Side, most: int) -> bool:
        spare = len(side.deck) + len(side.prizes) - self._prizes
        options = [Choice("number", amount=count) for count in range(min(most, spare), 0, -1)]
        chosen = ask(self._state, side.seat, "mulligan_bonus", [*options, None])
        if chosen:
            self._drawn[side.seat] += len(piles.draw(self._state, side, chosen.amount, reason="mulligan_bonus"))
        return chosen is not None


def put_down(state: State, side: Side, spot: Spot) -> bool:
    stand_in = "starts_active" if spot == "active" else "starts_only"
    cards = [card for card in dict.fromkeys(side.hand) if card.kind == "basic" or stand_in in card.exempt]
    options: list[Choice | None] = [Choice("start" if spot == "active" else "bench", card) for card in cards]
    chosen = ask(state, side.seat, spot, options if spot == "active" else [*options, None])
    if chosen and chosen.card:
        team.put_into_play(state, side.seat, chosen.card, spot=spot)
    return chosen is not None


def _fill_bench(state: State, side: Side) -> None:
    while bench_room(state, side.seat) and put_down(state, side, "bench"):
        pass
