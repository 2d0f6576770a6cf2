"""Detects that two spellings of a name are one player. A typed sheet has no ids to tell by."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from difflib import SequenceMatcher
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from eventstore.tournament import PlayerRegistered, Result
from replay.files.sheets.reading import simplified
from replay.tournament.model import Pairing, Tournament
from replay.tournament.names import slug, words

# How much of two names must agree: less where they also sat in the same seats.
_ALIKE_IN_A_SEAT, _ALIKE = 0.6, 0.75
_NEWCOMERS_MAX = 50


def respellings(
    stored: Tournament, players: Mapping[str, PlayerRegistered], pairings: Iterable[Pairing]
) -> dict[str, str]:
    """Each stored player who is among these players under another id, with that id."""
    gone = stored.players.keys() - players.keys()
    if not gone:
        return {}
    # Who now sits against each opponent, and at each table.
    against, at_table = defaultdict(list), defaultdict(list)
    for pairing in pairings:
        for player in players.keys() & pairing.players:
            against[pairing.slot, pairing.opponent_of(player)].append(player)
            at_table[pairing.slot, pairing.table].append(player)
    slots, seats = {slot for slot, _ in against}, _seats(stored)
    namesakes = Counter(simplified(entry.name) for entry in players.values())
    by_name = {simplified(entry.name): player for player, entry in players.items() if player not in stored.players}
    found: dict[str, str] = {}
    # A second pass knows the opponents who were respelt too.
    for old in sorted(gone) * 2:
        entry, shared = stored.players[old], [pairing for pairing in seats[old] if pairing.slot in slots]
        name = simplified(entry.name)
        if old == slug(entry.name) and namesakes[name] == 1 and name in by_name:
            found[old] = by_name[name]
            continue
        opponents = ((each.slot, each.opponent_of(old)) for each in shared)
        met = Counter(
            new for slot, other in opponents for new in against.get((slot, found.get(other or "", other)), ())
        )
        sat = Counter(new for each in shared if each.table for new in at_table.get((each.slot, each.table), ()))
        for new, count in (met | sat).most_common():
            played_at_once = {each.round for each in seats[old]} & {each.round for each in seats.get(new, ())}
            if played_at_once or players[new].division != entry.division:
                continue
            every_opponent = met[new] == len(seats[old]) > 1
            if every_opponent or (2 * count > len(shared) and _is_alike(stored, entry.name, players[new].name)):
                found[old] = new
                break
    claims = Counter(found.values())
    return {old: new for old, new in found.items() if claims[new] == 1}


def _seats(tournament: Tournament) -> dict[str, list[Pairing]]:
    seats: dict[str, list[Pairing]] = {player: [] for player in tournament.players}
    for pairing in tournament.pairings.values():
        for player in pairing.players:
            seats[player].append(pairing)
    return seats


def _is_alike(stored: Tournament, old: str, new: str) -> bool:
    if stored.about.format in ("tom", "limitless"):  # whose ids are not names, so that only a mended id is in question
        return simplified(old) == simplified(new)
    return _likeness(old, new) >= _ALIKE_IN_A_SEAT


def _likeness(one: str, other: str) -> float:
    """From 0 to 1. `Ash` is as good as `Ash Ketchum`, and so is `Ketchum, Ash`. `Guest 1` is not `Guest 2`."""
    if all(numbers := [re.findall(r"\d+", name) for name in (one, other)]) and numbers[0] != numbers[1]:
        return 0
    fewer, more = sorted((set(words(one)), set(words(other))), key=len)
    return 1 if fewer and fewer <= more else SequenceMatcher(None, simplified(one), simplified(other)).ratio()


def with_ids(pairing: Pairing, ids: Mapping[str, str]) -> Pairing:
    """A pairing in which some players have other ids."""
    if ids.keys().isdisjoint(pairing.players):
        return pairing

    def result(old: Result) -> Result:
        return replace(old, winner=ids.get(old.winner, old.winner))

    players, ruling = tuple(ids.get(player, player) for player in pairing.players), pairing.correction
    correction = ruling and replace(ruling, players=players, result=result(ruling.result))
    return replace(pairing, players=players, reported=result(pairing.reported), correction=correction)


def renamed(tournament: Tournament, ids: Mapping[str, str]) -> Tournament:
    """A copy in which some players have other ids, and keep all that was theirs."""

    def new(player: str) -> str:
        return ids.get(player, player)

    copy = tournament.copy()
    if ids:
        kept = ((new(old), entry) for old, entry in copy.players.items() if ids.get(old) not in copy.players)
        copy.players = {player: replace(entry, player=player) for player, entry in kept}
        copy.pairings = {each.key: each for each in (with_ids(pairing, ids) for pairing in copy.pairings.values())}
        copy.drops = {new(player): at for player, at in copy.drops.items()}
        copy.places = {new(player): place for player, place in copy.places.items()}
        copy.decks = {new(player): replace(deck, player=new(player)) for player, deck in copy.decks.items()}
        copy.aliases = {alias: new(player) for alias, player in copy.aliases.items()}
        copy.decklist_owners = {file: new(player) for file, player in copy.decklist_owners.items()}
        copy.placed = {match: replace(at, players=tuple(map(new, at.players))) for match, at in copy.placed.items()}
        copy.penalties = {key: replace(each, player=new(each.player)) for key, each in copy.penalties.items()}
    return copy


class Newcomer(NamedTuple):
    """A player whom a sheet first names after its first round. `like` is a missing player of a like name, if any."""

    player: str
    pairing: Pairing
    like: str | None

    def message(self, tournament: Tournament) -> str:
        start = f"“{tournament.name_of(self.player)}” first plays in round {self.pairing.round}"
        missing = f", from which “{tournament.name_of(self.like)}” is missing" if self.like else ""
        return (
            f"{start}{missing}. If that is a slip, mend the name and import the sheet again. "
            "If they came late, give them a Missed row in round 1."
        )


def newcomers(tournament: Tournament) -> Iterator[Newcomer]:
    """The players of a typed sheet who may be slips of the keyboard."""
    if tournament.about.format != "sheet":
        return
    seats = _seats(tournament)
    rounds = {player: {pairing.round for pairing in pairings} for player, pairings in seats.items() if pairings}
    opening: dict[str, int] = {}
    for player, played in rounds.items():
        division = tournament.players[player].division
        opening[division] = min(opening.get(division, min(played)), *played)
    # The top seeds of a bracket with no Swiss rounds before it also come in late.
    has_swiss = any(not pairing.cut for pairing in tournament.pairings.values())
    late = (player for player, played in rounds.items() if min(played) > opening[tournament.players[player].division])
    for player in islice(late, _NEWCOMERS_MAX):
        first, name = min(seats[player], key=lambda pairing: pairing.round), tournament.name_of(player)
        missing = (each for each, played in rounds.items() if min(played) < first.round and not played & rounds[player])
        likeness, like = max(((_likeness(name, tournament.name_of(each)), each) for each in missing), default=(0, ""))
        if likeness >= _ALIKE or has_swiss:
            yield Newcomer(player, first, like if likeness >= _ALIKE else None)
