"""What an organiser decides of a season: its rules, who is who, and taking any of that back."""

from collections.abc import Iterable, Mapping
from itertools import count
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from eventstore.errors import InputError
from eventstore.season import PlayersJoined, ResultParted
from replay.files import InputFile, read_bytes
from replay.files.sheets.reading import simplified
from replay.home.library import Library
from replay.rules.validation import parse_toml
from replay.season.players import Entry, Roster
from replay.season.season_file import to_rules
from replay.season.streams import PREFIX, Ruling, Season, Step, load_season, save, seasons, steps
from replay.season.table import events_in
from replay.tournament import load_tournament, tournaments
from replay.tournament.names import slug
from replay.tournament.saving import heading
from replay.tournament.streams import the_one_called
from replay.tournament.undoing import reverted_fields

_ID_LENGTH_MAX = 60


def import_season(library: Library, file: Path | InputFile, season_id: str = "") -> Season:
    """Make a season from a TOML file, or update the one of that name. `season_id` names another to update."""
    if isinstance(file, Path):
        file = InputFile(str(file), read_bytes(file))
    try:
        return set_rules(library, parse_toml(file.text(), "It"), season_id)
    except InputError as error:
        raise InputError(f"{file.name} was refused. {str(error)[:1].upper()}{str(error)[1:].rstrip('.')}.") from error


def set_rules(library: Library, values: Mapping[str, Any], season_id: str = "") -> Season:
    """As `import_season`, from the values that a file would hold."""
    with library.store.transaction():
        stored = tournaments(library, hidden=True)
        known = seasons(library, hidden=True)
        # A season may name a tournament that a merge did not bring.
        absent = {event for each in known for event in (*each.rules.events, *each.rules.without)}
        rules = to_rules(values, lambda name: name if name in absent else the_one_called(stored, name, "tournament").id)
        namesake = next((each for each in known if simplified(each.name) == simplified(rules.name)), None)
        season = load_season(library, season_id) if season_id else namesake or _new(library, rules.name)
        return save(library, season, replace(season, rules=rules), heading("import"))


def _new(library: Library, name: str) -> Season:
    stem = slug(name)[:_ID_LENGTH_MAX] or "season"
    ids = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return Season(next(each for each in ids if not library.store.version(PREFIX + each)))


def set_removed(library: Library, season_id: str, removed: bool) -> Season:
    """Take a season out of view, or bring it back. Its tournaments stay."""
    with library.store.transaction():
        season = load_season(library, season_id)
        return save(library, season, replace(season, rules=replace(season.rules, removed=removed)), heading("ruling"))


def _roster(library: Library, season: Season) -> Roster:
    return Roster(season, events_in(season.rules, tournaments(library)))


def _joining(one: Entry, other: Entry) -> PlayersJoined:
    one, other = sorted((one, other), key=lambda entry: entry.key)
    return PlayersJoined((one.key, other.key), (one.name, other.name))


def _with(library: Library, season: Season, rulings: Iterable[Ruling]) -> Season:
    return save(library, season, replace(season, rulings=frozenset(rulings)), heading("ruling"))


def join_players(library: Library, season_id: str, player: str, other: str) -> Season:
    """Count two players as one, in later events too. Each is a key, an id or a name."""
    with library.store.transaction():
        season = load_season(library, season_id)
        first, second = map(_roster(library, season).find, (player, other))
        if first.key == second.key:
            raise InputError(f"Both are {first.name}, who is one player already.")
        if event := first.shared_event(second):
            raise InputError(f"{first.name} and {second.name} both played in {event.name}, so they are two people.")
        return _with(library, season, {*season.rulings, _joining(first.entries[0], second.entries[0])})


def part_player(library: Library, season_id: str, player: str, tournament: str = "") -> Season:
    """Give a player's result in one tournament to a namesake. With no tournament, part all who were joined as them."""
    with library.store.transaction():
        season = load_season(library, season_id)
        person = _roster(library, season).find(player)
        joins = {
            each for each in season.rulings if isinstance(each, PlayersJoined) and {*each.players} & {*person.keys}
        }
        if not tournament:
            if not joins:
                raise InputError(f"{person.name} was joined to nobody. Name the event that a namesake played in.")
            return _with(library, season, season.rulings - joins)
        event = load_tournament(library, tournament)
        if not (entry := next((each for each in reversed(person.entries) if each.event.id == event.id), None)):
            raise InputError(f"{person.name} has no result of {event.name} in this season.")
        if not (others := [each for each in person.entries if each is not entry]):
            raise InputError(f"{event.name} is the only event of {person.name}, so there is nothing to part it from.")
        if any(each.key == entry.key for each in others):
            return _with(library, season, {*season.rulings, ResultParted(entry.key, event.id, entry.name)})
        # It was joined by hand. Those whom it linked stay one player.
        rest = {_joining(others[0], each) for each in others if each.key != others[0].key}
        return _with(library, season, season.rulings - joins | rest)


def undo_season_change(library: Library, season_id: str, number: int | None = None) -> Step:
    """Take back a change, by default the last, and return the step that did it. What later ones set stays."""
    with library.store.transaction():
        season = load_season(library, season_id)
        history = steps(library, season.id)
        number = len(history) if number is None else number
        if not 1 <= number <= len(history):
            raise InputError(f"There is no change {number}: the history of {season.name} has {len(history)}.")
        if (step := history[number - 1]).undone:
            raise InputError(f"Change {number} is undone already.")
        before, after = step.before, step.after
        # Undoing the first change takes the season out of view. It keeps its rules, to be brought back with.
        old = before.rules if number > 1 else replace(after.rules, removed=True)
        rulings = season.rulings - (after.rulings - before.rulings) | (before.rulings - after.rulings)
        wanted = Season(season.id, reverted_fields(old, after.rules, season.rules), rulings)
        if wanted == season:
            raise InputError(f"There is nothing left to undo of change {number}: later ones have replaced it all.")
        save(library, season, wanted, heading("undo", undoes=number))
        return steps(library, season.id)[-1]
