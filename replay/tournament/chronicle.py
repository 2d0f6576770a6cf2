"""A tournament's history in words: each import, and each result that was changed after it was first reported."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from eventstore import tournament as t
from replay.home.library import Library
from replay.tournament.model import UNREPORTED, Tournament, apply, key_of
from replay.tournament.shelf import events_of

_COUNTED: dict[type, str] = {
    t.PlayerRegistered: "registrations",
    t.TablePaired: "pairings",
    t.ResultReported: "results",
    t.PlayerDropped: "drops",
    t.PairingWithdrawn: "pairings withdrawn",
}


class Change(NamedTuple):
    at: datetime
    what: str
    reason: str = ""


def history(library: Library, tournament: Tournament) -> Iterator[Change]:
    state, imported = Tournament(tournament.id), None
    for batch in events_of(library, tournament):
        for event in batch:
            if isinstance(event, t.FilesImported):
                imported, counts = event, Counter(map(type, batch))
                summary = ", ".join(f"{words}: {counts[kind]:,}" for kind, words in _COUNTED.items() if counts[kind])
                yield Change(event.at, f"Imported {', '.join(event.files)}" + (f" ({summary})" if summary else ""))
            elif isinstance(event, t.ResultReported | t.ResultCorrected):
                pairing = state.pairings[key_of(event.round, event.players)]
                what = f"{pairing.where}: “{state.describe(pairing.result)}” became “{state.describe(event.result)}”"
                if isinstance(event, t.ResultCorrected):
                    yield Change(event.at, what, event.reason)
                elif imported and pairing.result not in (UNREPORTED, event.result):
                    yield Change(imported.at, what, "The file changed.")
            apply(state, event)
