"""The type of a rule, and of its verdicts: kept, breached or not checked."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Final, NamedTuple

from msgspec import Struct

from eventstore import events as e

if TYPE_CHECKING:
    from replay.rules.table import Table

# What a player chooses to do. With a `cause`, the same events are a card's effect.
ACTIONS: tuple[type, ...] = (
    e.PokemonPlayed, e.Evolved, e.CardAttached, e.TrainerPlayed, e.StadiumPlayed, e.StadiumUsed,
    e.AbilityUsed, e.Retreated, e.RetreatFailed, e.AttackUsed, e.TurnEnded,
)  # fmt: skip
# Before one of these, whatever went before must be settled. An Ability can go off in the middle of things.
RESUMPTIONS = frozenset({*ACTIONS, e.TurnStarted} - {e.AbilityUsed})


class Resumption:
    """Stands in a rule's `on` for the first of `RESUMPTIONS` after anything that may leave a duty open."""


class Breach(Struct, frozen=True):
    """A broken rule.

    parameters: The ruleset's keys behind it, if they are not simply all of the rule's.
    recorded, expected: What the match has, and what the ruleset calls for.
    unconfirmed: It rests on a part of a value that no source confirms.
    shaky: It rests on more than a log prints, though its rule is `firm`.
    caveat: What else may excuse it, which makes it only a warning.
    pokemon, more_damage: The Pokémon whose damage is at issue, and how much more of it is due than is recorded.
    """

    message: str
    recorded: str | int = "legal"
    expected: str | int = "illegal"
    parameters: tuple[str, ...] | None = None
    unconfirmed: bool = False
    shaky: bool = False
    caveat: str = ""
    pokemon: int | None = None
    more_damage: int = 0


KEPT: Final = True
NOT_CHECKED: Final = False
# None means that the rule has no bearing on the event.
Verdict = Breach | bool | None
Test = Callable[["Table", Any], Verdict]


class Rule(NamedTuple):
    """One rule. `test` sees each event of the types in `on`, with the table as it is before that event.

    parameters: The keys of the ruleset that it reads. `cards` stands for errata.
    guide: The statements of the two guides that it enforces.
    effects: It also judges an action that is a card's effect.
    procedure: It says how an action is carried out rather than whether it may be, so `allows` does not ask it.
    firm: It rests on printed lines alone. Other rules lean on the importer's reading or on the catalogue's numbers.
    """

    id: str
    text: str
    test: Test
    on: tuple[type, ...]
    parameters: tuple[str, ...]
    guide: tuple[str, ...]
    effects: bool
    procedure: bool
    firm: bool


def rule(
    rule_id: str,
    *on: type,
    parameters: str = "",
    guide: str = "",
    effects: bool = False,
    procedure: bool = False,
    firm: bool = False,
) -> Callable[[Test], Rule]:
    """Make a rule of a function, whose docstring states it."""

    def make(test: Test) -> Rule:
        text = " ".join((test.__doc__ or "").split())
        return Rule(rule_id, text, test, on, tuple(parameters.split()), tuple(guide.split()), effects, procedure, firm)

    return make
