"""Looking for choices and chance under which the engine makes one recorded play."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from eventstore import events as e
from eventstore.events import MatchEvent
from eventstore.values import CoinFace, Source
from replay.boards.board import Board
from replay.engine.actions import PASS, legal_actions
from replay.engine.choices import Ask, Choice
from replay.engine.set_up import put_down
from replay.engine.state import State
from replay.engine.turns import step, take_action
from replay.follow import comparing
from replay.follow.guide import Guide, NoCoinError
from replay.follow.plays import IN_A_TURN, Play
from replay.follow.printings import Printings
from replay.follow.refusals import forced, is_recorded, why_refused
from replay.follow.shown import trace
from replay.follow.table import with_board

RUNS_MAX = 200  # For one play. Nearly all are followed at the first.


class Try(NamedTuple):
    """Where one run of a play left the engine, and how that differs from the match."""

    state: State
    problems: list[str]
    made: list[MatchEvent]


class _Halted(Exception):
    """Ends a run early."""


class Search:
    """One play, from the engine's memory of the match. `boards` has the one before each event, and the last."""

    def __init__(
        self, memory: State, play: Play, boards: Sequence[Board], printings: Printings, source: Source
    ) -> None:
        self.play, self.boards, self.is_live = play, boards, source == "live"
        self.shown = trace(play.events, boards, printings)
        self.before = with_board(memory, boards[0], self.shown.before, printings)
        # Sudden Death clears the table, so the board to reach is the one before it.
        self.after = boards[-2] if isinstance(play.ending, e.SuddenDeathStarted) else boards[-1]
        takes_card = play.kind in ("action", "put_down") and hasattr(play.head, "card")
        self.card = self.shown.taken[0].card if takes_card else None

    def tries(self, runs: int = RUNS_MAX) -> list[Try]:
        """Runs up to the first with no problem. Those that leave the guide's advice least often come first."""
        routes, tries = deque[tuple[int, ...]]([()]), list[Try]()
        while routes and len(tries) < runs and (not tries or tries[-1].problems):
            route = routes.popleft()
            run = _Run(self, route)
            tries.append(run.result())
            for depth, options in enumerate(run.forks[len(route) :], len(route)):
                routes += [(*route, *[0] * (depth - len(route)), rank) for rank in range(1, options)]
        return tries

    def best(self, runs: int = RUNS_MAX) -> Try:
        """A run with no problem, or else the closest."""
        return min(self.tries(runs), key=lambda each: len(each.problems))


