"""The Prize race: turns, Prizes, and each player's path through them."""

from dashboard.stats.facts.tally import Scene, Tally, Watchers
from dashboard.stats.tables import PrizeRow, TurnRow
from eventstore import events as e
from replay import Board


class Race(Tally):
    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self.turns: list[TurnRow] = []
        self.prizes: list[PrizeRow] = []
        self._paths: tuple[list[int], list[int]] = ([], [])
        self._scored_in = [0, 0]
        self._own_turns = [0, 0]
        self._open_turn: TurnRow | None = None
        self._sudden_death = False

    def watchers(self) -> Watchers:
        return {
            e.PrizesDealt: self._deal,
            e.TurnStarted: self._start_turn,
            e.AttackUsed: self._attack,
            e.DamageDealt: self._damage,
            e.PrizesTaken: self._take,
            e.SuddenDeathStarted: self._start_sudden_death,
        }

    def _deal(self, board: Board, event: e.PrizesDealt) -> None:
        side = self.scene.sides[event.seat]
        if not board.turn and not self.prizes:
            side.prize_cards, side.deficit = (side.prize_cards or 0) + event.count, 0

    def _start_turn(self, board: Board, event: e.TurnStarted) -> None:
        self._end_turn(board.step)
        if event.seat is not None:
            self._own_turns[event.seat] += 1
            side = self.scene.sides[event.seat]
            self._open_turn = TurnRow(side.side, side.won, board.step + 1, event.turn, self._own_turns[event.seat])
            self.turns.append(self._open_turn)

    def _end_turn(self, step: int | None) -> None:
        """Note the score. With no step the match is over, and nobody is behind with a game still to play."""
        for side in self.scene.sides:
            if self._open_turn and self._open_turn.side == side.side and side.prize_cards:
                self._open_turn.prizes_taken, self._open_turn.prizes_given = side.prizes_taken, side.prizes_given
            behind = side.prizes_given - side.prizes_taken
            if step is not None and side.deficit is not None and behind > side.deficit:
                side.deficit, side.deficit_step = behind, step
        self._open_turn = None

    def _attack(self, board: Board, event: e.AttackUsed) -> None:
        if self._open_turn:
            self._open_turn.attacked = True

    def _damage(self, board: Board, event: e.DamageDealt) -> None:
        attacker = 1 - event.seat
        side = self.scene.sides[attacker]
        if event.amount and side.first_damage_turn is None and board.turn_seat == attacker:
            side.first_damage_turn, side.first_damage_step = self._own_turns[attacker], board.step + 1

    def _take(self, board: Board, event: e.PrizesTaken) -> None:
        seat, step, turn = event.seat, board.step + 1, self.scene.turn(board)
        taker, giver = self.scene.sides[seat], self.scene.sides[1 - seat]
        left = None if self._sudden_death else board.sides[seat].prizes.count - event.count
        other = None if self._sudden_death else board.sides[1 - seat].prizes.count
        self.prizes.append(PrizeRow(taker.side, taker.won, step, turn, taker.player, event.count, left, other))
        if not event.count:
            return
        if turn is None:  # on a scoresheet without turns, each Knock Out stands for one
            self._end_turn(board.step)
        if taker.took_first_prize is None:
            taker.took_first_prize, giver.took_first_prize = True, False
        if not taker.prizes_taken:
            taker.first_prize_turn, taker.first_prize_step = turn, step
            giver.first_given_step = step
        taker.prizes_taken += event.count
        giver.prizes_given += event.count
        if turn and self._scored_in[seat] == turn:
            self._paths[seat][-1] += event.count
        else:
            self._paths[seat].append(event.count)
        self._scored_in[seat] = board.turn

    def _start_sudden_death(self, board: Board, event: e.SuddenDeathStarted) -> None:
        self._sudden_death = True

    def finish(self) -> None:
        self._end_turn(None)
        for side, path in zip(self.scene.sides, self._paths, strict=True):
            side.prize_path = "-".join(map(str, path)) or None
