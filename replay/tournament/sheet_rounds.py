"""Fitting a sheet's rounds among those that are stored. A sheet may hold some rounds only, or one division.

A named stage, such as the Final, has no number of its own: it follows every numbered round, whichever sheet has that.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from replay.tournament.formats import EventFile
from replay.tournament.model import Pairing, Tournament, key_of

_FINAL = 2


def with_sheet(stored: Tournament, sheet: EventFile) -> list[Pairing]:
    """The sheet's pairings, and the stored ones that it does not speak for."""
    divisions: dict[int, set[str]] = defaultdict(set)
    tables: dict[int, list[Pairing]] = defaultdict(list)
    for pairing in sheet.pairings:
        divisions[pairing.slot].update(sheet.players[player].division for player in pairing.players)
        tables[pairing.slot].append(pairing)

    def is_replaced(pairing: Pairing) -> bool:
        if pairing.stage == _FINAL and len(theirs := tables.get(pairing.slot, [])) == 1:
            # The Final and the match for third place share a round, and each may come on its own.
            return not set(pairing.players).isdisjoint(theirs[0].players)
        known = any(player in sheet.players for player in pairing.players)
        return pairing.slot in tables and (
            known or stored.players[pairing.players[0]].division in divisions[pairing.slot]
        )

    return _numbered([*(each for each in _with_stages(stored, sheet) if not is_replaced(each)), *sheet.pairings])


def _with_stages(stored: Tournament, sheet: EventFile) -> Iterator[Pairing]:
    """The stored pairings. Those of the cut get a stage if the sheet's rounds must be fitted before or among them."""
    numbered = [pairing for pairing in sheet.pairings if not pairing.stage]
    keys, cut_rounds = {each.key for each in numbered}, {each.round for each in numbered if each.cut}
    swiss_until = max((each.round for each in numbered if not each.cut), default=0)
    named = {pairing.stage for pairing in sheet.pairings} - {0}
    cuts = defaultdict(list)
    for pairing in stored.pairings.values():
        if not pairing.cut or pairing.round in cut_rounds or (pairing.key in keys and not pairing.stage):
            yield replace(pairing, stage=0)
        else:
            cuts[stored.players[pairing.players[0]].division].append(pairing)
    for cut in cuts.values():
        must_fit = named or (stored.about.format == "sheet" and swiss_until >= min(each.round for each in cut))
        sizes = {number: _stage_of(number, cut, named) for number in {each.round for each in cut}}
        yield from (replace(each, stage=each.stage or sizes[each.round]) if must_fit else each for each in cut)


def _stage_of(round_: int, cut: Sequence[Pairing], named: set[int]) -> int:
    """The stage that a numbered round of a cut is, by the players who are left in it."""
    left = {player for pairing in cut if pairing.round >= round_ for player in pairing.players}
    if len(left) == 2 * _FINAL and left == {
        player for each in cut if each.round == round_ - 1 for player in each.players
    }:
        return _FINAL  # with the match for third place
    whole = max(1 << (len(left) - 1).bit_length(), _FINAL)
    return min((stage for stage in named if len(left) <= stage <= whole), default=whole)


def _numbered(pairings: list[Pairing]) -> list[Pairing]:
    last = max((pairing.round for pairing in pairings if not pairing.stage), default=0)
    stages = sorted({pairing.stage for pairing in pairings} - {0}, reverse=True)
    return [replace(each, round=last + 1 + stages.index(each.stage)) if each.stage else each for each in pairings]


def with_stages_unnumbered(tournament: Tournament) -> Tournament:
    """A copy in which each named stage has its slot for a round, so that it is the same whatever rounds precede it."""
    return _with_rounds(tournament, [replace(each, round=each.slot) for each in tournament.pairings.values()])


def with_stages_numbered(tournament: Tournament) -> Tournament:
    """A copy in which the named stages follow the numbered rounds."""
    return _with_rounds(tournament, _numbered(list(tournament.pairings.values())))


def _with_rounds(tournament: Tournament, pairings: Sequence[Pairing]) -> Tournament:
    """`pairings` are the tournament's, in order, with other rounds. Corrections and placed logs move along."""
    copy, rounds = tournament.copy(), dict(zip(tournament.pairings, (each.round for each in pairings), strict=True))
    copy.pairings = {
        each.key: replace(each, correction=each.correction and replace(each.correction, round=each.round))
        for each in pairings
    }
    for match, at in tournament.placed.items():
        copy.placed[match] = replace(at, round=rounds.get(key_of(at.round, at.players), at.round))
    return copy
