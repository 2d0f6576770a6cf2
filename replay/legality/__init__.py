"""Formats, and whether a decklist is legal in one. Start at `check_list`, or at `refused_cards` for the cards alone.

format, loading, formats/    what a format says, reading it from TOML, and the formats that ship
identifying                  which card a line of a list means, and how sure that is
pool, bans                   whether a card has a legal printing on a day, and whether it is banned
checking                     every fault of a list
"""

from replay.legality.checking import Fault, ListChecker, check_list, refused_cards
from replay.legality.format import Format
from replay.legality.loading import load_format

__all__ = ["Fault", "Format", "ListChecker", "check_list", "load_format", "refused_cards"]
