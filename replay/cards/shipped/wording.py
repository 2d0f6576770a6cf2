"""A fingerprint of a card's text, so that a script can tell which wording it is for without holding it."""

import hashlib
import re
from functools import lru_cache

from replay.cards.names import SYMBOLS
from replay.cards.printing import Printing

_TYPES = {symbol.lower(): f" {energy} " for energy, symbol in SYMBOLS.items()}


def wordings(printing: Printing) -> dict[str, str]:
    """The fingerprint of each text of a card, by the name of its attack or Ability, or by "" for the card's own."""
    found = {"": fingerprint(printing.kind or "", printing.text)} if printing.text else {}
    for kind, move in printing.moves():
        if move.text or kind == "ability":
            # Whether there is a printed number, and its sign, decide what the same words do.
            setting = f"{kind} {re.sub('[0-9]+', 'N', move.damage).replace('x', '×')}"
            found[move.identity] = fingerprint(setting, move.text or move.identity, move.identity * bool(move.text))
    return found


@lru_cache(maxsize=4096)
def fingerprint(setting: str, text: str, own_name: str = "") -> str:
    """The same for wordings that differ only in case, punctuation, type symbols, or the name of their own move."""
    plain = re.sub(rf"(?<=use ){re.escape(own_name)}\b", "this", text) if own_name and own_name in text else text
    plain = re.sub(r"\{\w\}", lambda symbol: _TYPES.get(symbol[0], symbol[0]), plain.casefold())
    words = re.findall(r"[^\W_]+|[-+](?=\d)", re.sub(r"\bplace\b", "put", plain))
    return hashlib.sha256(f"{setting}: {''.join(words)}".encode()).hexdigest()[:8]
