"""Taking back a step of a tournament's history. It is one more step, so the history stays whole."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from eventstore.errors import InputError
from eventstore.tournament import DecklistHandedIn
from replay.home.library import Library
from replay.tournament.change_history import Step, steps
from replay.tournament.changes import carried_penalties, counterparts
from replay.tournament.forfeits import with_forfeits
from replay.tournament.model import Key, Pairing, Tournament
from replay.tournament.respelling import renamed, respellings
from replay.tournament.saving import heading, save
from replay.tournament.sheet_rounds import with_stages_numbered, with_stages_unnumbered
from replay.tournament.streams import load_tournament

K = TypeVar("K")
V = TypeVar("V")
S = TypeVar("S", bound=Struct)

_BY_KEY = ("players", "drops", "places", "decks", "decklist_owners", "aliases", "placed")


def undo_change(library: Library, tournament_id: str, number: int | None = None) -> Step:
    """Take back the change with this number in the history, by default the last, and return the step that did it.

    Whatever a later change has set since stays as it is.
    """
    with library.store.transaction():
        tournament = load_tournament(library, tournament_id)
        history = steps(library, tournament)
        number = len(history) if number is None else number
        if not 1 <= number <= len(history):
            raise InputError(f"There is no change {number}: the history of {tournament.name} has {len(history)}.")
        if history[number - 1].undone:
            raise InputError(f"Change {number} is undone already.")
        if not save(library, tournament, without_step(history, number), heading("undo", undoes=number)):
            raise InputError(f"There is nothing left to undo of change {number}: later ones have replaced it all.")
        return steps(library, tournament)[-1]


def without_step(history: Sequence[Step], number: int) -> Tournament:
    """The tournament as undoing a step would leave it. What is still as the step left it goes back to what it was."""
    step = history[number - 1]
    before, after = (_in_later_terms(state, history[number:]) for state in (step.before, step.after))
    before, after, now = map(with_stages_unnumbered, (before, after, history[-1].after))
    wanted = now.copy()
    for name in _BY_KEY:
        setattr(wanted, name, _reverted(getattr(before, name), getattr(after, name), getattr(now, name)))
    wanted.decklists = _reverted_decklists(before, after, now)
    wanted.pairings = _reverted_pairings(before, after, now)
    if still_playing := {player for _, players in wanted.pairings for player in players} - wanted.players.keys():
        roster = now.players | {player: entry for player, entry in before.players.items() if player not in now.players}
        kept = (player for player in roster if player in wanted.players or player in still_playing)
        wanted.players = {player: wanted.players.get(player, roster[player]) for player in kept}
    added, withdrawn = Counter(after.logs) - Counter(before.logs), Counter(before.logs) - Counter(after.logs)
    wanted.logs = list(((Counter(now.logs) - added) | withdrawn).elements())
    if number > 1:
        wanted.about = reverted_fields(before.about, after.about, now.about)
        wanted.settings = reverted_fields(before.settings, after.settings, now.settings)
    elif not wanted.players:  # The import that made the event is undone. It keeps its name, to be found by.
        wanted.settings = replace(now.settings, removed=True)
    wanted = with_stages_numbered(wanted)
    given, taken_back = after.penalties.keys() - before.penalties, before.penalties.keys() - after.penalties
    standing = {key: each for key, each in carried_penalties(history[-1].after, wanted).items() if key not in given}
    restored = {key: each for key, each in carried_penalties(step.before, wanted).items() if key in taken_back}
    wanted.penalties = restored | standing
    return with_forfeits(wanted)


def _in_later_terms(state: Tournament, later: Sequence[Step]) -> Tournament:
    """A copy with the spellings that later steps gave its players, and the stages that they gave its cut."""
    for step in (each for each in later if each.before.pairings != each.after.pairings):
        ids = respellings(step.before, step.after.players, step.after.pairings.values())
        state = renamed(state, ids)
        state.players |= {new: step.after.players[new] for new in ids.values() if new in state.players}
        for key, new in counterparts(renamed(step.before, ids), step.after).items():
            if new.stage and key in state.pairings and not state.pairings[key].stage:
                state.pairings[key] = replace(state.pairings[key], stage=new.stage)
    return state


def _reverted(before: Mapping[K, V], after: Mapping[K, V], now: Mapping[K, V]) -> dict[K, V]:
    """If nothing has changed since, the order is put back too."""
    if list(now.items()) == list(after.items()):
        return dict(before)
    values = {key: (before if now.get(key) == after.get(key) else now).get(key) for key in {**now, **before}}
    return {key: value for key, value in values.items() if value is not None}


def _reverted_decklists(before: Tournament, after: Tournament, now: Tournament) -> dict[str, DecklistHandedIn]:
    """Of a player's lists the last counts, so each that the step replaced or moved goes back to where it was."""
    lists = _reverted(before.decklists, after.decklists, now.decklists)
    untouched = [
        file for file in before.decklists if file in lists and now.decklists.get(file) == after.decklists.get(file)
    ]
    return {file: lists[file] for file in (*untouched, *lists)}


def reverted_fields(before: S, after: S, now: S) -> S:
    """`now`, with each field that is still as a change left it put back to what it was before."""
    untouched = (name for name, value in asdict(now).items() if value == getattr(after, name))
    return replace(now, **{name: getattr(before, name) for name in untouched})


def _reverted_pairings(before: Tournament, after: Tournament, now: Tournament) -> dict[Key, Pairing]:
    """A table and its correction are taken back apart, since they come from different changes."""
    states = [tournament.pairings for tournament in (before, after, now)]
    tables = _reverted(*({key: replace(each, correction=None) for key, each in state.items()} for state in states))
    corrections = _reverted(
        *({key: each.correction for key, each in state.items() if each.correction} for state in states)
    )
    seated = {(number, player) for number, players in tables.keys() & now.pairings.keys() for player in players}
    return {
        key: replace(table, correction=corrections.get(key))
        for key, table in tables.items()
        if key in now.pairings or seated.isdisjoint((table.round, player) for player in table.players)
    }
