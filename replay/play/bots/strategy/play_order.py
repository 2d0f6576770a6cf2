"""When in a turn each kind of play belongs. The hand is played out before it is redrawn, and attacks come last."""

from functools import cache

from replay.engine.cards import Card
from replay.play.bots.strategy.deck_roles import parts
from replay.scripts import language as words

LAST, RETREAT, TINKER, REDRAW, GUST, EQUIP, ATTACH, FETCH, BENCH, EVOLVE, DRAW = range(11)


def _spends_hand(word: words.Word) -> bool:
    return isinstance(word, words.Move) and word.cards == words.HAND and word.amount == words.ALL


@cache
def rank(script: words.Script | None, is_supporter: bool = False) -> int:
    found = list(parts(script))
    kinds = set(map(type, found))
    if words.EndTurn in kinds:
        return LAST
    if any(map(_spends_hand, found)) or words.DrawUntil in kinds:
        return REDRAW
    if any(isinstance(word, words.Switch) and word.to.who == "their_bench" for word in found):
        return GUST
    if is_supporter:  # Any other would use up the turn's Supporter before a gust was weighed.
        return REDRAW
    if any(isinstance(word, words.Attach) and word.cards.zone == "hand" for word in found) and words.Draw not in kinds:
        return EQUIP  # The turn's own attachment, which may go anywhere, has the first pick.
    if words.Evolve in kinds:
        return EVOLVE
    if words.Switch in kinds:
        return RETREAT
    if not kinds.isdisjoint((words.Draw, words.Look)) and words.Remove not in kinds:
        return FETCH if words.Cost in kinds else DRAW
    return TINKER if kinds.isdisjoint((words.Move, words.Bench, words.Attach, words.Draw)) else FETCH


@cache
def refills_hand(card: Card) -> bool:
    return card.kind == "supporter" and any(
        isinstance(word, words.Draw | words.DrawUntil) for word in parts(card.script)
    )
