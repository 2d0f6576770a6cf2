"""Finds whether any text depends on what a pile holds. If not, the search skips blind draws and empty searches."""

from collections.abc import Iterable, Sequence
from functools import cache

from replay.engine.cards import Card, Move
from replay.scripts import language as w
from replay.solver.ranges import may_fit

# What a text asks about: None for anything in a pile, or the kind of card that it looks for in the deck or the discard.
Asked = frozenset[w.Filter | None]


def asked_by(words: Iterable[w.Word]) -> Asked:
    words = list(words)
    # To draw up to a size of hand draws more for each card that is played first.
    if any(isinstance(word, w.DrawUntil) or (isinstance(word, w.Happened) and word.what == "played") for word in words):
        return frozenset([None])
    taken = [word.cards for word in words if isinstance(word, w.Move | w.Attach | w.Bench | w.Evolve)]
    # What is taken to the hand from a pile that it could only reach from the hand is no gain.
    fetched = [word.cards for word in words if isinstance(word, w.Move) and word.cards.zone != "hand"]
    asked: set[w.Filter | None] = set()
    for pile in (word for word in words if isinstance(word, w.Pile) and word.zone not in ("prizes", "looked", "those")):
        is_spent = pile.zone == "hand" and pile.only and any(pile is each for each in taken)
        if not is_spent and not any(pile is each for each in fetched):
            asked.add(None if pile.theirs or pile.zone == "hand" else pile.only)
    return frozenset(asked)


@cache
def asked_by_move(move: Move) -> Asked:
    return asked_by(move.script.walk()) if isinstance(move.script, w.Script) else frozenset()


@cache
def asked_by_passives(card: Card) -> Asked:
    passives = (each for each, _, _ in card.passives if isinstance(each, w.Word))
    provides = (each for each in getattr(card.script, "others", ()) if isinstance(each, w.Provides))
    return asked_by(word for part in (*passives, *provides) for word in part.walk())


@cache
def asked_when_played(card: Card) -> Asked:
    return asked_by(card.script.walk()) if isinstance(card.script, w.Script) else frozenset()


def matters(asked: Iterable[w.Filter | None], hand: Sequence[Card]) -> bool:
    """Whether the answer can change as cards leave this hand, and unknown ones enter it."""
    return any(only is None or any(card.kind and may_fit(only, card) for card in hand) for only in asked)
