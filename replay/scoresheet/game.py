"""A scoresheet, and the events that it stands for."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime, time
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from eventstore import events as e
from eventstore import records as r
from eventstore.errors import InputError
from eventstore.events import MatchEvent
from eventstore.values import Ending
from replay.cards.names import prize_value
from replay.home.filing import Filing, prepare
from replay.scoresheet.pokemon_names import as_printed

TURNS_MAX = 500
PRIZES_USUAL = 6
UNNAMED = "Unnamed Pokémon"

How = Literal["attack", "counters", "condition", "effect"]


class Knockout(Struct, frozen=True):
    """One line of a scoresheet.

    owner: The seat of the player who lost the Pokémon.
    turn: Counts both players' turns from 1.
    by: The Pokémon or card that did it.
    prizes: The Prizes taken for it. By default, what its name says that it is worth.
    """

    owner: int
    pokemon: str = ""
    turn: int | None = None
    by: str = ""
    attack: str = ""
    how: How | None = None
    prizes: int | None = None


class Scoresheet(Struct, frozen=True, kw_only=True):
    """A match that left no log. Seats index `players`, and only they and the winner are required.

    winner: None for a tie.
    me: The user's seat, if they played.
    turns: How many turns it lasted. By default it ends with the last Knock Out.
    day, event, round, game: Keep two games with the same result apart.
    """

    players: tuple[str, str]
    winner: int | None
    decks: tuple[str, str] = ("", "")
    first: int | None = None
    knockouts: tuple[Knockout, ...] = ()
    ending: Ending | None = None
    turns: int | None = None
    prize_cards: int = PRIZES_USUAL
    ruleset: str = "standard"
    me: int | None = None
    day: date | None = None
    event: str = ""
    round: str = ""
    game: int = 1
    tags: tuple[str, ...] = ()

    def filing(self) -> Filing:
        """The match, ready for `Library.file`. Raises `InputError` if the sheet contradicts itself."""
        annotations: list[r.Annotation] = []
        if self.day:  # noon, so that it stays the same day in a neighbouring time zone
            annotations.append(r.MatchDated(datetime.combine(self.day, time(12)).astimezone()))
        if self.me is not None:
            annotations.append(r.SeatClaimed(self.me))
        if self.tags:
            annotations.append(r.TagsSet(self.tags))
        filing = prepare(events := self.events(), annotations)
        with suppress(InputError):
            if (as_typed := self._events()) != events:
                filing.former_id = prepare(as_typed).id
        return filing

    def events(self) -> list[MatchEvent]:
        respelled = (replace(each, pokemon=as_printed(each.pokemon), by=as_printed(each.by)) for each in self.knockouts)
        return replace(self, knockouts=tuple(respelled))._events()

    def _events(self) -> list[MatchEvent]:
        self._check()
        parts = (self.day, self.event, self.round and f"round {self.round}", f"game {self.game}")
        occasion = ", ".join(str(part) for part in parts if part)
        events: list[MatchEvent] = [
            e.MatchStarted(self.players, "scoresheet", ruleset=self.ruleset, decks=self.decks, occasion=occasion)
        ]
        if self.first is not None:
            events.append(e.TurnOrderSet(self.first))
        if self.knockouts:  # without any, the sheet says nothing of Prizes, which is not to say that none were taken
            events += [e.PrizesDealt(seat, self.prize_cards) for seat in (0, 1)]
        left = [self.prize_cards, self.prize_cards]
        events += self._play(left)
        return [*events, self._end(left)]

    def _check(self) -> None:
        if not all(player.strip() for player in self.players):
            raise InputError("A scoresheet needs both players' names.")
        if self.players[0] == self.players[1]:
            raise InputError(f"Both players are named {self.players[0]!r}. Tell them apart.")
        turns = [knockout.turn for knockout in self.knockouts if knockout.turn is not None]
        if turns and len(turns) < len(self.knockouts):
            raise InputError("Give the turn of every Knock Out, or of none.")
        if not all(1 <= turn <= TURNS_MAX for turn in (*turns, self.turns or 1)):
            raise InputError(f"A turn is a number from 1 to {TURNS_MAX}.")
        if self.turns and max(turns, default=0) > self.turns:
            raise InputError(f"There is a Knock Out in turn {max(turns)}, but the match lasted {self.turns} turns.")

    def _play(self, left: list[int]) -> Iterator[MatchEvent]:
        turn = 0
        for knockout in sorted(self.knockouts, key=lambda knockout: knockout.turn or 0):
            yield from self._turns(turn, knockout.turn or 0)
            turn, taker, name = knockout.turn or 0, 1 - knockout.owner, knockout.pokemon or UNNAMED
            how = knockout.how or ("attack" if knockout.attack else None)
            yield e.KnockedOut(knockout.owner, None, name, how, knockout.by, cause=knockout.attack)
            worth = prize_value(name) if knockout.prizes is None else knockout.prizes
            if count := min(worth, left[taker]):
                left[taker] -= count
                yield e.PrizesTaken(taker, count, inferred=knockout.prizes is None)
        if turn:
            yield from self._turns(turn, self.turns or 0)
        elif self.turns:
            yield e.TurnStarted(self.turns, None)

    def _turns(self, after: int, last: int) -> Iterator[MatchEvent]:
        for turn in range(after + 1, last + 1):
            yield e.TurnStarted(turn, None if self.first is None else (self.first + turn - 1) % 2)

    def _end(self, left: list[int]) -> e.MatchEnded:
        winner = self.winner
        if winner is not None and left[winner] and not left[1 - winner]:
            raise InputError(
                f"{self.players[1 - winner]} took every Prize, but {self.players[winner]} is the winner. "
                "A Knock Out is listed under the player who lost the Pokémon."
            )
        ending = self.ending or ("prizes" if winner is not None and not left[winner] else None)
        return e.MatchEnded(winner, (ending,) if ending else ())


def oddity(events: Sequence[MatchEvent]) -> str:
    """What is unlikely in a scoresheet's match, if anything: its Prizes and its ending disagree."""
    header, end = events[0], events[-1]
    assert isinstance(header, e.MatchStarted)
    dealt = next((event.count for event in events if isinstance(event, e.PrizesDealt)), 0)
    if not isinstance(end, e.MatchEnded) or not dealt:
        return ""
    taken = [
        sum(each.count for each in events if isinstance(each, e.PrizesTaken) and each.seat == seat) for seat in (0, 1)
    ]
    on_prizes = "prizes" in end.reasons
    if on_prizes and end.winner is not None and taken[end.winner] < dealt:
        winner, count = header.players[end.winner], taken[end.winner]
        return f"{winner} won by taking the last Prize, but the Knock Outs give them only {count} of {dealt}."
    if taken.count(dealt) == 1 and (end.winner is None or not (on_prizes or "no_pokemon" in end.reasons)):
        return f"{header.players[taken.index(dealt)]} took every Prize, but the match is said to have ended otherwise."
    if on_prizes and end.winner is None and dealt not in taken:
        return "It is a tie that ended on the last Prize, but neither player took every Prize."
    return ""
