"""What a catalogue's printings do, as their scripts tell it."""

from replay.cards.printing import Move, Printing
from replay.scripts.language.script import Script
from replay.scripts.sets import scripts


def script_of(part: Printing | Move) -> Script | None:
    """The script of a Trainer or an Energy card, or of an attack or an Ability, whether shipped or synced.

    None means that it is unscripted if it has a `wording`. If it has none, it has no text and needs no script.
    """
    return scripts().get(part.wording)
