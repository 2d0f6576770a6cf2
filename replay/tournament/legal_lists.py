"""An event's decklists against its format, with the event's own bans and special rules, on its day."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from eventstore.errors import InputError
from eventstore.tournament import BannedCard
from eventstore.values import DeckEntry
from replay.cards import Catalogue
from replay.cards.sets import sets_called
from replay.legality import Fault, Format, ListChecker
from replay.legality.format import Ban
from replay.legality.loading import parse_format, read_format_file, shipped_format, shipped_formats
from replay.tournament.model import Tournament

# Limitless documents no list of these codes, so only those that real events have shown are read.
_SPECIAL_RULES: dict[str, dict[str, object]] = {"NO_RULEBOX": {"rule_box": False}, "1PRIZE": {"most_prizes": 1}}
_ANY_CARDS = Format(id="", name="any format")
_FEW_LISTS = 3  # So few cannot show that a guess at the format is wrong.
_SET_IT = "Set it under Files and settings, or with `prizelog tournament set ID --format`."

_Lists = Mapping[str, Sequence[DeckEntry]]


class ListVerdicts(NamedTuple):
    """`faults` is by player. `doubts` says what of the event's format could not be read or applied."""

    faults: dict[str, list[Fault]]
    doubts: list[str]


def format_settings(source: str) -> dict[str, str]:
    """The settings that give an event a shipped format or that of a TOML file. An empty source takes them back."""
    if not source.strip():
        return {"card_format": "", "format_file": ""}
    if shipped := shipped_format(source):
        return {"card_format": shipped.id, "format_file": ""}
    return own_format_settings(read_format_file(source), Path(source).name)


def own_format_settings(text: str, file_name: str) -> dict[str, str]:
    """The event keeps the file's text, so that it needs no file beside it."""
    return {"card_format": parse_format(text, file_name).id, "format_file": text}


def stated_format(tournament: Tournament) -> Format | None:
    """The format that an event's file or organiser names, if it is one that we have."""
    if text := tournament.settings.format_file:
        return parse_format(text, tournament.format)
    return shipped_format(tournament.format)


def check_lists(tournament: Tournament, lists: _Lists, catalogue: Catalogue) -> ListVerdicts:
    if not lists:
        return ListVerdicts({}, [])
    try:
        stated = stated_format(tournament)
    except InputError as error:
        return _unchecked(tournament, lists, catalogue, f"Its format cannot be read. {error}")
    if stated:
        return _check(tournament, stated, lists, catalogue)
    if tournament.format:
        return _unchecked(tournament, lists, catalogue, f"Its format, “{tournament.format}”, is not one that ships.")
    return _check_by_guess(tournament, lists, catalogue)


def _check_by_guess(tournament: Tournament, lists: _Lists, catalogue: Catalogue) -> ListVerdicts:
    """TOM's files and typed sheets name no format. It is taken to be the first that most of the lists fit."""
    for format_ in shipped_formats():
        verdicts = _check(tournament, format_, lists, catalogue)
        refused = sum(any(map(_rests_on_format, faults)) for faults in verdicts.faults.values())
        if refused * 2 <= len(lists) or len(lists) <= _FEW_LISTS:
            guessed = f"The event names no format, so its lists were checked as {format_.name}. {_SET_IT}"
            return ListVerdicts(verdicts.faults, [*verdicts.doubts, *([guessed] if refused else [])])
    return _unchecked(tournament, lists, catalogue, "The event names no format, and most of its lists fit none.")


def _rests_on_format(fault: Fault) -> bool:
    return fault.kind in ("banned", "not-in-format", "restricted")


def _unchecked(tournament: Tournament, lists: _Lists, catalogue: Catalogue, why: str) -> ListVerdicts:
    verdicts = _check(tournament, _ANY_CARDS, lists, catalogue)
    note = f"{why} Its lists were checked only against the deck rules and its own bans. {_SET_IT}"
    return ListVerdicts(verdicts.faults, [note, *verdicts.doubts])


def _check(tournament: Tournament, format_: Format, lists: _Lists, catalogue: Catalogue) -> ListVerdicts:
    format_, doubts = _with_own_rules(tournament, format_)
    checkers = [ListChecker(format_, day, catalogue, in_person=where) for day, where in _occasions(tournament)]
    faults = {}
    for player, cards in lists.items():
        faults[player] = checkers[0].faults(cards)
        if any(map(_rests_on_format, faults[player])):
            faults[player] = min((checker.faults(cards) for checker in checkers), key=len)
    if not tournament.day and any(each.kind == "not-in-format" for found in faults.values() for each in found):
        doubts.append("The event has no date, so its lists were checked as of today. Set its day.")
    return ListVerdicts(faults, [*doubts, *checkers[0].doubts()])


def _occasions(tournament: Tournament) -> Iterator[tuple[date, bool]]:
    """Each day, and whether in person, by which the event may have gone. A list need only be legal on one."""
    about, paper = tournament.about, tournament.settings.paper
    day = date.fromisoformat(tournament.day) if tournament.day else date.today()
    if paper is None:  # An event on tables that is not sanctioned may follow either calendar.
        paper = True if about.format in ("tom", "pokedata") else False if about.online else None
    for in_person in (False, True) if paper is None else (paper,):
        yield day, in_person
        if about.format == "limitless" and not tournament.settings.date and day > date.min:
            yield day - timedelta(days=1), in_person  # Its dates are in UTC, where an American evening is the next day.


def _with_own_rules(tournament: Tournament, format_: Format) -> tuple[Format, list[str]]:
    about, doubts = tournament.about, []
    bans = []
    for card in about.banned:
        if ban := _ban(card):
            bans.append(ban)
        else:
            written = " ".join(filter(None, (card.name, card.set, card.number)))
            doubts.append(f"Its ban on “{written}” cannot be read, and was not checked.")
    for code in about.special_rules:
        if code.upper() in _SPECIAL_RULES:
            format_ = replace(format_, **_SPECIAL_RULES[code.upper()])
        else:
            doubts.append(f"Its special rule “{code}” cannot be read, and was not checked.")
    if about.banned or about.special_rules:
        name = f"this event's {format_.name}" if format_.id else "this event"
        format_ = replace(format_, name=name, bans=(*format_.bans, *bans))
    return format_, doubts


def _ban(card: BannedCard) -> Ban | None:
    name = "" if card.name == "*" else card.name
    if card.set and card.number:
        code = next((each.code for each in sets_called(card.set) if each.code), card.set)
        place = f"{code} {card.number}"
        return Ban(card=name, prints=(place,)) if len(place.split()) == 2 else None
    return Ban(card=name, set=card.set) if (name or card.set) and not card.number else None
