"""The real lists and matches that a ban or a rotation touches."""

from collections import Counter
from collections.abc import Sequence
from concurrent.futures import Executor
from typing import NamedTuple

from eventstore.values import DeckEntry
from replay.boards.match import Match
from replay.home.decks import saved_decks
from replay.home.library import Library, Problem
from replay.regress.bans import Ban
from replay.regress.mapping import Progress, map_matches, quietly
from replay.regress.report import Case, Report, Row, Section

_ROWS_MAX = 25  # Of a table for people. Scripts get every row.


class Share(NamedTuple):
    touched: int = 0
    total: int = 0


class EventsTouched(NamedTuple):
    """Of the stored tournaments' lists, those that hold a refused card.

    decks: The lists of each archetype that has any such.
    cards: For each refused card's name, the lists that hold it, and why it is refused.
    pairings: The matches in which either player had such a list, of those in which a list is known.
    sample: The events are samples, and invented.
    """

    lists: Share = Share()
    pairings: Share = Share()
    decks: dict[str, Share] = {}
    cards: dict[str, tuple[int, str]] = {}
    sample: bool = False


class Touched(NamedTuple):
    """`saved` and `logs` have the refused cards of each saved deck and each recorded match, which may be none.

    reasons: Why each card of `logs` is refused.
    """

    events: EventsTouched
    saved: dict[str, list[str]]
    logs: dict[str, list[str]]
    problems: list[Problem]
    reasons: dict[str, str]


def touched_by(
    ban: Ban,
    library: Library,
    events: EventsTouched,
    executor: Executor | None = None,
    progress: Progress = quietly,
) -> Touched:
    """A log gives a card's name, so it counts only if every card of that name is refused. Bots' matches never count."""
    saved = {deck.name: _names(ban.refused(deck.cards)) for deck in saved_decks(library)}
    simulated = set(library.ids("simulated"))
    ids = [match for match in library.ids() if match not in simulated]
    logs, problems = {}, []
    for match, shown in zip(ids, map_matches(_cards_shown, library, ids, executor, progress), strict=True):
        if isinstance(shown, Problem):
            problems.append(shown)
        elif shown:
            logs[match] = _names(ban.refused(DeckEntry(1, name) for name in shown))
    refused = {name for names in logs.values() for name in names}
    return Touched(events, saved, logs, problems, {name: ban.why_refused(DeckEntry(1, name)) for name in refused})


def _cards_shown(match: Match) -> list[str]:
    return [card.identity or card.name for card in match.header.cards] if match.has_board else []


def _names(entries: Sequence[DeckEntry]) -> list[str]:
    return list(dict.fromkeys(entry.name for entry in entries))


def shares_of(touched: Touched) -> dict[str, Share]:
    """How much is touched of each kind of thing that the home has."""
    kind = "sample" if touched.events.sample else "tournament"
    shares = {
        f"{kind} lists": touched.events.lists,
        f"{kind} matches": touched.events.pairings,
        "recorded matches": Share(sum(map(bool, touched.logs.values())), len(touched.logs)),
        "saved decks": Share(sum(map(bool, touched.saved.values())), len(touched.saved)),
    }
    return {what: share for what, share in shares.items() if share.total}


def touched_tables(touched: Touched) -> dict[str, list[Row]]:
    events, in_logs = touched.events, Counter(name for names in touched.logs.values() for name in names)
    cards = sorted({*events.cards, *in_logs}, key=lambda name: (-events.cards.get(name, (0,))[0], -in_logs[name], name))
    return {
        "Refused cards": [
            {"card": name, "lists": lists, "recorded_matches": in_logs[name], "why": why}
            for name in cards
            for lists, why in [events.cards.get(name) or (0, touched.reasons[name])]
        ],
        "Decks": [{"deck": deck, "lists": lists, "of": total} for deck, (lists, total) in events.decks.items()],
        "Saved decks": [
            {"saved_deck": deck, "cards": ", ".join(names)} for deck, names in touched.saved.items() if names
        ],
        "Recorded matches": [
            {"match": match, "cards": ", ".join(names)} for match, names in touched.logs.items() if names
        ],
    }


def touched_report(ban: Ban, touched: Touched) -> Report:
    shares, tables = shares_of(touched), touched_tables(touched)
    summary = [f"It touches {count:,} of {total:,} {what}." for what, (count, total) in shares.items()]
    summary = summary or ["There are no tournament lists, recorded matches or saved decks for it to touch."]
    sections = [
        Section(title + f", the first {_ROWS_MAX} of {len(rows):,}" * (len(rows) > _ROWS_MAX), rows[:_ROWS_MAX])
        for title, rows in tables.items()
    ]
    rows = [{"what": what, **share._asdict()} for what, share in shares.items()]
    cases = [Case(what, f"{count:,} of {total:,} are touched" * bool(count)) for what, (count, total) in shares.items()]
    cases += [Case(match, error=problem) for match, problem in touched.problems]
    every = [*rows, *(row for table in tables.values() for row in table)]
    return Report(ban.title[0].upper() + ban.title[1:], [*summary, *ban.doubts], sections, every, cases)
