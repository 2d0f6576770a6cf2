"""A ban or a rotation: which cards it refuses, and what takes their place in the decks that then play."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from pathlib import Path

from msgspec.structs import replace

from eventstore.errors import InputError
from eventstore.values import DeckEntry
from replay.cards.deck_rules import COPIES_MAX
from replay.cards.names import name_key
from replay.engine.cards import Card
from replay.legality import Format, ListChecker, load_format
from replay.legality.loading import parse_format
from replay.play import Deck
from replay.play.real_lists import entry_of, look_up, real_cards
from replay.regress.field import Field, real_deck
from replay.regress.impact import Measurement
from replay.scripts.home_cards import HomeCards
from replay.scripts.pool import cards_named
from replay.words import listed


class Ban:
    """The cards that may no longer be played. Raises `InputError` for a card that is not known.

    cards: Cards to ban, each as a format's `banned` has it: `Iono`, `Alakazam MEG` or `Dipplin TWM 18`.
    format_, day: A format whose bans and rotation count too, and the day on which it is applied, by default today.
    replacements: For a refused card's name, the card that takes its place. Any other gives way to Basic Energy.
    """

    def __init__(
        self,
        cards: Sequence[str] = (),
        format_: Format | Path | str | None = None,
        day: date | None = None,
        replacements: Mapping[str, str] = {},
        home: Path | None = None,
    ) -> None:
        if not cards and not format_:
            raise InputError("Name a card to ban, or a format whose bans and rotation are to be applied.")
        self._known = HomeCards(home)
        self._catalogue = self._known.catalogue if home else None
        for card in cards:
            self._check_known(card)
        own, base = _banning(cards), load_format(format_) if format_ else None
        self._checker = ListChecker(replace(base, bans=base.bans + own.bans) if base else own, day, self._catalogue)
        parts = [f"{base.name} on {self._checker.day}"] if base else []
        self.title = " with ".join([*parts, *[f"a ban on {listed(cards)}"] * bool(cards)])
        self.doubts = self._checker.doubts()
        self._replacements = {_key(old): (old, self._replacement(new)) for old, new in replacements.items()}

    def _check_known(self, card: str) -> None:
        if ListChecker(_banning([card]), None, self._catalogue).doubts():
            raise InputError(f"There is no card named {card!r}.{self._known.nearest(card)}")

    def _replacement(self, line: str) -> Card:
        card, problem = look_up(entry_of(line), self._known.find_card)
        if not card or problem:
            raise InputError(f"{line} cannot be a replacement. {problem.rstrip('.')}.")
        if why := self.why_refused(entry_of(card.label)):
            raise InputError(f"{line} cannot be a replacement. {why}")
        return card

    def why_refused(self, entry: DeckEntry) -> str:
        """A sentence, or nothing if the card may be played or is not known."""
        faults = self._checker.faults([entry]) if self._checker.refused([entry]) else ()
        return next((each.message for each in faults if each.illegal and each.kind != "deck-rule"), "")

    def refused(self, entries: Iterable[DeckEntry]) -> list[DeckEntry]:
        return [entry for entry in entries if self._checker.refused([entry])]

    def measurement(self, field: Field, seed: int = 0, home: Path | None = None) -> Measurement:
        """The field's matches, before and after its decks have changed. Raises `InputError` if none would change."""
        if not field.real:
            raise InputError("Practice decks hold invented cards, which no format has. Choose real decks.")
        held = {_key(entry.name) for deck in field.decks for entry in self.refused(deck.entries)}
        if not held:
            raise NothingToPlayError("None of the decks that would play holds a refused card, so nothing is simulated.")
        for key, (name, _) in self._replacements.items():
            if key not in held:
                raise InputError(f"There is a replacement for {name}, which is no refused card of any deck that plays.")
        replaced, notes = {}, []
        for place, deck in enumerate(field.decks):
            try:
                replaced[place], swaps = self._mended(deck)
                notes += [f"{deck.name} plays {'; '.join(swaps)}."] * bool(swaps)
            except InputError as error:
                notes.append(f"{deck.name} is left out, for want of a replacement. {error}")
        kept = field.keeping(replaced)
        if len(kept.decks) < 2 or (field.own and not kept.own) or (field.rivals and not kept.rivals):
            raise NothingToPlayError(" ".join(["Too few decks are left to play.", *notes]))
        kept = replace(kept, notes=(*field.notes, *dict.fromkeys(notes)))
        return Measurement("standard", "standard", kept, seed, replaced=list(replaced.values()), home=home)

    def _mended(self, deck: Deck) -> tuple[Deck, list[str]]:
        """The deck with its replacements, and a phrase for each. Copies that it has no room for become Basic Energy."""
        refused = self.refused(deck.entries)
        if not refused:
            return deck, []
        cards = dict(zip(deck.entries, real_cards(deck.name, deck.cards, deck.home_cards), strict=True))
        kept = [(card, entry.count) for entry, card in cards.items() if entry not in refused]
        energy, lines = _filler(kept), [entry for entry in cards if entry not in refused]
        taken_out: dict[str, Counter[str]] = {}
        for entry in refused:
            _, wanted = self._replacements.get(_key(entry.name), ("", energy))
            fitting = min(entry.count, _room_for(wanted, kept))
            for card, count in ((wanted, fitting), (energy, entry.count - fitting)):
                if count:
                    kept.append((card, count))
                    lines.append(entry_of(card.label, count))
                    taken_out.setdefault(card.name, Counter())[entry.name] += count
        swaps = [
            f"{old.total()} {new} for {listed([f'{count} {name}' for name, count in old.items()])}"
            for new, old in taken_out.items()
        ]
        return real_deck(deck.name, lines, self._known), swaps


class NothingToPlayError(InputError):
    """A ban leaves no match to simulate."""


def read_replacements(lines: Iterable[str]) -> dict[str, str]:
    """From lines such as `Iono = Judge`."""
    pairs = {line: [part.strip() for part in line.split("=")] for line in lines if line.strip()}
    for line, parts in pairs.items():
        if len(parts) != 2 or not all(parts):
            raise InputError(f"{line.strip()!r} is no replacement. Write it as in Iono=Judge.")
    return {parts[0]: parts[1] for parts in pairs.values()}


def _banning(cards: Sequence[str]) -> Format:
    return parse_format(f'name = "this test"\nbanned = {json.dumps(list(cards), ensure_ascii=False)}', "The ban")


def _key(line: str) -> str:
    return name_key(entry_of(line).name or line).lower()


def _room_for(card: Card, deck: Sequence[tuple[Card, int]]) -> int:
    if card.kind == "basic_energy":
        return 1000
    for tag in card.tags & {"ace_spec", "radiant"}:
        return int(all(tag not in each.tags for each, _ in deck))
    return COPIES_MAX - sum(count for each, count in deck if each.name == card.name)


def _filler(deck: Sequence[tuple[Card, int]]) -> Card:
    """The deck's commonest Basic Energy, or else the one that its attacks ask for most."""
    held, asked = Counter[str](), Counter[str]()
    for card, count in deck:
        held.update([card.name] * count * (card.kind == "basic_energy"))
        asked.update(f"Basic {unit.title()} Energy" for attack in card.attacks for unit in attack.cost * count)
    names = [*(name for name, _ in (held or asked).most_common()), "Basic Psychic Energy"]
    return next(card for name in names for card in cards_named(name))
