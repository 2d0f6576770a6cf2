"""A match's events with the cards, attacks and Abilities under the English names that the engine has for them."""

from collections.abc import Sequence
from difflib import get_close_matches
from functools import cache
from typing import Any

from msgspec.structs import replace

from eventstore import events as e
from eventstore.events import MatchEvent
from eventstore.values import Doubt, Face
from replay.boards.faces import with_faces
from replay.cards.names import name_key
from replay.cards.shipped import distinct_cards
from replay.scripts.pool import card_with_id, cards_named

# The catalogue has few names in Latin American Spanish, and most are the same as in Spain.
_ALSO_TRIED = {"es_la": ("es_la", "es")}


def in_english(events: Sequence[MatchEvent]) -> list[MatchEvent]:
    """A name that cannot be translated stays as it is."""
    header = events[0]
    assert isinstance(header, e.MatchStarted)
    names = _Names(header)
    with_cards = [names.cards_of(event) for event in events[1:]]
    facts = tuple(replace(each, name=names.card(each.name)) for each in header.cards)
    return [replace(header, cards=facts), *names.moves_of(with_cards)]


@cache
def _cards_in(language: str) -> dict[str, str]:
    facts = (distinct.facts for distinct in distinct_cards())
    return {name_key(each.names[language]): each.identity for each in facts if language in each.names}


class _Names:
    def __init__(self, header: e.MatchStarted) -> None:
        self._header, self._cards = header, dict[str, str]()
        self._identities = {facts.name: facts.identity for facts in header.cards}
        self._languages = _ALSO_TRIED.get(header.language, (header.language,)) if header.language else ("en",)

    def card(self, name: str, printing: str = "") -> str:
        if name not in self._cards:
            tables = (_cards_in(language) for language in self._languages if language != "en")
            translated = (table[name_key(name)] for table in tables if name_key(name) in table)
            english = self._identities.get(name) or next(translated, name)
            known = cards_named(english) or [*filter(None, [card_with_id(printing)])]
            self._cards[name] = known[0].name if known else english
        return self._cards[name]

    def _face(self, face: Face) -> Face:
        return replace(face, name=self.card(face.name, face.printing))

    def _doubt(self, doubt: Doubt) -> Doubt:
        under, attached = (tuple(map(self.card, names)) for names in (doubt.under, doubt.attached))
        return replace(doubt, name=self.card(doubt.name), under=under, attached=attached)

    def cards_of(self, event: MatchEvent) -> MatchEvent:
        event, changes = with_faces(event, self._face), dict[str, Any]()
        if doubts := getattr(event, "doubts", None):
            changes["doubts"] = tuple(map(self._doubt, doubts))
        if isinstance(event, e.StadiumUsed | e.KnockedOut):
            changes["name"] = self.card(event.name)
        elif isinstance(event, e.EffectPrevented):
            changes["target"] = self.card(event.target)
        elif isinstance(event, e.Shuffled):
            changes["order"] = tuple(map(self.card, event.order))
        return replace(event, **changes) if changes else event

    def moves_of(self, events: list[MatchEvent]) -> list[MatchEvent]:
        """Two attacks may share a translation, so one of the Pokémon's own goes before another card's."""
        owned = self._moves()
        anyones = {move: english for (_, move), english in owned.items()}
        pokemon: dict[int | None, str] = {}
        for step, event in enumerate(events):
            if isinstance(event, e.PokemonPlayed | e.Evolved | e.PokemonSwapped):
                pokemon[event.pokemon] = event.card.name
            elif isinstance(event, e.AttackUsed | e.AbilityUsed):
                user, move = pokemon.get(event.pokemon, ""), name_key(event.name)
                english = owned.get((user, move)) or anyones.get(move) or self._untranslated(user, event)
                events[step] = _as_its_card_has_it(replace(event, name=english or event.name), user)
            elif isinstance(event, e.OptionChosen):
                events[step] = replace(event, option=anyones.get(name_key(event.option), event.option))
        return events

    def _untranslated(self, pokemon: str, event: e.AttackUsed | e.AbilityUsed) -> str:
        """The likeliest of a Pokémon's moves, where the log gives only the Pokémon or we lack the translation."""
        nameless, alike = self._cards.get(event.name) == pokemon, dict[str, str]()
        for distinct in distinct_cards():
            for kind, each in distinct.facts.moves() if distinct.facts.identity == pokemon else ():
                fits = nameless or self._languages[0] not in each.names
                if fits and (kind == "attack") == isinstance(event, e.AttackUsed):
                    alike |= dict.fromkeys(map(name_key, each.names.values()), each.identity)
        return next((alike[name] for name in get_close_matches(name_key(event.name), alike, 1, cutoff=0)), "")

    def _moves(self) -> dict[tuple[str, str], str]:
        """The English name of each move of the match's cards, by its card and its folded name."""
        in_match = set(self._cards.values())
        found = {
            (distinct.facts.identity, name_key(move.names[language])): move.identity
            for language in ("en", *reversed(self._languages))
            for distinct in distinct_cards()
            if distinct.facts.identity in in_match
            for _, move in distinct.facts.moves()
            if language in move.names
        }
        for facts in self._header.cards:
            for known in (*facts.attacks, *facts.abilities):
                if known.identity:
                    found.setdefault((self.card(facts.name), name_key(known.name)), known.identity)
        return found


def _as_its_card_has_it(event: e.AttackUsed | e.AbilityUsed, pokemon: str) -> MatchEvent:
    """A log prints attacks and Abilities alike, so with no catalogue the importer has to guess which it is."""
    if not event.inferred or event.pokemon is None:
        return event
    cards, kind = cards_named(pokemon), type(event)
    if any(move.name == event.name for card in cards for move in card.abilities):
        kind = e.AbilityUsed
    elif any(move.name == event.name for card in cards for move in card.attacks):
        kind = e.AttackUsed
    return kind(event.seat, event.pokemon, event.name, line=event.line, cause=event.cause, inferred=True)
