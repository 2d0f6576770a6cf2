"""What one card does to a Pokémon's HP: by its script, and for an unscripted card, by its text."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from replay.cards.names import SYMBOLS
from replay.cards.printing import Printing, parts_at_work
from replay.scripts import language as words
from replay.scripts.building import tags_of
from replay.scripts.printed import meaning_of, script_of

_TIMES_MAX = 7  # The most that a bonus for each Energy, or the like, is tried with.
_CHANGE = re.compile(r"([^.]*?) (?:gets?|has|have) ([+-]\d+) HP([^.,]*)")
_FILLER = re.compile(r"\(.*?\)|\b(?:The|Each|All of|[Yy]our|Pok[eé]mon|this card is attached to|in play)\b")
_SPECIAL = "special_energy"
_UNRECORDED_TAGS = ("tera", "ancient", "future")  # A card that lacks one of these may have it all the same.


class Change(NamedTuple):
    """A change to the HP of each Pokémon that fits `only`.

    its_own: It is an Ability that changes only its own Pokémon.
    energy: A type, or `special_energy`, whose attached cards it counts. "" if it turns on what a board does not show.
    needs: It holds only with this many of them.
    for_each: Its amount counts once for each of them.
    """

    amount: int
    only: words.Filter | None = None
    its_own: bool = False
    energy: str = ""
    needs: int = 0
    for_each: bool = False

    def amounts(self, pokemon: Printing | None, attached: Sequence[str | None]) -> tuple[int, ...]:
        """What it may add, the most likely first. `attached` has each basic Energy's type, and other cards' kinds."""
        fits, count = _fits(self.only, pokemon), attached.count(self.energy)
        if fits is False:
            return (0,)
        if self.for_each:
            return tuple(self.amount * times for times in (count, *range(_TIMES_MAX + 1)))
        if self.needs:
            return (self.amount, 0) if count >= self.needs else (0, self.amount)
        return (self.amount,) if fits else (self.amount, 0)


def _words(printing: Printing) -> Iterator[words.Word]:
    return (word for part in parts_at_work(printing) if (script := script_of(part)) for word in script.walk())


def _unscripted_texts(printing: Printing) -> Iterator[str]:
    return (part.text for part in parts_at_work(printing) if not script_of(part))


def is_unknown(printing: Printing) -> bool:
    """Whether a card in play may do anything, since it has a wording with neither a script nor its text."""
    return any(part.wording and not part.text and not script_of(part) for part in parts_at_work(printing))


@lru_cache(maxsize=4096)
def endures(printing: Printing) -> bool:
    """Whether a card can leave a Pokémon on 10 HP in place of a Knock Out."""
    return any("endures" in meaning_of(part).traits for part in parts_at_work(printing))


@lru_cache(maxsize=256)
def jams_tools(printing: Printing) -> bool:
    return any("jams_tools" in meaning_of(part).traits for part in parts_at_work(printing))


@lru_cache(maxsize=4096)
def changes_of(printing: Printing) -> tuple[Change, ...]:
    modifiers = (word for word in _words(printing) if isinstance(word, words.Modify) and word.topic == "hp")
    scripted = (_scripted(each, printing) for each in modifiers if each.on.who in ("self", "mine", "in_play"))
    sentences = (found for text in _unscripted_texts(printing) if " HP" in text for found in _CHANGE.findall(text))
    written = (_written(*found) for found in sentences if "opponent's Pok" not in found[0])
    return (*scripted, *written)


def _scripted(modifier: words.Modify, card: Printing) -> Change:
    amount, only, when = modifier.amount, modifier.on.only, modifier.when
    change = Change(0, only, its_own=modifier.on.who == "self" and card.category == "pokemon")
    if isinstance(amount, words.Sum) and amount.operation == "times" and isinstance(amount.left, int):
        return change._replace(amount=amount.left, energy=_energy_counted(amount.right), for_each=True)
    if not isinstance(amount, int):
        return change._replace(amount=10, for_each=True)
    change = change._replace(amount=amount)
    if isinstance(when, words.Sum) and when.operation == "is at least" and isinstance(when.right, int):
        return change._replace(energy=_energy_counted(when.left), needs=when.right)
    if isinstance(only, words.Holding):
        return change._replace(only=None, energy=_energy_counted(only), needs=1)
    return change._replace(energy=_energy_counted(when), needs=1) if when else change


def _energy_counted(word: object) -> str:
    for part in word.walk() if isinstance(word, words.Word) else ():
        if isinstance(part, words.Energy | words.OfType) and part.type:
            return part.type
        if part == words.Is(_SPECIAL):
            return _SPECIAL
    return ""


def _written(subject: str, amount: str, scale: str) -> Change:
    """A sentence of the form "`subject` gets `amount` HP `scale`"."""
    change = Change(int(amount), its_own="this Pok" in subject.replace("This", "this"))
    if "for each" in scale:
        return change._replace(energy=_energy_in(scale), for_each=True)
    if subject.lstrip().startswith("If this Pok") and "Energy" in subject:
        needs = int(found[0]) if (found := re.search(r"\d+", subject)) else 1
        return change._replace(energy=_energy_in(subject), needs=needs)
    return change._replace(only=_filter_of(_FILLER.sub("", subject).strip()))


def _energy_in(phrase: str) -> str:
    """The Energy or the type that a phrase names, by its symbol or else by its word."""
    by_symbol = [energy for energy, symbol in SYMBOLS.items() if symbol in phrase]
    named = by_symbol or [energy for energy in SYMBOLS if energy.title() in phrase]
    return _SPECIAL if "Special" in phrase else next(iter(named), "")


def _filter_of(subject: str) -> words.Filter | None:
    """The Pokémon that a sentence speaks of. A bare `Filter` stands for words that we cannot read."""
    if not subject:
        return None
    if subject in ("Basic", "Stage 1", "Stage 2"):
        return words.Is(subject.lower().replace(" ", ""))
    if "doesn't have a Rule Box" in subject:
        return words.Not(words.Is("rule_box"))
    if subject.endswith("'s"):
        return words.OwnedBy(subject.removesuffix("'s"))
    if len(subject.split()) == 1 and (energy := _energy_in(subject)):
        return words.OfType(energy)  # type: ignore[arg-type]
    return words.AnyOf(words.Named(subject), words.Filter())


def _fits(only: words.Filter | None, pokemon: Printing | None) -> bool | None:
    """None if the catalogue cannot tell."""
    if only is None or pokemon is None:
        return True if only is None else None
    match only:
        case words.Is(tag):
            unsure = tag in _UNRECORDED_TAGS or not pokemon.kind
            return True if tag in tags_of(pokemon) or tag in pokemon.tags else None if unsure else False
        case words.OfType(energy):
            return energy in pokemon.types
        case words.Named(name):
            return pokemon.identity == name
        case words.OwnedBy(trainer):
            return pokemon.identity.startswith(f"{trainer}'s")
        case words.Not(inner):
            return None if (fits := _fits(inner, pokemon)) is None else not fits
        case words.Both(first, second) | words.AnyOf(first, second):
            both, deciding = (_fits(first, pokemon), _fits(second, pokemon)), isinstance(only, words.AnyOf)
            return deciding if deciding in both else None if None in both else not deciding
    return None
