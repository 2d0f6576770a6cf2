"""What a rules change does to one recorded match."""

from bisect import bisect
from collections.abc import Collection, Iterator, Sequence
from math import inf

from msgspec import Struct
from msgspec.structs import replace

from eventstore import events as e
from eventstore.events import MatchEvent
from replay.boards.board import Pokemon
from replay.boards.fold import apply, start
from replay.boards.match import Match
from replay.rules import RULES, Finding, Ruleset
from replay.rules.book import DAMAGE_RULES
from replay.rules.table import Table

KNOCK_OUT_RULES = ("knock-out", "knock-out-due")
_HEALTH_EVENTS = (e.DamageDealt, e.CountersPlaced, e.Healed, e.HpChanged)
_FATES = ("in play", "Knocked Out")


class Change(Struct, frozen=True):
    """A step that two rulesets judge differently.

    before, after: What each calls for; `legal` or `illegal` for an action.
    parameters: The keys behind it, of those in which the rulesets differ.
    caveat: Why the referee is less than sure, if it is.
    line, turn: The line of the match's source, and the turn as its board counts it.
    """

    step: int
    rule: str
    before: str | int
    after: str | int
    message: str
    parameters: tuple[str, ...] = ()
    caveat: str = ""
    line: int | None = None
    turn: int = 0


def changes_between(
    match: Match, rulesets: Sequence[Ruleset], findings: Sequence[list[Finding]], keys: Collection[str]
) -> list[Change]:
    """The steps at which two rulesets' findings differ, and the Knock Outs that follow from them.

    Where a ruleset finds nothing, it calls for what was recorded. So the match need not have been played under either.
    """
    old, new = ({_point(finding): finding for finding in each} for each in findings)
    changed: list[tuple[Change, int | None]] = []
    causes: dict[int, list[Change]] = {}
    for pair in ((old.get(point), new.get(point)) for point in old | new):
        if change := _change(*pair, keys):
            pokemon = next((each.pokemon for each in pair if each and each.pokemon is not None), None)
            changed.append((change, pokemon))
            if pokemon is not None and _more_damage(pair[0]) != _more_damage(pair[1]):
                causes.setdefault(pokemon, []).append(change)
    # The referee weighs a Knock Out by the recorded damage, which for these Pokémon no longer holds.
    changes = [change for change, pokemon in changed if change.rule not in KNOCK_OUT_RULES or pokemon not in causes]
    if causes:
        changes += _knock_outs(match, rulesets, findings, causes, keys)
    changes.sort(key=lambda change: change.step)
    return _with_turns(match, changes) if changes else []


def _with_turns(match: Match, changes: list[Change]) -> list[Change]:
    starts = [(0, 0), *((step, event.turn) for step, event in enumerate(match.events) if type(event) is e.TurnStarted)]
    return [replace(change, turn=starts[bisect(starts, (change.step, inf)) - 1][1]) for change in changes]


def _point(finding: Finding) -> tuple[int, str]:
    """What makes two findings comparable. Rulesets may blame one wrong figure on different stages of its damage."""
    return finding.step, "damage" if finding.rule in DAMAGE_RULES else finding.rule


def _more_damage(finding: Finding | None) -> int:
    return finding.more_damage if finding else 0


def _change(old: Finding | None, new: Finding | None, keys: Collection[str]) -> Change | None:
    found = [finding for finding in (new, old) if finding]
    before, after = (each.expected if each else found[0].recorded for each in (old, new))
    if before == after:
        return None
    lead = next((each for each in found if any(key in keys for key in each.parameters)), found[0])
    behind = [key for key in keys if any(key in each.parameters for each in found)]
    behind = behind or [key for key in keys if key.partition(".")[0] in RULES[lead.rule].parameters]
    message = new.message if new else f"No longer a breach: {lead.message}"
    return Change(lead.step, lead.rule, before, after, message, tuple(behind), lead.caveat, lead.line)


def _knock_outs(
    match: Match,
    rulesets: Sequence[Ruleset],
    findings: Sequence[list[Finding]],
    causes: dict[int, list[Change]],
    keys: Collection[str],
) -> Iterator[Change]:
    """Add up the damage of each Pokémon in `causes` under both rulesets, until one Knocks it Out and one does not."""
    board = start(match.header, match.id)
    tables = [Table(match.header, ruleset, board) for ruleset in rulesets]
    owed = [{(each.step, each.pokemon): each.more_damage for each in found if each.more_damage} for found in findings]
    extra = {pokemon: [0, 0] for pokemon in causes}  # The damage beyond the record, under each ruleset.
    for step, event in enumerate(match.events[1:], 1):
        apply(board, event, match.id)
        seat, hit = _whose_health(event)
        if hit is None or hit not in extra or not (pokemon := board.sides[seat].find(hit)):
            continue
        # After a full heal, the record does not say how much more the card could have taken off.
        healed = not pokemon.damage and isinstance(event, e.Healed)
        extra[hit] = [
            0 if healed else more + due.get((step, hit), 0) for more, due in zip(extra[hit], owed, strict=True)
        ]
        damage = [max(pokemon.damage + more, 0) for more in extra[hit]]
        hp = [table.max_hp(pokemon) or 0 for table in tables]
        lethal = [0 < most <= taken for most, taken in zip(hp, damage, strict=True)]
        if any(lethal):
            del extra[hit]
        if all(hp) and lethal[0] != lethal[1]:
            behind = [key for cause in causes[hit] if cause.step <= step for key in cause.parameters]
            behind += [key for table in tables for key in table.errata(pokemon.name, "hp") if key in keys]
            yield Change(
                step, KNOCK_OUT_RULES[lethal[1]], _FATES[lethal[0]], _FATES[lethal[1]],
                _fate(tables[1].title(seat, pokemon), damage[1], hp[1]), tuple(dict.fromkeys(behind)),
                _doubt(pokemon), event.line,
            )  # fmt: skip


def _whose_health(event: MatchEvent) -> tuple[int, int | None]:
    """The seat and the id of the Pokémon whose damage or HP an event changes, if any."""
    if type(event) is e.CountersMoved:
        return event.to_seat, event.to_pokemon
    if isinstance(event, _HEALTH_EVENTS):
        return event.seat, event.pokemon
    return 0, None


def _fate(title: str, damage: int, hp: int) -> str:
    return f"{title} would {'be Knocked Out' if damage >= hp else 'stay in play'}, with {damage} damage and {hp} HP."


def _doubt(pokemon: Pokemon) -> str:
    return "" if pokemon.certain else "The log allows another reading of its damage."
