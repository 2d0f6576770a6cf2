"""One printing from two sources: the facts that ship with prizelog, and a synced record, which has the texts."""

from collections.abc import Mapping

from msgspec.structs import replace

from replay.cards.names import name_key
from replay.cards.printing import Move, Printing
from replay.cards.shipped.wording import wordings


def fingerprinted(printing: Printing, known: Mapping[str, str] | None = None) -> Printing:
    """The printing with each `wording` that it lacks, which is worked out from its texts unless it is `known`."""
    found = wordings(printing) if known is None else known

    if not found:
        return printing

    def worded(moves: tuple[Move, ...]) -> tuple[Move, ...]:
        return tuple(replace(move, wording=move.wording or found.get(move.identity, "")) for move in moves)

    return replace(
        printing,
        wording=printing.wording or found.get("", ""),
        attacks=worded(printing.attacks),
        abilities=worded(printing.abilities),
    )


def merged(shipped: Printing, added: Printing) -> Printing:
    """The added record gives the texts and the plain numbers. Ours fill its gaps, and win where records often slip.

    A wording stays ours, so that an old printing plays as its card's latest text has it.
    """
    card = replace(
        added,
        names=shipped.names | added.names,
        kind=shipped.kind or added.kind,
        evolves_from=shipped.evolves_from if shipped.kind else added.evolves_from,
        weaknesses=added.weaknesses if shipped.weaknesses is None else shipped.weaknesses,
        resistances=added.resistances if shipped.resistances is None else shipped.resistances,
        tags=shipped.tags,
        mark=shipped.mark or added.mark,
        ace_spec=shipped.ace_spec or added.ace_spec,
        hp=added.hp or shipped.hp,
        types=added.types or shipped.types,
        prizes=shipped.prizes if added.prizes is None else added.prizes,
        retreat=shipped.retreat if added.retreat is None else added.retreat,
        attacks=_merged_moves(shipped.attacks, added.attacks),
        abilities=_merged_moves(shipped.abilities, added.abilities),
        wording=shipped.wording,
    )
    parts: tuple[Printing | Move, ...] = (card, *card.attacks, *card.abilities)
    return fingerprinted(card) if any(part.text and not part.wording for part in parts) else card


def _merged_moves(shipped: tuple[Move, ...], added: tuple[Move, ...]) -> tuple[Move, ...]:
    moves = {name_key(move.identity): move for move in shipped}
    for move in added:
        if ours := moves.get(key := name_key(move.identity)):
            move = replace(move, names=ours.names | move.names, wording=ours.wording)
        moves[key] = move
    return tuple(moves.values())
