"""The built-in cards and decks, which are the TOML files here, and users' own. Start at `load_decks`."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from eventstore.errors import InputError
from eventstore.values import DeckEntry
from replay.cards import Printing
from replay.cards.decklist import Decklist
from replay.cards.names import name_key
from replay.play.cards import NAME_MAX, Card
from replay.play.decks import Deck
from replay.play.pool.files import cards_in, check_card, decklist_in, decks_in, read_text, tables_in
from replay.play.real_lists import lines_of
from replay.rules.validation import nearest
from replay.scripts.home_cards import HomeCards
from replay.scripts.pool import cards_named

_FOLDER = Path(__file__).parent


@cache
def built_in_cards() -> Mapping[str, Card]:
    files = (_FOLDER / name for name in ("pokemon.toml", "trainers.toml"))
    return {card.name: card for file in files for card in cards_in(tables_in(read_text(file), file), file)}


@cache
def built_in_decks() -> Mapping[str, Deck]:
    """The practice decks, whose cards are invented. They play where no deck is named."""
    return _decks_of("decks.toml", real=False)


@cache
def standard_decks() -> Mapping[str, Deck]:
    """Typical real lists of today's Standard, by archetype."""
    return _decks_of("standard.toml", real=True)


def _decks_of(name: str, *, real: bool) -> dict[str, Deck]:
    file = _FOLDER / name
    return {deck.name: replace(deck, fit=True, real=real) for deck in decks_in(tables_in(read_text(file), file), file)}


def deck_named(name: Path | str) -> Deck | None:
    """A built-in deck of either kind, however its name is spelled. A user's file hides a real deck of its name."""
    decks = [*built_in_decks().values(), *(() if Path(name).is_file() else standard_decks().values())]
    return next((deck for deck in decks if name_key(deck.name).lower() == name_key(str(name)).lower()), None)


def printings() -> list[Printing]:
    """The built-in cards as a catalogue holds them, each with its effects in plain English."""
    return [card.printing(f"pool-{number}") for number, card in enumerate(built_in_cards().values(), 1)]


def load_cards(file: Path | str) -> list[Card]:
    """The cards of a TOML file. Raises `InputError`."""
    cards = cards_in(tables_in(read_text(Path(file)), file), file)
    if not cards:
        raise InputError(f"{file} has no [[cards]].")
    return cards


def load_decks(source: Path | str | Deck, cards: Sequence[Card] = (), *, home: Path | None = None) -> list[Deck]:
    """A built-in deck by its name, the decks of a TOML file, or the deck of a decklist. Raises `InputError`.

    cards: More practice cards that they may use, which replace built-in ones of the same name.
    home: A home whose synced cards and own scripts a real deck is to have.
    """
    known = HomeCards(home)
    if isinstance(source, Deck):
        return [_resolved(source, [*cards, *source.own_cards], known)]
    if deck := deck_named(source):
        return [_resolved(deck, cards, known) if cards or (deck.real and known.mended()) else deck]
    file = Path(source).expanduser()
    if not file.suffix and not file.exists():
        names = [*built_in_decks(), *standard_decks()]
        raise InputError(
            f"There is no deck or file named {str(source)!r}.{nearest_name(str(source), names)}"
            f" The built-in decks are {', '.join(names)}."
        )
    text = read_text(file)
    if file.suffix.lower() != ".toml" and "[[decks]]" not in text:
        return [_listed(file.stem, decklist_in(text, file), cards, known)]
    values = tables_in(text, file)
    own, decks = [*cards, *cards_in(values, file)], decks_in(values, file)
    if not decks:
        raise InputError(f"{file} has no [[decks]].")
    return [_resolved(deck, own, known) for deck in decks]


def pool_of(decks: Iterable[Deck]) -> Mapping[str, Card]:
    """The built-in cards, with those that these decks bring."""
    own: dict[str, Card] = {}
    for card in (card for deck in decks for card in deck.own_cards):
        check_card(card, "A deck's own card")
        if own.setdefault(card.name, card) != card:
            raise InputError(f"Two decks bring different cards named {card.name}. Give one of them another name.")
    return {**built_in_cards(), **own} if own else built_in_cards()


def _listed(name: str, decklist: Decklist, own: Sequence[Card], known: HomeCards) -> Deck:
    """A decklist's deck, which is real unless the list can only mean practice cards."""
    name, entries = name[:NAME_MAX], decklist.entries
    if not own and not is_practice_list(entries):
        lines, home_cards = lines_of(name, entries, known)
        return Deck(name, lines, real=True, home_cards=home_cards)
    counts: Counter[str] = Counter()
    for entry in entries:
        counts[entry.name or entry.printing] += entry.count
    return _resolved(Deck(name, dict(counts)), own, known)


def is_practice_list(entries: Sequence[DeckEntry]) -> bool:
    """Whether a list gives no Pokémon's set and number, and names no real card that is not a practice card too."""
    practice = {name_key(name): card for name, card in built_in_cards().items()}
    cards = [practice.get(name_key(entry.name)) for entry in entries]
    maybe_pokemon = (
        entry for entry, card in zip(entries, cards, strict=True) if not card or card.category == "pokemon"
    )
    if any(entry.number or entry.printing for entry in maybe_pokemon):
        return False
    others = [entry for entry, card in zip(entries, cards, strict=True) if not card]
    return not any(cards_named(entry.name) for entry in others)


def _resolved(deck: Deck, own: Sequence[Card], known: HomeCards) -> Deck:
    """The deck with each card's name as the pool spells it, and the user's cards that bear on its matches."""
    if deck.real:
        if own:
            raise InputError(f"{deck.name} is a real deck, and cards of your own go only with practice decks.")
        if deck.home_cards:  # It was loaded before.
            return deck
        lines, home_cards = lines_of(deck.name, deck.entries, known)
        return replace(deck, cards=lines, home_cards=home_cards)
    built_in = {name_key(name): card for name, card in built_in_cards().items()}
    mine = {(key := name_key(card.name)): replace(card, name=built_in.get(key, card).name) for card in own}
    pool = built_in | mine
    counts: dict[str, int] = {}
    for name, count in deck.cards.items():
        if name_key(name) not in pool:
            hint = nearest_name(name, (card.name for card in pool.values()))
            raise InputError(f"The deck {deck.name} has {name}, which the engine has no card for.{hint}")
        spelled = pool[name_key(name)].name
        counts[spelled] = counts.get(spelled, 0) + count
    needed = {name_key(name) for held in counts for name in (held, pool[name_key(held)].evolves_from)}
    brought = [card for key, card in mine.items() if key in needed or key in built_in]
    for index, card in enumerate(brought):
        if card.evolves_from:
            if name_key(card.evolves_from) not in pool:
                raise InputError(f"{card.name} evolves from {card.evolves_from}, which the engine has no card for.")
            brought[index] = replace(card, evolves_from=pool[name_key(card.evolves_from)].name)
    return replace(deck, cards=counts, own_cards=tuple(brought))


def nearest_name(name: str, names: Iterable[str]) -> str:
    spellings = {each.lower(): each for each in names}
    return re.sub("`(.*)`", lambda found: spellings[found[1]], nearest(name, spellings))
