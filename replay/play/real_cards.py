"""Real cards as bots and people read them: with the fields of a `Card`, and their scripts' own words for a text."""

from collections.abc import Iterator, Mapping
from functools import cache, cached_property, lru_cache
from typing import Any

from eventstore.values import CardFacts
from replay.cards.shipped import distinct_cards
from replay.engine import cards as engine
from replay.engine.state import State
from replay.play.cards import Ability, Attack, Card
from replay.scripts.facts import amended, facts_of
from replay.scripts.language import Script
from replay.scripts.pool import cards_named


class RealAttack(Attack, frozen=True):
    words: str = ""
    printed: str = ""

    @property
    def text(self) -> str:
        return self.words

    @property
    def printed_damage(self) -> str:
        return self.printed


class RealAbility(Ability, frozen=True):
    words: str = ""

    @property
    def text(self) -> str:
        return self.words


class RealCard(Card, frozen=True, dict=True):
    """It has no `effects` or `passive`, since few real texts can be said in those. `played` is the engine's card."""

    played: Any = None

    @property
    def text(self) -> str:
        script = self.played.script
        return script.text_on(self.kind) if isinstance(script, Script) else _words(script)

    @cached_property
    def facts(self) -> CardFacts:
        return facts_of([self.played])[0]


@lru_cache(maxsize=4096)
def readable(card: engine.Card) -> RealCard:
    types: Any = card.types or card.units
    return RealCard(
        card.name,
        card.kind or "item",
        types,
        card.hp,
        card.evolves_from,
        card.prizes if "pokemon" in card.tags else None,
        card.retreat,
        {each.type: each.amount for each in card.weaknesses},  # type: ignore[misc]
        {each.type: each.amount for each in card.resistances},  # type: ignore[misc]
        tuple(map(readable_attack, card.attacks)),
        tuple(RealAbility(each.name, words=_words(each.script)) for each in card.abilities),
        played=card,
    )


def readable_attack(attack: engine.Move) -> RealAttack:
    cost: Any = attack.cost
    return RealAttack(attack.name, cost, attack.damage, words=_words(attack.script), printed=attack.printed)


def _words(script: engine.Script | None) -> str:
    return script.text() if script else ""


@cache
def _names() -> dict[str, None]:
    return dict.fromkeys(each.facts.identity for each in distinct_cards())


class RealCards(Mapping[str, Card]):
    """Every real card by its name, so that the names tell nothing of the opponent's list.

    Of several cards of one name it gives the player's own, else one that the opponent has shown, else the newest.
    """

    def __init__(self, seen: State, seat: int) -> None:
        self._seen, self._seat = seen, seat

    @cached_property
    def _known(self) -> dict[str, engine.Card]:
        state, other = self._seen, self._seen.sides[1 - self._seat]
        in_play = (card for each in other.team() for card in (*each.under, *each.attached, each.card))
        shown = (*other.discard, *other.lost_zone, *filter(None, [state.stadium]), *in_play)
        return {card.name: card for card in (*shown, *state.sides[self._seat].decklist) if card.name}

    def __getitem__(self, name: str) -> Card:
        if name in self._known:
            return readable(self._known[name])
        if name not in _names():
            raise KeyError(name)
        return readable(amended(cards_named(name)[0], self._seen.rules))

    def __iter__(self) -> Iterator[str]:
        return iter(_names())

    def __len__(self) -> int:
        return len(_names())
