"""What each card of a match says, for the sheet that opens on a click: its real text if synced, else our words."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from dashboard.viewer.boards import Json
from eventstore import events as e
from eventstore.errors import InputError
from eventstore.values import CardFacts, Face
from replay import Match
from replay.cards import Catalogue, Lineup, Move, Printing
from replay.engine.cards import Card
from replay.review.story import faces_in
from replay.scripts import pool
from replay.scripts.home_cards import HomeCards
from replay.scripts.language.script import Script
from replay.scripts.printed import script_of

_PRINTINGS_MAX = 4  # of one name, the likeliest first
_KINDS = {
    "basic": "Basic Pokémon", "stage1": "Stage 1 Pokémon", "stage2": "Stage 2 Pokémon", "evolution": "Evolution",
    "item": "Item", "tool": "Pokémon Tool", "supporter": "Supporter", "stadium": "Stadium",
    "basic_energy": "Basic Energy", "special_energy": "Special Energy",
}  # fmt: skip


def card_texts(match: Match, home: Path, seat: int | None = None) -> Json:
    """By name: the `printings` that a card may be, how many `more` there are, and whether it may be a `newer` one.

    seat: Go only by the cards that this player saw, since a hidden copy's printing would give that copy away.
    """
    header, catalogue = match.header, Catalogue.open(home)
    language, is_log = header.language or "en", header.source == "live"
    facts = {face.name: CardFacts(face.name) for event in match.events for face in faces_in(event)}
    facts |= {card.name: card for card in header.cards}
    faces = list(_faces_seen(match, seat))
    # A log's match stores the moves that were used, and any other stores all that its cards have.
    used = [(card.name, move.name) for card in header.cards for move in (*card.attacks, *card.abilities) if is_log]
    lineup = Lineup(catalogue, language, faces, used)
    copies = Counter(event.card.name for event in match.events if isinstance(event, e.PokemonPlayed | e.Evolved))
    # The engine gives the id of each real Pokémon. Its practice cards are invented, though many have real names.
    is_practice = header.source == "simulated" and not any(face.printing for face in _faces_seen(match, None))
    own = _own_cards(home)

    def texts(card: CardFacts) -> Json:
        likely = _practice_cards().get(card.name, ()) if is_practice else lineup.likely(card.name)
        found = _distinct([each for each in likely if _fits(each, card, is_log)])
        if is_log and copies[card.name] == 1 and not any(face.printing for face in faces if face.name == card.name):
            found = _with_the_moves_used(found, card)
        shown = [
            _invented(each) if is_practice else _printing(each, language, own.get(_label(each)) if own else None)
            for each in found[:_PRINTINGS_MAX]
        ]
        is_new = is_log and card.category == "pokemon" and lineup.may_be_new(card.name)
        return _brief(printings=shown or _as_stored(card), more=len(found) - len(shown), newer=is_new)

    return {name: texts(card) for name, card in facts.items()} if match.has_board else {}


def _faces_seen(match: Match, seat: int | None) -> Iterator[Face]:
    for event in match.events:
        mine = "owner" if getattr(event, "seat", None) == seat else "opponent"
        yield from (face for face in faces_in(event) if seat is None or face.seen in ("both", mine))


def _fits(printing: Printing, card: CardFacts, is_log: bool) -> bool:
    """Whether a printing agrees with what the match stores of its name."""
    if printing.category != "pokemon" or not card.category:
        return True
    if is_log:
        return card.hp in (None, printing.hp)
    return {move.identity for move in printing.attacks} <= {move.identity or move.name for move in card.attacks}


def _distinct(printings: list[Printing]) -> list[Printing]:
    """One of each set of reprints, with its text if any has that. A Trainer or an Energy card is its name."""
    found: dict[object, Printing] = {}
    for each in printings:
        moves = tuple((move.identity, move.damage.rstrip("+x×-")) for _, move in each.moves())
        key = (each.hp, each.types, moves) if each.category == "pokemon" else None
        if key not in found or (_has_text(each) and not _has_text(found[key])):
            found[key] = each
    return list(found.values())


def _has_text(printing: Printing) -> bool:
    return bool(printing.text) or any(move.text for _, move in printing.moves())


def _with_the_moves_used(printings: list[Printing], card: CardFacts) -> list[Printing]:
    used = {move.identity or move.name for move in (*card.attacks, *card.abilities)}
    counts = [sum(move.identity in used for _, move in each.moves()) for each in printings]
    return [each for each, count in zip(printings, counts, strict=True) if count == max(counts)]


def _printing(printing: Printing, language: str, own: Card | None) -> Json:
    """own: The card as its user has scripted it, if they have."""
    scripts = {move.name: move.script for move in (*own.attacks, *own.abilities)} | {"": own.script} if own else {}

    def words(part: Printing | Move, name: str) -> Json:
        script = scripts.get(name) or script_of(part)
        if printing.kind == "basic_energy" or not (part.wording or script):
            return {}
        described = script.text_on(printing.kind) if isinstance(script, Script) else ""
        return _brief(printed=part.text, described="" if part.text else described, unscripted=not script)

    moves = [
        _move(kind, move, move.names.get(language) or move.identity) | words(move, move.identity)
        for kind, move in printing.moves()
    ]
    own_words = words(printing, "") if printing.category != "pokemon" or printing.wording else {}
    return _numbers(printing) | _brief(words=own_words, moves=moves)


def _invented(printing: Printing) -> Json:
    moves = [_move(kind, move, move.identity) | _brief(described=move.text) for kind, move in printing.moves()]
    return _numbers(printing) | _brief(words=_brief(described=printing.text), moves=moves, invented=True)


def _as_stored(card: CardFacts) -> list[Json]:
    """A card that no catalogue explains still has what the match stores of it, if that is anything."""
    moves = [
        _brief(kind=kind, name=move.name, cost=move.cost, damage=str(move.damage or ""))
        for kind, each in (("attack", card.attacks), ("ability", card.abilities))
        for move in each
    ]
    labels = [_KINDS[card.kind]] if card.kind in _KINDS else []
    return (
        [_brief(labels=labels, hp=card.hp, moves=moves, unknown=card.kind != "basic_energy")] if card.category else []
    )


def _numbers(printing: Printing) -> Json:
    labels = [_KINDS.get(printing.kind or ""), *map(str.title, printing.tags), "ACE SPEC" * printing.ace_spec]
    is_pokemon = printing.category == "pokemon"
    return _brief(
        identity=printing.identity,
        place=f"{printing.set_code} {printing.number}" if printing.set_code and is_pokemon else "",
        labels=list(filter(None, labels)),
        hp=printing.hp,
        types=printing.types if is_pokemon else (),
        evolvesFrom=printing.evolves_from,
        weaknesses=[[effect.type, effect.amount] for effect in printing.weaknesses or ()],
        resistances=[[effect.type, effect.amount] for effect in printing.resistances or ()],
        retreat="" if printing.retreat is None else str(printing.retreat),
    )


def _move(kind: str, move: Move, name: str) -> Json:
    return _brief(kind=kind, name=name, cost=move.cost, damage=move.damage)


def _brief(**fields: object) -> Json:
    return {name: value for name, value in fields.items() if value}


def _own_cards(home: Path) -> Mapping[str, Card]:
    with suppress(InputError):  # A mistake in a script is reported by the commands that would play it.
        return {label: card.built() for label, card in HomeCards(home).mended().items()}
    return {}


def _label(printing: Printing) -> str:
    shipped = pool.distinct_with_id(printing.id)
    return pool.label_of(shipped.facts if shipped else printing)


@cache
def _practice_cards() -> dict[str, tuple[Printing, ...]]:
    from replay.play.pool import printings  # Few matches need it, and it is slow to import.

    return {printing.identity: (replace(printing, set_code=""),) for printing in printings()}