class _Run(Guide):
    def __init__(self, search: Search, route: Sequence[int]) -> None:
        super().__init__(search.play, search.shown, route)
        self._search, self._made, self._problems = search, list[MatchEvent](), list[str]()
        self._state = search.before.copy()
        self._state.chooser, self._state.record = self, self._record
        self._may_stop = search.play.is_cut_short
        self.name_next_pokemon(self._state)

    def result(self) -> Try:
        try:
            self._make_play()
        except _Halted:
            pass
        except NoCoinError:
            if not self._may_stop:
                self._problems.append("the engine flips a coin that the log does not show")
        self._problems += self._differences()
        return Try(self._state, self._problems, self._made)

    def _make_play(self) -> None:
        state, play = self._state, self._play
        if isinstance(play.head, e.PokemonPlayed) and play.kind == "put_down":
            put_down(state, state.sides[play.head.seat], play.head.spot)
        elif play.kind in IN_A_TURN:
            self._act()
        elif play.kind == "start" or state.phase == "checkup":
            step(state)
        if play.kind == "start" and getattr(play.head, "seat", None) != state.seat:
            self._problems.append("for the engine it is the other player's turn")
        if play.kind not in (*IN_A_TURN, "start"):
            return
        if play.then in ("turn", "pass"):
            if state.phase != "turn" and play.then == "turn":
                self._problems.append("the turn is over for the engine, and goes on in the log")
            return
        if state.phase == "turn" and play.then == "end":
            # A pass may have no line. But after a text, the likelier cause is that its script fails to end the turn.
            if not state.attacks and isinstance(play.head, e.AbilityUsed | e.TrainerPlayed | e.StadiumUsed):
                self._problems.append("the turn is over in the log, and goes on for the engine")
            take_action(state, PASS)
        if state.phase == "end":
            step(state)
        if play.then == "nothing" and state.phase == "checkup" and play.ending:
            step(state)

    def _act(self) -> None:
        state, play, card = self._state, self._play, self._search.card
        if state.phase != "turn":
            return
        if options := self._recorded_actions():
            self._action = self.fork(options)
            step(state)
            # Live prints an Ability that is used several times in a row as one.
            repeats = self._search.is_live and isinstance(play.head, e.AbilityUsed)
            for _ in play.events if repeats else ():
                if not (self.has_more() and state.phase == "turn" and self._action.move):
                    break
                limit = self._action.move.script and self._action.move.script.limit
                if limit != "none" or not (options := self._recorded_actions()) or not self.fork((True, False)):
                    break
                self._action = options[0]
                step(state)
            return
        self._problems.append(f"the engine does not allow it: {why_refused(state, play, card)}")
        self._may_stop = False
        if action := forced(state, play, card):
            take_action(state, action)
        raise _Halted

    def _recorded_actions(self) -> list[Choice]:
        """Of several copies that may have used an Ability, one that will soon be gone comes first: it needs no more."""
        state, play = self._state, self._play
        options = [each for each in legal_actions(state) if is_recorded(state, play, self._search.card, each)]
        order = [*play.leaving, getattr(play.head, "pokemon", None)]
        ids = {option: option.pokemon and option.pokemon.id for option in options}
        return sorted(options, key=lambda option: order.index(ids[option]) if ids[option] in order else len(order))

    def coin(self, state: State, seat: int) -> CoinFace | None:
        """Live prints a Confused Pokémon's flip only if it is tails."""
        attacker, play = state.attacker, self._play
        just_began = self._made and isinstance(self._made[-1], e.AttackUsed)
        no_coin_before = isinstance(play.head, e.AttackUsed) and play.head is play.events[0]
        unprinted = self._search.is_live and no_coin_before and not any(coin.condition for coin in self.coins)
        if just_began and unprinted and attacker and "confused" in attacker.conditions:
            return "heads"
        return super().coin(state, seat)

    def choose(self, ask: Ask) -> Choice | None:
        if ask.question == "action":
            return self._action
        if self._play.kind == "put_down":
            if chosen := next((each for each in ask.options if each and each.card is self._search.card), None):
                return chosen
            self._problems.append("the engine does not allow it: the card cannot be put down in set-up")
            raise _Halted
        self._stop_with_the_log()
        return super().choose(ask)

    def _record(self, event: MatchEvent) -> None:
        self._made.append(event)
        self.see(self._state, event)
        if isinstance(event, e.MatchEnded | e.SuddenDeathStarted):
            raise _Halted
        self._stop_with_the_log()

    def _stop_with_the_log(self) -> None:
        if self._may_stop and self._made and next(self._differences(), None) is None:
            raise _Halted

    def _differences(self) -> Iterator[str]:
        search, play = self._search, self._play
        yield from comparing.of_the_fallen(search.after, play.events, self._made)
        yield from comparing.differences(self._state, search.after, search.shown.after)
        if self.coins:
            yield "the log shows a coin that the engine does not flip"
        yield from self._unanswered_abilities()
        ours = (
            self._made[-1] if self._made and isinstance(self._made[-1], e.MatchEnded | e.SuddenDeathStarted) else None
        )
        if _verdict(ours, search.after) != _verdict(play.ending, search.after) and not (play.is_cut_short and ours):
            yield f"{_verdict(play.ending, search.after)} in the log, and {_verdict(ours, search.after)} for the engine"

    def _unanswered_abilities(self) -> Iterator[str]:
        """An Ability within a play must go off for the engine too, unless it is one that is always at work."""
        went_off = {event.name for event in self._made if isinstance(event, e.AbilityUsed | e.CardActivated)}
        for event in self._play.events:
            if isinstance(event, e.AbilityUsed) and event is not self._play.head and event.name not in went_off:
                cards = (pokemon.card for pokemon in (*self._search.before.in_play(), *self._state.in_play()))
                passives = (passive for card in cards for passive, name, _ in card.passives if name == event.name)
                if not any(hasattr(passive, "size") for passive in passives):
                    yield f"{event.name} goes off in the log, and not for the engine"


def _verdict(ending: e.MatchEnded | e.SuddenDeathStarted | None, board: Board) -> str:
    if isinstance(ending, e.MatchEnded):
        return "it is a tie" if ending.winner is None else f"{board.player(ending.winner)} wins"
    return "Sudden Death begins" if ending else "the game goes on"
