"""What differs between two states of a tournament, in words: to ask before a change, to report it, and for History."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from replay.tournament.changes import counterparts, same_outcome
from replay.tournament.decklists import decks_of
from replay.tournament.difference import changed
from replay.tournament.forfeits import describe_penalty
from replay.tournament.model import UNREPORTED, Pairing, Tournament, key_of
from replay.tournament.respelling import renamed, respellings
from replay.words import first_few, plural

RESULT_CHANGED, ALIASES_GIVEN = "Results changed", "Aliases given"


class ChangeNote(NamedTuple):
    """One thing that changes.

    title: What kind of thing, such as `Results withdrawn`.
    loses: Something that was stored is withdrawn or replaced.
    reason: Why a result changed, or a penalty was given.
    """

    title: str
    detail: str
    loses: bool = False
    reason: str = ""


def change_notes(before: Tournament, after: Tournament, verb: str = "became") -> list[ChangeNote]:
    """Those that lose something come first. `verb` joins an old value to a new one."""
    ids = respellings(before, after.players, after.pairings.values())
    spellings = {ids.get(player, player): entry.name for player, entry in before.players.items()}
    spellings |= {new: before.name_of(old) for old, new in ids.items()}
    before = renamed(before, ids)
    found = [
        *_description(before, after, verb),
        *_roster(before, after, spellings, verb),
        *_tables(before, after, verb),
        *_penalties(before, after),
        *_lists(before, after, verb),
        *_logs(before, after),
    ]
    if not found and (before.pairings != after.pairings or list(before.players) != list(after.players)):
        found.append(ChangeNote("Details changed", "tables' numbers, seats or phases, or the roster's order"))
    return sorted(found, key=lambda note: not note.loses)


def by_title(found: Iterable[ChangeNote], most: int) -> dict[str, list[str]]:
    """The details under each title: the first `most` of them, and then how many more there are."""
    groups = defaultdict(list)
    for note in found:
        groups[note.title].append(note.detail)
    return {
        title: [*details[:most], f"and {len(details) - most:,} more"] if len(details) > most + 1 else details
        for title, details in groups.items()
    }


def taken_in(before: Tournament, after: Tournament) -> str:
    """What is new of the things that are handed in, such as `3 logs and 1 alias`. It is empty if nothing is."""
    lists = {file for file, new in changed(before.decklists, after.decklists) if new}
    in_use = {deck.file for deck in decks_of(after)[0].values()} - {deck.file for deck in decks_of(before)[0].values()}
    counts = (
        (len(after.logs) - len(before.logs), "log or scoresheet game", "logs or scoresheet games"),
        (len(lists | in_use - {""}), "decklist", ""),
        (sum(bool(player) for _, player in changed(before.aliases, after.aliases)), "alias", "aliases"),
    )
    parts = [plural(*each) for each in counts if each[0] > 0]
    return first_few(parts) if parts else ""


def _description(before: Tournament, after: Tournament, verb: str) -> Iterator[ChangeNote]:
    def values(event: Tournament) -> dict[str, str]:
        settings = event.settings
        return {
            "Name": event.name,
            "Date": event.day,
            "Id in its files": event.about.source_id,
            "Format": event.format,
            "Banned cards": first_few(
                [card.set if card.name == "*" else card.name for card in event.about.banned] or [""]
            ),
            "Special rules": ", ".join(event.about.special_rules),
            "Organiser": event.organiser,
            "Tiebreakers": event.tiebreakers.name,
            "Best of": str(settings.best_of or ""),
            "Played": {None: "", True: "on paper", False: "online"}[settings.paper],
        }

    if before.settings.removed != after.settings.removed:
        yield ChangeNote("Event", "It is removed from view." if after.settings.removed else "It is back in view.")
    if not (before.players or before.about.source_id):
        return
    if before.format == after.format and before.settings.format_file != after.settings.format_file:
        yield ChangeNote("Format", f"{after.format} has other rules")
    old = values(before)
    for what, new in changed(old, values(after)):
        yield ChangeNote(what, f"“{old[what]}” {verb} “{new}”" if old[what] and new else new or "no longer set")


def _roster(before: Tournament, after: Tournament, spellings: dict[str, str], verb: str) -> Iterator[ChangeNote]:
    both = [player for player in after.players if player in before.players]
    for player in both:
        old, new = before.players[player], after.players[player]
        if spellings[player] != new.name and not (before.about.format == "limitless" and old.name == player):
            yield ChangeNote("Names respelt", f"“{spellings[player]}” {verb} “{new.name}”", loses=True)
        if old.division != new.division:
            yield ChangeNote("Divisions changed", f"{new.name}: {old.division} {verb} {new.division}")
    groups = {
        "Players removed": before.players.keys() - after.players.keys(),
        "Players added": after.players.keys() - before.players.keys(),
        "Drops": after.drops.keys() - before.drops.keys(),
        "Drops taken back": (before.drops.keys() - after.drops.keys()) & set(both),
        "Places taken away": {each for each in both if before.players[each].ranked > after.players[each].ranked},
    }
    for title, players in groups.items():
        if players:
            names = sorted((after if player in after.players else before).name_of(player) for player in players)
            yield ChangeNote(title, first_few(names), loses=title == "Players removed")
    if places := len(list(changed(before.places, after.places))):
        yield ChangeNote(
            "The file's own standings", f"{plural(places, 'place')} {'changed' if before.places else 'added'}"
        )


def _tables(before: Tournament, after: Tournament, verb: str) -> Iterator[ChangeNote]:
    became = counterparts(before, after)
    reported: list[Pairing] = []
    unpaired: list[Pairing] = []
    moves: dict[int, int] = {}
    for old in before.tables():
        new = became.get(old.key)
        if new == old:
            continue
        if new and new.round != old.round:
            moves[old.round] = new.round
        was, ruling = before.describe(old.result), new.correction if new else None
        if old.correction and not ruling and not (new and same_outcome(old.result, new.result)):
            yield ChangeNote("Corrections dropped", f"{old.where}: “{was}” ({old.correction.reason})", loses=True)
        if new is None and old.result == UNREPORTED:
            unpaired.append(old)
        elif new is None:
            yield ChangeNote("Results withdrawn", f"{old.where}: {before.versus(old)}, “{was}”", loses=True)
        elif old.result == UNREPORTED != new.result and not ruling:
            reported.append(new)
        elif not same_outcome(old.result, new.result) or (
            old.result != new.result and was != after.describe(new.result)
        ):
            where = new.where if new.players[1:] else f"{new.where}, {after.versus(new)}"  # A bye has no table.
            detail = f"{where}: “{was}” {verb} “{after.describe(new.result)}”"
            yield ChangeNote(
                RESULT_CHANGED, detail, not same_outcome(old.result, new.result), ruling.reason if ruling else ""
            )
    kept = {pairing.key for pairing in became.values()}
    added = [pairing for pairing in after.pairings.values() if pairing.key not in kept]
    reported += [pairing for pairing in added if pairing.result != UNREPORTED]
    yield from (ChangeNote("Rounds renumbered", f"Round {old} {verb} round {new}") for old, new in moves.items())
    for title, pairings in (("Pairings withdrawn", unpaired), ("Pairings added", added), ("Results added", reported)):
        if rounds := sorted({pairing.round for pairing in pairings}):
            span = f"rounds {first_few(map(str, rounds))}" if rounds[1:] else f"round {rounds[0]}"
            yield ChangeNote(title, f"{len(pairings):,} in {span}")


def _penalties(before: Tournament, after: Tournament) -> Iterator[ChangeNote]:
    for number, new in changed(before.penalties, after.penalties):
        if new is None:
            yield ChangeNote("Penalties taken back", describe_penalty(before, before.penalties[number]), loses=True)
        elif number not in before.penalties:
            yield ChangeNote("Penalties", describe_penalty(after, new), new.kind == "disqualification", new.reason)


def _lists(before: Tournament, after: Tournament, verb: str) -> Iterator[ChangeNote]:
    def sources(event: Tournament) -> object:
        return event.decks, list(event.decklists.values()), event.decklist_owners, event.aliases, event.players

    if sources(before) == sources(after):
        return
    (had, _), (has, _) = decks_of(before), decks_of(after)
    for player, new in changed(had, has):
        old, name = had.get(player), (after if player in after.players else before).name_of(player)
        source = new.file or "the list in the event's file" if new else ""
        if old and old.cards and not (new and new.cards):
            yield ChangeNote("Lists taken away", f"{name}: {old.file or old.name}", loses=True)
        elif old and new and old.cards and Counter(old.cards) != Counter(new.cards):
            same_place = old.file == new.file
            detail = f"other cards in {source}" if same_place else f"{old.file or old.name} {verb} {source}"
            yield ChangeNote("Lists replaced", f"{name}: {detail}", loses=True)
        elif old and new and old.name != new.name:
            yield ChangeNote("Decks renamed", f"{name}: “{old.name}” {verb} “{new.name}”")
    if given := sorted(
        after.name_of(each) for each, deck in has.items() if each not in had or (deck.cards and not had[each].cards)
    ):
        yield ChangeNote("Decks given to", first_few(given))
    for title, one, other in (("Decklists handed in", after, before), ("Decklists withdrawn", before, after)):
        if files := [file for file in one.decklists if file not in other.decklists]:
            yield ChangeNote(title, first_few(files))
    for file, owner in changed(before.decklist_owners, after.decklist_owners):
        whose = "goes by its name" if owner is None else f"is {after.name_of(owner)}'s" if owner else "is set aside"
        yield ChangeNote("Decklists settled", f"{file} {whose}")
    for alias, owner in changed(before.aliases, after.aliases):
        if earlier := before.aliases.get(alias):
            now = f"is {after.name_of(owner)}, not" if owner else "is no longer"
            yield ChangeNote("Aliases changed", f"{alias} {now} {before.name_of(earlier)}", loses=True)
        elif owner:
            yield ChangeNote(ALIASES_GIVEN, f"{alias} is {after.name_of(owner)}")


def _logs(before: Tournament, after: Tournament) -> Iterator[ChangeNote]:
    had, has = Counter(before.logs), Counter(after.logs)
    for title, logs in (("Logs handed in", has - had), ("Logs withdrawn", had - has)):
        if logs:
            yield ChangeNote(
                title, first_few(dict.fromkeys(log.file or "a purged log" for log in logs)), title == "Logs withdrawn"
            )
    files = {log.match: log.file for log in (*before.logs, *after.logs)}
    for match, placed in changed(before.placed, after.placed):
        table = placed and after.pairings.get(key_of(placed.round, placed.players))
        where = (
            f"is at {table.where.replace('Round', 'round')}"
            if table
            else "is set aside"
            if placed
            else "goes by its players' names"
        )
        yield ChangeNote("Logs settled", f"{files.get(match) or 'A purged log'} {where}")
