"""One printing from two sources: the facts that ship with prizelog, and a synced record, which has the texts."""

from collections.abc import Mapping

from msgspec.structs import replace

from replay.cards.printing import Move, Printing
from replay.cards.shipped.wording import wordings


def fingerprinted(printing: Printing, known: Mapping[str, str] | None = None) -> Printing:
    """The printing with the `wording` of each text, which is worked out from the texts unless it is `known`."""
    found = wordings(printing) if known is None else known

    def worded(moves: tuple[Move, ...]) -> tuple[Move, ...]:
        return tuple(replace(move, wording=found.get(move.identity, "")) for move in moves)

    return replace(
        printing, wording=found.get("", ""), attacks=worded(printing.attacks), abilities=worded(printing.abilities)
    )
