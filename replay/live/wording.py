"""The wording of a battle log in each language: the tables in `languages/`, and the patterns made from them."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from itertools import pairwise
from typing import cast, get_args

from eventstore.values import CoinFace, Condition, Ending
from replay.live.statements import Detail, Place, Step

__all__ = ["HANDLE_LENGTH_MAX", "LANGUAGES", "NAME_LENGTH_MAX", "Pattern", "Wording", "wording"]

LANGUAGES = ("en", "de", "fr", "it", "es", "es_la", "ptbr")

HANDLE_LENGTH_MAX = 64  # The client allows 16.
NAME_LENGTH_MAX = 120  # The longest card name has 56 characters, and a card id adds up to 20.
TEXT_LENGTH_MAX = 500  # A choice can quote a card's text.

PLAYER_SLOTS = frozenset({"seat", "owner", "from_owner", "opponent"})
NAME_SLOTS = frozenset({"cards", "pokemon", "from_pokemon", "name"})

_SLOT = re.compile(r"\{(\w+)\}")
_NAME = f".{{1,{NAME_LENGTH_MAX}}}?"
_SLOT_BODIES = {
    **dict.fromkeys(PLAYER_SLOTS, r"\1|\2"),
    **dict.fromkeys([*NAME_SLOTS, "label"], _NAME),
    **dict.fromkeys(["count", "counters"], "[0-9]{1,3}"),
    "amount": "[0-9]{1,5}",
    **dict.fromkeys(["weakness", "resistance"], "[-+]?[0-9]{1,5}"),
    "energy_type": "[^.!]{1,40}?",
    "reason": r"(?:[^.!]|(?<=\b[A-Z])\.){1,200}[.!]?",  # It may hold "K.O."
    "text": f".{{1,{TEXT_LENGTH_MAX}}}?",
}
# A sentence is matched behind the two handles, each on a line of its own, and player slots refer back to them.
# So handles match literally, and yet no pattern is compiled for one log alone.
_HANDLES = r"([^\n]++)\n([^\n]++)\n"
# These two parts of a turn header stay English in every language.
_TURN_NUMBER = r"(?:Turn ?# ?[0-9]{1,4} ?- ?)?"
_UNFILLED_PLAYER = r"|\[playerName\]"


class Pattern:
    """One way to word one kind of line.

    kind: A statement's kind, or a part that belongs to the statement before it, such as "weakness".
    closed: It ends with a full stop or the like, so its end is plain even if the next line is joined to it.
    free_start, free_end: It starts with a name, or ends with free text, and so may swallow its neighbour.
    rivals: Slots for two names that only the template's words part, with those words.
    """

    def __init__(self, key: str, template: str, bodies: Mapping[str, str]) -> None:
        self.kind, _, variant = key.partition("-")
        self.place = cast(Place, variant) if variant in get_args(Place) else None
        self.template = template
        self._bodies = bodies
        parts = _SLOT.split(template)
        self.literals, self.slots = parts[::2], parts[1::2]
        self.needle = max(self.literals, key=len)
        self.words = frozenset(word for word in template.split(" ") if "{" not in word)
        self.closed = template.endswith((".", "!"))
        self.free_start = not self.literals[0] and self.slots[0] in (*NAME_SLOTS, "reason")
        self.free_end = template.endswith("{text}")
        self.rivals = [
            (left, between, right)
            for (left, right), between in zip(pairwise(self.slots), self.literals[1:], strict=False)
            if left in NAME_SLOTS and right in NAME_SLOTS
        ]

    @cached_property
    def regex(self) -> re.Pattern[str]:
        lead = _TURN_NUMBER if self.kind == "turn" else ""
        return re.compile(_HANDLES + lead + _source(self.template, self._bodies) + (r"\Z" if self.closed else ""))

    def priority(self) -> tuple[int, int]:
        """Try first what is least able to fit another kind of line: headers, then the anchored, then the wordy."""
        if self.kind == "setup":  # A handle can start with this word.
            return 4, 0
        group = 3 if self.free_start else 2 if self.free_end else 1 if self.closed else 0
        return group, -sum(map(len, self.literals))


class Wording:
    """One language's table.

    lines: The templates under each key, as format strings. The first is the client's present wording.
    """

    def __init__(self, language: str) -> None:
        path = files("replay.live") / "languages" / f"{language}.toml"
        sections = tomllib.loads(path.read_text(encoding="utf-8"))
        table = {
            name: {key: [value] if isinstance(value, str) else value for key, value in section.items()}
            for name, section in sections.items()
        }
        self.language = language
        self.lines: dict[str, list[str]] = table["lines"]
        self.words: dict[str, list[str]] = table["words"]
        self.breakdown: dict[str, list[str]] = table["breakdown"]
        self.coins = cast(dict[str, CoinFace], _by_word(table["coins"]))
        self.conditions = cast(dict[str, Condition], _by_word(table["conditions"]))
        self.hidden_cards = frozenset(word.lower() for word in self.words["hidden_card"])
        self._endings = cast(dict[str, Ending], _by_word(table["endings"]))
        self._bodies = _SLOT_BODIES | {"coin": _any_of(self.coins), "condition": _any_of(self.conditions)}
        self.candidates = lru_cache(maxsize=2048)(self._candidates)

    @cached_property
    def patterns(self) -> list[Pattern]:
        turn = self._bodies | {"seat": self._bodies["seat"] + _UNFILLED_PLAYER}
        patterns = [
            Pattern(key, template, turn if key == "turn" else self._bodies)
            for key, templates in self.lines.items()
            for template in templates
        ]
        return sorted(patterns, key=Pattern.priority)

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        return frozenset(word for pattern in self.patterns if pattern.closed for word in pattern.words)

    @cached_property
    def sentence_sign(self) -> re.Pattern[str]:
        """Something that every sentence holds: a full stop, or the words of one that has none."""
        needles = {pattern.needle for pattern in self.patterns if not pattern.closed}
        return re.compile("|".join([r"\.", "!", *map(re.escape, sorted(needles))]))

    def _candidates(self, words: frozenset[str]) -> list[Pattern]:
        """The few patterns that can fit a sentence with these words of the vocabulary, in the order to try them."""
        return [pattern for pattern in self.patterns if not pattern.closed or pattern.words <= words]

    def after_player(self, *keys: str) -> str:
        """Regex source for what follows the handle, in those lines under these keys that start with one."""
        templates = [template for key in keys for template in self.lines[key] if template.startswith("{seat}")]
        return "|".join(_source(template.removeprefix("{seat}"), self._bodies, named=False) for template in templates)

    @cached_property
    def several_cards(self) -> re.Pattern[str]:
        return re.compile(_source(self.words["several_cards"][0], self._bodies))

    @cached_property
    def bullets(self) -> list[re.Pattern[str]]:
        bodies = self._bodies | {"amount": "[-+]?[0-9]{1,5}"}
        return [re.compile(_source(template, bodies)) for template in self.breakdown["bullet"]]

    @cached_property
    def _labels(self) -> list[tuple[Step, re.Pattern[str]]]:
        steps: tuple[Step, ...] = ("total", "weakness", "resistance", "effect")
        return [(step, re.compile(_source(text, self._bodies))) for step in steps for text in self.breakdown[step]]

    def detail(self, label: str, amount: int) -> Detail:
        """Sort a bullet of a damage breakdown by its label. Any that the table lacks is the attack's own text."""
        for step, regex in self._labels:
            if found := regex.fullmatch(label):
                return Detail(step, found.groupdict().get("label", label), amount)
        return Detail("base", label, amount)

    def starts_reason(self, text: str) -> bool:
        """Whether text starts as the known reasons for an ending do, which helps to part one from a joined list."""
        return text.startswith(tuple(self.words["reason_starts"]))

    def endings(self, reason: str) -> tuple[Ending, ...]:
        """The ways of ending that a reason's keywords point to, in the table's order."""
        reason = reason.lower()
        return tuple(dict.fromkeys(ending for keyword, ending in self._endings.items() if keyword in reason))


@cache
def wording(language: str) -> Wording:
    return Wording(language)


def _by_word(section: Mapping[str, list[str]]) -> dict[str, str]:
    return {word.lower(): meaning for meaning, words in section.items() for word in words}


def _any_of(words: Iterable[str]) -> str:
    return f"(?i:{'|'.join(map(re.escape, words))})"


def _source(template: str, bodies: Mapping[str, str], named: bool = True) -> str:
    """Regex source for a template. A slot that comes twice is captured once."""
    parts = _SLOT.split(template)
    source, seen = re.escape(parts[0]), set()
    for slot, literal in zip(parts[1::2], parts[2::2], strict=True):
        group = f"?P<{slot}>" if named and slot not in seen else "?:"
        source += f"({group}{bodies[slot]}){re.escape(literal)}"
        seen.add(slot)
    return source
