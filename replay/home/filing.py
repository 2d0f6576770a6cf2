"""Getting a match ready for the store: its id, its summary and its bytes. A worker process can do all of this."""

import hashlib
from collections.abc import Sequence
from typing import get_args

from msgspec import Struct

from eventstore import codec
from eventstore import events as e
from eventstore.errors import InputError
from eventstore.events import MatchEvent
from eventstore.limits import EVENTS_MAX
from eventstore.records import Annotation, MatchFiled, SourceKept
from replay.boards.fold import fold

_KINDS = frozenset(get_args(MatchEvent))
_SUMMED_UP = frozenset({e.PrizesTaken, e.LineUnread, e.TurnOrderSet, e.TurnStarted})


class Filing(Struct):
    """A match that has been checked and encoded. `letters` are those of its source text, if it has one.

    former_id: The id that an earlier release gave it, if that was another.
    """

    id: str
    data: bytes
    summary: MatchFiled
    source: SourceKept | None = None
    letters: str = ""
    annotations: list[Annotation] = []
    former_id: str = ""


def short_hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:20]


def prepare(
    events: Sequence[MatchEvent],
    annotations: Sequence[Annotation] = (),
    source: SourceKept | None = None,
    letters: str = "",
) -> Filing:
    """Check that the events are valid and replay, and work out the match's id. Raises `InputError` if not."""
    if len(events) > EVENTS_MAX:
        raise InputError(f"The match has {len(events):,} events, and the limit is {EVENTS_MAX:,}.")
    if not _KINDS.issuperset(map(type, events)):
        stray = next(event for event in events if type(event) not in _KINDS)
        raise InputError(f"A {type(stray).__name__} is not an event of a match.")
    encoded = codec.encode(events, canonical=source is None)
    match = short_hash(letters.encode() if source else encoded)
    return Filing(match, codec.pack(encoded), _summary(events, match), source, letters, list(annotations))


def _summary(events: Sequence[MatchEvent], match: str) -> MatchFiled:
    board, header = fold(events, match), events[0]
    assert isinstance(header, e.MatchStarted)
    first, taken, unread = None, [0, 0], []
    for event in events:
        if type(event) not in _SUMMED_UP:
            continue
        if type(event) is e.PrizesTaken:
            taken[event.seat] += event.count
        elif type(event) is e.LineUnread and event.line is not None:
            unread.append(event.line)
        elif first is None and type(event) is e.TurnOrderSet:
            first = event.first
        elif first is None and type(event) is e.TurnStarted and event.turn == 1:
            first = event.seat
    return MatchFiled(
        players=header.players,
        source=header.source,
        ruleset=header.ruleset,
        turns=board.turn,
        finished=board.finished,
        winner=board.winner,
        reasons=board.reasons,
        first=first,
        viewpoint=header.viewpoint,
        prizes_taken=(taken[0], taken[1]),
        unread_lines=tuple(dict.fromkeys(unread)),
        game_key=_game_key(events, header.players) if header.source == "live" else "",
    )


def _game_key(events: Sequence[MatchEvent], players: tuple[str, str]) -> str:
    """Hash what both players see, whatever their clients' languages and the order in which a turn's lines print."""
    facts, turn = [], 0
    for event in events:
        match event:
            case e.TurnStarted():
                turn = event.turn
            case e.TossWon(seat) | e.TurnOrderSet(seat) | e.PokemonPlayed(seat) | e.Evolved(seat):
                facts.append(f"{turn} {players[seat]} {event.__struct_config__.tag}")
            case e.DamageDealt(seat, _, number) | e.PrizesTaken(seat, number):
                facts.append(f"{turn} {players[seat]} {event.__struct_config__.tag} {number}")
            case e.MatchEnded(winner) if winner is not None:
                facts.append(f"{turn} {players[winner]} won")
    return short_hash("\n".join(sorted([*players, *facts])).encode())
