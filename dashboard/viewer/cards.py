"""What the viewer needs to draw each card of a match. With no catalogue, the match itself still tells much."""

from typing import Any

from msgspec.structs import replace

from eventstore import events as e
from eventstore.values import CardFacts
from replay import Match
from replay.cards import Catalogue, Lineup, Printing
from replay.cards.names import basic_energy_type, is_energy_name
from replay.review.story import faces_in

IMAGE_SERVICE = "https://assets.tcgdex.net"

_KINDS_BY_USE: dict[type, str] = {
    e.PokemonPlayed: "pokemon",
    e.Evolved: "pokemon",
    e.PokemonSwapped: "pokemon",
    e.TrainerPlayed: "trainer",
    e.StadiumPlayed: "stadium",
    e.CardAttached: "tool",
}
_TRAINER_KINDS = ("item", "tool", "supporter", "stadium")


def card_data(match: Match, catalogue: Catalogue) -> dict[str, dict[str, Any]]:
    """Each card's `kind`, and what else is known of it, by its printed name."""
    facts = {card.name: card for card in match.header.cards}
    uses: dict[str, str] = dict.fromkeys(facts, "")
    for event in match.events:
        for face in faces_in(event):
            uses[face.name] = uses.get(face.name) or _KINDS_BY_USE.get(type(event), "")
    faces = [face for event in match.events for face in faces_in(event)]
    moves = [(card.name, move.name) for card in facts.values() for move in (*card.attacks, *card.abilities)]
    lineup = Lineup(catalogue, match.header.language or "en", faces, moves)
    cards = {name: _card(_coloured(facts.get(name) or CardFacts(name), lineup), use) for name, use in uses.items()}
    for name, card in facts.items():
        if card.newer or not (card.category or lineup.likely(name)):
            cards[name]["lacking"] = True
    return cards


def look_of(name: str, printing: Printing | None) -> dict[str, Any]:
    """The `kind` and `type` of a card that is not in the match."""
    if printing is None:
        return _card(CardFacts(name), "")
    return _card(CardFacts(name, category=printing.category, kind=printing.kind, types=printing.types), "")


def _coloured(facts: CardFacts, lineup: Lineup) -> CardFacts:
    """Where a Pokémon's printings differ in type, a match states none. The likeliest will do for a colour."""
    if facts.category != "pokemon" or facts.types or not (likely := lineup.likely(facts.name)):
        return facts
    return replace(facts, types=likely[0].types)


def _card(facts: CardFacts, use: str) -> dict[str, Any]:
    basic = basic_energy_type(facts.name)
    kind = _kind(facts, use, bool(basic))
    fields = {
        "kind": kind,
        "type": basic or (facts.types[0] if facts.types and kind in ("pokemon", "energy") else None),
        "retreat": facts.retreat,
        "weaknesses": [[effect.type, effect.amount] for effect in facts.weaknesses or ()],
        "resistances": [[effect.type, effect.amount] for effect in facts.resistances or ()],
        "image": facts.image,
    }
    return {name: value for name, value in fields.items() if value or value == 0}


def _kind(facts: CardFacts, use: str, basic_energy: bool) -> str:
    if basic_energy or facts.kind == "basic_energy":
        return "energy"
    if facts.category == "energy":
        return "special_energy"
    if facts.category:
        return facts.kind if facts.kind in _TRAINER_KINDS else facts.category
    # An Energy Switch is played, and a Jet Energy is attached.
    return "special_energy" if use == "tool" and is_energy_name(facts.name) else use
