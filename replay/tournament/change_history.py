"""A tournament's history: each import, hand-in and ruling, with what it changed."""

from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import NamedTuple

from msgspec import Struct

from eventstore import tournament as t
from eventstore.codec import StoredEvent
from replay.home.library import Library
from replay.tournament.change_notes import ALIASES_GIVEN, RESULT_CHANGED, ChangeNote, change_notes, taken_in
from replay.tournament.model import Tournament, apply
from replay.tournament.streams import events_of

_COUNTED: dict[type, str] = {
    t.PlayerRegistered: "registrations",
    t.TablePaired: "pairings",
    t.ResultReported: "results",
    t.PlayerDropped: "drops",
    t.PairingWithdrawn: "pairings withdrawn",
}
_RULINGS: dict[type, str] = {
    t.PenaltyGiven: "Gave a penalty",
    t.ResultCorrected: "Corrected a result",
    t.LogPlaced: "Settled a log",
    t.DecklistAssigned: "Settled a decklist",
    t.AliasGiven: "Changed an alias",
}


class Step(Struct):
    """One thing that the organiser did, which can be undone as a whole.

    number: Its place in the history, from 1.
    at: None if it was stored without a time.
    undoes: The number of the step that it took back, or 0.
    """

    number: int
    action: t.Action
    at: datetime | None
    files: tuple[str, ...]
    undoes: int
    before: Tournament
    after: Tournament
    events: list[StoredEvent]
    undone: bool = False

    @property
    def title(self) -> str:
        kinds = Counter(map(type, self.events))
        if self.action == "import":
            summary = ", ".join(f"{words}: {kinds[kind]:,}" for kind, words in _COUNTED.items() if kinds[kind])
            return f"Imported {', '.join(self.files)}" + (f" ({summary})" if summary else "")
        if self.action == "hand_in":
            return f"Handed in {taken_in(self.before, self.after) or 'files'}"
        if self.action == "undo":
            return f"Undid change {self.undoes}"
        return next((words for kind, words in _RULINGS.items() if kinds[kind]), "Changed the settings")

    @property
    def notes(self) -> list[ChangeNote]:
        return change_notes(self.before, self.after)


def steps(library: Library, tournament: Tournament) -> list[Step]:
    """The oldest first."""
    found: list[Step] = []
    state, last = Tournament(tournament.id), None
    for batch in events_of(library, tournament):
        first = batch[0] if batch and isinstance(batch[0], t.FilesImported) else None
        # A large hand-in is stored in several batches, which begin alike.
        if not (first and first == last and first.action == "hand_in"):
            before, state = state, state.copy()
            said = (first.action, first.at, first.files, first.undoes) if first else _unheaded(batch)
            found.append(Step(len(found) + 1, *said, before, state, []))
        last = first
        found[-1].events += batch
        for event in batch:
            apply(state, event)
    for step in reversed(found):
        if 0 < step.undoes < step.number and not step.undone:
            found[step.undoes - 1].undone = True
    return found


def _unheaded(batch: list[StoredEvent]) -> tuple[t.Action, datetime | None, tuple[str, ...], int]:
    """What the batch of an earlier release was, which headed only imports."""
    kinds = set(map(type, batch))
    handed_in = kinds & {t.LogHandedIn, t.DecklistHandedIn} and t.LogPlaced not in kinds
    at = next((event.at for event in batch if isinstance(event, t.ResultCorrected)), None)
    return "hand_in" if handed_in else "ruling", at, (), 0


class Change(NamedTuple):
    """A line of the history. One that was stored without a time has that of the line before it."""

    at: datetime
    what: str
    reason: str = ""


def history(library: Library, tournament: Tournament) -> Iterator[Change]:
    """Each import, hand-in, ruling and undoing, and each thing that it withdrew or replaced."""
    at = datetime.fromtimestamp(0, UTC)
    for step in steps(library, tournament):
        at = (step.at or at).replace(microsecond=0)
        yield from (Change(at, *line) for line in lines_of(step))


def lines_of(step: Step) -> Iterator[tuple[str, str]]:
    """What a step did, and why. A ruling needs no title, and what files only add is summed up in theirs."""
    found = step.notes
    if step.action != "ruling" or not found:
        yield step.title, ""
    for note in found:
        if note.title == RESULT_CHANGED:
            yield note.detail, note.reason or ("The file changed." if step.action == "import" else "")
        elif step.action == "ruling" or note.loses or note.title == ALIASES_GIVEN:
            yield f"{note.title}: {note.detail}", note.reason
