"""Which cards each player started with, drew and played."""

from collections.abc import Iterable

from dashboard.stats.facts.tally import Scene, Tally, Watchers
from dashboard.stats.tables import CardRow
from eventstore import events as e
from eventstore.values import Face
from replay import Board

Play = e.PokemonPlayed | e.Evolved | e.CardAttached | e.TrainerPlayed | e.StadiumPlayed


class Hands(Tally):
    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self.cards: list[CardRow] = []
        self._rows: tuple[dict[str, CardRow], dict[str, CardRow]] = ({}, {})
        self._opening_seen = [False, False]
        self._unseen_draws = [0, 0]
        for side in scene.sides:
            side.mulligans = 0 if scene.has_board else None

    def watchers(self) -> Watchers:
        return {
            e.MulliganTaken: self._mulligan,
            e.CardsDrawn: self._draw,
            e.CardsMoved: self._move,
            e.PrizesTaken: lambda board, event: self._receive(board, event.seat, event.cards),
            e.PokemonPlayed: self._play_pokemon,
            e.Evolved: self._play,
            e.CardAttached: self._play,
            e.TrainerPlayed: self._play,
            e.StadiumPlayed: self._play,
        }

    def has(self, seat: int, identity: str) -> bool:
        return identity in self._rows[seat]

    def _row(self, board: Board, seat: int, card: Face) -> CardRow:
        rows, identity = self._rows[seat], self.scene.names[card.name]
        row = rows.get(identity)
        if row is None:
            side = self.scene.sides[seat]
            row = rows[identity] = CardRow(side.side, side.won, board.step + 1, identity)
        return row

    def _mulligan(self, board: Board, event: e.MulliganTaken) -> None:
        side = self.scene.sides[event.seat]
        if not board.turn:
            side.mulligans, self._opening_seen[event.seat] = (side.mulligans or 0) + 1, False
            self._rows[event.seat].clear()

    def _draw(self, board: Board, event: e.CardsDrawn) -> None:
        self._receive(board, event.seat, event.cards)
        shown = sum(not card.hindsight for card in event.cards) == event.count
        if event.reason == "turn":
            self._unseen_draws[event.seat] += not shown
        elif event.reason == "opening_hand" and not board.turn and shown:
            self._opening_seen[event.seat] = True
            for card in event.cards:
                self._row(board, event.seat, card).opening = True

    def _move(self, board: Board, event: e.CardsMoved) -> None:
        if event.target == "hand":
            self._receive(board, event.seat, event.cards)

    def _receive(self, board: Board, seat: int, cards: Iterable[Face]) -> None:
        for card in cards:
            self._row(board, seat, card).drawn = True

    def _play_pokemon(self, board: Board, event: e.PokemonPlayed) -> None:
        self._play(board, event)
        if event.spot == "active" and not board.turn:
            self.scene.sides[event.seat].starter = self.scene.names[event.card.name]

    def _play(self, board: Board, event: Play) -> None:
        row = self._row(board, event.seat, event.card)
        if not row.played:
            row.played, row.step = True, board.step + 1
        row.drawn = row.drawn or isinstance(event, e.TrainerPlayed) or event.source == "hand"

    def finish(self) -> None:
        for seat, rows in enumerate(self._rows):
            # Of a hidden hand only the cards that get played are known, which would make every draw look useful.
            seen = seat == self.scene.header.viewpoint or (self._opening_seen[seat] and not self._unseen_draws[seat])
            self.scene.sides[seat].hand_seen = seen
            for row in rows.values():
                row.drawn = row.drawn if seen else None
                if seen or row.played or row.opening:
                    self.cards.append(row)
