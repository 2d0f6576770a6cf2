"""A list's odds and a trial's findings as tables and sentences, and as rows for scripts."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from eventstore.values import DeckEntry
from replay.play.real_lists import look_up
from replay.regress.measures import Estimate
from replay.regress.report import Row, Section
from replay.regress.wording import figures
from replay.trials.needs import Need
from replay.trials.odds import Odds
from replay.trials.trial import WINS, Attack, Findings
from replay.words import listed

DRAWS_ALONE = (
    "Exact, for a hand that is kept, with one draw a turn. "
    "Searches, draw cards and the opponent's mulligans are not counted."
)
_TURNS_SHOWN = 3


class Chance(NamedTuple):
    """One exact chance. It is shown in the `table`, in the row of its `card`, under its `figure`."""

    table: str
    card: str
    figure: str
    chance: Fraction


def chances_of(odds: Odds, combinations: Sequence[Sequence[Need]], turn: int) -> Iterator[Chance]:
    """Every exact chance of a list. Draws are for the opening hand and the last few turns up to `turn`."""
    turns = (0, *range(max(turn - _TURNS_SHOWN, 0) + 1, turn + 1))

    def draws(table: str, needs: Sequence[Need]) -> Iterator[Chance]:
        for each in turns:
            figure = f"by turn {each}" if each else "in the opening hand"
            yield Chance(table, " + ".join(map(str, needs)), figure, odds.by_turn(needs, each))

    yield Chance("Mulligan", "No Basic Pokémon", "in a hand", odds.mulligan)
    for name, _ in odds.basics.most_common():
        yield Chance("Starters", name, "can start", odds.can_start(name))
        yield Chance("Starters", name, "must start", odds.forced_start(name))
    for needs in combinations:
        yield from draws("Combinations", needs)
    for name in odds.copies:
        yield from draws("Cards", [Need((name,))])
        prized = odds.prized(name)
        yield Chance("Cards", name, "any prized", 1 - prized[0])
        if len(prized) > 2:
            yield Chance("Cards", name, "2 or more prized", sum(prized[2:], Fraction()))
        yield Chance("Cards", name, "all prized", prized[-1])


def percent(chance: float | Fraction) -> str:
    """Only a certainty is shown as 0% or 100%."""
    if chance in (0, 1):
        return f"{float(chance):.0%}"
    return "<0.1%" if chance < 0.001 else ">99.9%" if chance > 0.999 else f"{float(chance):.1%}"


def exact_tables(versions: Sequence[Odds], combinations: Sequence[Sequence[Need]], turn: int) -> list[Section]:
    """For two versions, a cell has both chances if they differ, and only cards whose numbers differ are listed."""
    tables: dict[str, dict[str, dict[str, str]]] = {}
    for (table, card, figure), chances in _side_by_side(versions, combinations, turn).items():
        copies = dict.fromkeys(str(odds.copies[card]) for odds in versions)
        if table == "Cards" and len(copies) < len(versions):
            continue
        start = {"card": card, "copies": " → ".join(copies)} if table in ("Cards", "Starters") else {"card": card}
        tables.setdefault(table, {}).setdefault(card, start)[figure] = " → ".join(dict.fromkeys(map(percent, chances)))
    sections = []
    for table, rows in tables.items():
        columns = max(rows.values(), key=len)
        sections.append(Section(table, [{name: row.get(name, "") for name in columns} for row in rows.values()]))
    return sections


def _side_by_side(
    versions: Sequence[Odds], combinations: Sequence[Sequence[Need]], turn: int
) -> dict[tuple[str, str, str], list[Fraction]]:
    """Each chance in each version. One that a version lacks is of a card that it lacks, and so is nil."""
    found = [{each[:3]: each.chance for each in chances_of(odds, combinations, turn)} for odds in versions]
    return {key: [each.get(key, Fraction()) for each in found] for chances in found for key in chances}


def exact_rows(versions: Sequence[Odds], combinations: Sequence[Sequence[Need]], turn: int) -> Iterator[Row]:
    for (table, card, figure), chances in _side_by_side(versions, combinations, turn).items():
        row = {"card": None, "figure": "mulligan"} if table == "Mulligan" else {"card": card, "figure": figure}
        after = {"after": float(chances[1]), "change": float(chances[1] - chances[0])} if chances[1:] else {}
        yield {**row, "simulated": False, "chance": float(chances[0]), **after}


def swapped(before: Odds, after: Odds) -> str:
    """Such as `+1 Judge, −1 Iono`, or nothing if the lists have the same names."""
    added = (f"+{count} {name}" for name, count in (after.copies - before.copies).items())
    cut = (f"−{count} {name}" for name, count in (before.copies - after.copies).items())
    return ", ".join([*added, *cut])


def stand_in_notes(entries: Sequence[DeckEntry]) -> list[str]:
    """A few cards that are no Basic Pokémon let their player keep a hand, if they choose to."""
    cards = dict.fromkeys(look_up(entry).card for entry in entries)
    return [
        f"{card.name} may start in place of a Basic Pokémon. The exact odds take it that you do not keep such a hand."
        for card in cards
        if card and card.kind != "basic" and "starts_active" in card.exempt
    ]


def played_table(findings: Findings) -> Section:
    if findings.changes:
        rows = [figures(each) for each in findings.changes.values()]
        rows[-1] |= {"before": "", "after": ""}  # A bot's win rate would be taken for the deck's.
        return Section("What the swap changes, simulated", rows)
    by_pokemon: dict[str, dict[str, str]] = {}
    for attack, rate in findings.rates.items():
        row = by_pokemon.setdefault(attack.pokemon, {"attacker": attack.pokemon or "Any Pokémon"})
        row[f"{attack.order}, by turn {attack.turn}"] = f"{rate.share:.0%} ({100 * rate.low:.0f}–{100 * rate.high:.0f})"
    return Section("Early attacks, simulated", list(by_pokemon.values()))


def played_rows(findings: Findings) -> Iterator[Row]:
    def named(key: Attack | str) -> Row:
        if isinstance(key, str):
            return {"card": None, "figure": "wins", "simulated": True}
        return {
            "card": key.pokemon or None,
            "figure": f"attacks by turn {key.turn} going {key.order}",
            "simulated": True,
        }

    for attack, rate in findings.rates.items() if not findings.changes else ():
        yield {**named(attack), "chance": rate.share, "low": rate.low, "high": rate.high, "matches": rate.matches}
    for key, each in findings.changes.items():
        rates = {"chance": None, "after": None} if key == WINS else {"chance": each.before, "after": each.after}
        change = {"change": each.change, "low": each.low, "high": each.high, "verdict": each.verdict}
        yield {**named(key), **rates, **change, "matches": each.pairs}


def conclusion(findings: Findings) -> list[str]:
    """What a swap changes, or that no difference shows, and how large a change in wins may have been missed."""
    if not findings.changes:
        return []
    changes, wins = findings.changes.values(), findings.changes[WINS]

    def told(each: Estimate) -> str:
        return "{measure}: {change} points ({95% interval}).".format_map(figures(each))

    said = [told(each) for each in changes if each.clear]
    said = said or [f"No difference shows in {findings.matches:,} paired matches."]
    leaning = [each for each in changes if each.verdict.startswith("perhaps")]
    said += [f"{told(each)} That may be chance, which more matches would tell." for each in leaning]
    if not wins.clear and wins not in leaning:
        said.append(f"Any change in the bot's wins is likely within {figures(wins)['95% interval']} points.")
    return said


def how_simulated(findings: Findings, rivals: Sequence[str]) -> str:
    against = listed(rivals) if len(rivals) <= 3 else f"{len(rivals)} decks in turn"
    played = "each version on the same shuffles" if findings.changes else "each figure with its 95% interval"
    return (
        f"Simulated: a bot played {findings.matches:,} matches against {against}, half going first, {played}. "
        "It looks little ahead, so these figures describe the bot, and you may do better or worse."
    )
