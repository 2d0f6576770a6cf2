"""The fewest events that turn one state of a tournament into another."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import TypeVar

from msgspec.structs import replace

from eventstore import tournament as t
from eventstore.tournament import TournamentEvent
from replay.tournament.model import UNREPORTED, Pairing, Tournament

V = TypeVar("V")


def events_between(stored: Tournament, wanted: Tournament) -> list[TournamentEvent]:
    return [
        *([] if wanted.about == stored.about else [wanted.about]),
        *_roster(stored, wanted),
        *_pairings(stored, wanted),
        *_penalties(stored, wanted),
        *_handed_in(stored, wanted),
        *([] if wanted.settings == stored.settings else [wanted.settings]),
    ]


def changed(stored: Mapping[str, V], wanted: Mapping[str, V]) -> Iterator[tuple[str, V | None]]:
    """Each key whose value differs, with the wanted value, which is None if the key is to go."""
    return ((key, wanted.get(key)) for key in {**stored, **wanted} if stored.get(key) != wanted.get(key))


def _roster(stored: Tournament, wanted: Tournament) -> Iterator[TournamentEvent]:
    yield from (entry or t.PlayerUnregistered(player) for player, entry in changed(stored.players, wanted.players))
    if [player for player in stored.players | wanted.players if player in wanted.players] != list(wanted.players):
        yield t.RosterOrdered(tuple(wanted.players))
    yield from (t.PlayerDropped(*change) for change in sorted(changed(stored.drops, wanted.drops)))
    yield from (t.PlacePublished(*change) for change in sorted(changed(stored.places, wanted.places)))
    yield from (deck or t.DeckRegistered(player) for player, deck in changed(stored.decks, wanted.decks))


def _pairings(stored: Tournament, wanted: Tournament) -> Iterator[TournamentEvent]:
    for key, gone in stored.pairings.items():
        if key not in wanted.pairings:
            yield t.PairingWithdrawn(gone.round, gone.players)
    for new in wanted.tables():
        old = stored.pairings.get(new.key)
        # Stages were not always stored, and learning one is no change to tell the organiser of.
        if old is None or _paired(old) != _paired(new if old.stage else replace(new, stage=0)):
            yield _paired(new)
        reported, correction = (old.reported, old.correction) if old else (UNREPORTED, None)
        if new.reported != reported or (correction and not new.correction):
            yield t.ResultReported(new.round, new.players, new.reported)
            correction = None
        if new.correction and new.correction != correction:
            yield new.correction


def _paired(pairing: Pairing) -> t.TablePaired:
    return t.TablePaired(pairing.round, pairing.players, pairing.table, pairing.cut, pairing.phase, pairing.stage)


def _penalties(stored: Tournament, wanted: Tournament) -> Iterator[TournamentEvent]:
    for number, penalty in changed(stored.penalties, wanted.penalties):
        yield penalty or replace(stored.penalties[number], withdrawn=True)


def _handed_in(stored: Tournament, wanted: Tournament) -> Iterator[TournamentEvent]:
    yield from (t.DecklistHandedIn(file, ()) for file in stored.decklists if file not in wanted.decklists)
    # A player's last list counts, so from the first that is out of order, each is handed in again.
    unmatched, in_order = iter(stored.decklists.values()), True
    for decklist in wanted.decklists.values():
        if not (in_order := in_order and decklist in unmatched):
            yield decklist
    for file, player in changed(stored.decklist_owners, wanted.decklist_owners):
        yield t.DecklistAssigned(file, player or "", by_name=player is None)
    aliases = [t.AliasGiven(alias, player or "") for alias, player in changed(stored.aliases, wanted.aliases)]
    yield from sorted(aliases, key=lambda event: bool(event.player))  # Taking one back takes its other spellings too.
    had, has = Counter(stored.logs), Counter(wanted.logs)
    yield from (replace(log, withdrawn=True) for log in (had - has).elements())
    yield from (has - had).elements()
    yield from (new or t.LogPlaced(match, by_names=True) for match, new in changed(stored.placed, wanted.placed))
