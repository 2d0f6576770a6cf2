"""The referee's facts about a match's cards, and what it must allow for where a card is unknown."""

from msgspec.structs import replace

from eventstore.events import MatchStarted
from eventstore.values import CardFacts, MoveFacts
from replay.cards.facts import card_facts
from replay.cards.names import prize_value
from replay.cards.topics import TOPICS
from replay.rules.known_cards import LISTED_TOPICS, known_card, limit_lifter
from replay.rules.ruleset import Ruleset

# An unknown card may bend any rule. It is not taken to do so for ever, nor to forbid anything.
ANY_TOPIC = tuple(topic for topic in TOPICS if topic not in ("lasting", "item_lock", "copies"))
_UNLISTED_TOPICS = tuple(topic for topic in ANY_TOPIC if topic not in LISTED_TOPICS)
# Pokémon lift these limits so seldom that a mere sign of a new printing is no excuse.
_NEW_PRINTING_TOPICS = tuple(set(ANY_TOPIC) - {"extra_energy", "extra_supporter", "first_turn_attack"})


class CardIndex(dict[str, CardFacts]):
    """The facts of any name in a match, with a ruleset's errata. `topics` holds all that the card may speak of."""

    def __init__(self, header: MatchStarted, ruleset: Ruleset | None) -> None:
        self._stored = {facts.name: facts for facts in header.cards}
        self._language = header.language
        self._ruleset = ruleset
        self._live = header.source == "live"
        self._catalogued = any(facts.category == "pokemon" for facts in header.cards)

    def __missing__(self, name: str) -> CardFacts:
        facts = self._stored.get(name)
        if facts is None or facts.category is None:
            facts = self._uncatalogued(name)
        elif self._live and facts.category == "pokemon" and not (facts.hp or facts.types or facts.mixed):
            facts = replace(facts, topics=facts.topics + _NEW_PRINTING_TOPICS)
        self[name] = facts = self._ruleset.amend(facts) if self._ruleset else facts
        return facts

    def _uncatalogued(self, name: str) -> CardFacts:
        energy = card_facts(name, ())
        if energy.kind:
            return energy
        known = known_card(name, self._language)
        if known:
            return replace(known, topics=known.topics + _UNLISTED_TOPICS)
        return CardFacts(name, topics=ANY_TOPIC)

    def pokemon(self, name: str) -> CardFacts:
        """The facts of a card that is in play as a Pokémon."""
        facts = self[name]
        if facts.category is None and not self._catalogued:
            # With no catalogue at all, being unknown is no sign of being new: our list has those that lift a limit.
            facts = CardFacts(name, category="pokemon", prizes=prize_value(name), topics=_UNLISTED_TOPICS)
            self[name] = facts = self._ruleset.amend(facts) if self._ruleset else facts
        return facts

    def attack(self, pokemon: str, name: str) -> MoveFacts:
        """The facts of an attack as this Pokémon uses it."""
        facts = self.pokemon(pokemon)
        for attack in facts.attacks:
            if attack.name == name:
                break
        else:
            attack = MoveFacts(name, topics=facts.topics + (_NEW_PRINTING_TOPICS if self._catalogued else ()))
        return self._copying(attack) if "copies" in attack.topics else attack

    def _copying(self, attack: MoveFacts) -> MoveFacts:
        """An attack that may be a copy of any attack in the match."""
        cards = (limit_lifter(name, self._language) for name in self._stored)
        borrowed = {topic for card in cards if card and card.category == "pokemon" for topic in card.topics}
        borrowed &= {"more_prizes", "one_more_prize", "extra_turn", "lasting"}
        return replace(attack, damage=None, topics=(*attack.topics, *_UNLISTED_TOPICS, *borrowed))
