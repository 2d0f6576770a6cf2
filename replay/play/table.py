"""One match in progress: the engine plays it, the bots and the dice answer, and its events are kept."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from eventstore.errors import InputError
from eventstore.events import MatchEvent, MatchStarted
from replay.boards.board import Board
from replay.boards.fold import apply, start
from replay.engine.cards import Card as EngineCard
from replay.engine.choices import Ask, Choice, Chooser, Stopped
from replay.engine.state import State, new_state
from replay.engine.turns import play_out
from replay.play.bots import RandomBot
from replay.play.bots.sensible import player_of
from replay.play.cards import Card
from replay.play.chance import ShuffleMethod, Stream
from replay.play.decisions import Bot, Concession, decision_for, place_of
from replay.play.dice import Dice
from replay.rules import Ruleset

# Is shown each event with the board just before it, and the first with the board that it sets out.
Watcher = Callable[[Board, MatchEvent], None]
Player = Callable[[Ask], Choice | None]

EVENT_LIMIT = 20_000  # A match that cannot end is a tie by then. An ordinary one has some 300 events.
CONCEDE = -1  # Among answers, which are otherwise the places of options.


class Deal(NamedTuple):
    """All that a match starts from. A match of real decks has no `practice_cards`.

    position, opening: The state that it starts from in place of a set-up, and the events that lay that out.
    """

    header: MatchStarted
    rules: Ruleset
    decklists: tuple[tuple[EngineCard, ...], tuple[EngineCard, ...]]
    practice_cards: Mapping[str, Card] | None
    seed: int
    shuffle: ShuffleMethod
    position: State | None = None
    opening: tuple[MatchEvent, ...] = ()

    def first_state(self, chooser: Chooser) -> State:
        state = self.position.copy() if self.position else new_state(self.rules, self.decklists, chooser)
        state.chooser = chooser
        return state


class Table(Dice):
    """answers: Are given to the first questions, whoever is asked. The bots decide from there on."""

    def __init__(
        self,
        deal: Deal,
        bots: Sequence[Bot],
        watch: Watcher | None = None,
        answers: Iterable[int] = (),
        *,
        in_given_order: bool = False,
    ) -> None:
        super().__init__(deal.seed, deal.decklists, deal.shuffle, in_given_order=in_given_order)
        self.events: list[MatchEvent] = [deal.header]
        self.cards, self._board = deal.practice_cards, start(deal.header)
        self._watch, self._answers, self._opening = watch, iter(answers), deal.opening
        self._players = [self._player(bot, Stream(deal.seed, f"bot {seat}")) for seat, bot in enumerate(bots)]
        self.state = deal.first_state(self)
        self.state.record = self._show if watch else self.events.append

    def play(self) -> list[MatchEvent]:
        if self._watch:
            self._watch(self.board, self.events[0])
        for event in self._opening:
            self._show(event)
        try:
            play_out(self.state)
        except RecursionError:
            raise InputError("A script of your own depends on itself, or sets itself off without end.") from None
        if self._watch:  # The watcher may have kept the board, which then shows the end.
            apply(self._board, self.events[-1])
        return self.events

    @property
    def board(self) -> Board:
        """The fold's board. It catches up only when somebody looks."""
        for event in self.events[self._board.step + 1 :]:
            apply(self._board, event)
        return self._board

    def _show(self, event: MatchEvent) -> None:
        if self._watch:
            self._watch(self.board, event)
        self.events.append(event)

    def choose(self, ask: Ask) -> Choice | None:
        if len(self.events) >= EVENT_LIMIT:
            raise Stopped(None, "turn_limit")
        answer = next(self._answers, None)
        if answer == CONCEDE:
            raise Stopped(1 - ask.seat, "concession")
        return self._players[ask.seat](ask) if answer is None else ask.options[answer]

    def _player(self, bot: Bot, chance: Stream) -> Player:
        """The built-in bots answer the engine's own question, which spares making a board and events for each."""
        if player := player_of(bot):
            return player.choose
        if type(bot) is RandomBot and not vars(bot):
            return lambda ask: chance.choice(ask.options)
        return lambda ask: self._ask_bot(bot, chance, ask)

    def _ask_bot(self, bot: Bot, chance: Stream, ask: Ask) -> Choice | None:
        decision = decision_for(ask, self.board, self.cards, chance)
        options = decision.options
        try:
            chosen = bot.choose(decision)
        except Concession:
            raise Stopped(1 - ask.seat, "concession") from None
        place = place_of(chosen, options)
        if place is None:
            raise InputError(f"{self.board.player(ask.seat)}'s bot chose {chosen!r}, which is not one of its options.")
        return ask.options[place]
