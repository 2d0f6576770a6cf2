"""A `Power` is an upper bound on what one text can do towards Prize cards. Any doubt raises the bound."""

from operator import add
from typing import Literal, NamedTuple

from replay.scripts.language import Filter, Modify, Pokemons
from replay.solver.ranges import times

Means = Literal[
    "anything",  # It can do something that is not weighed here, so nothing can be ruled out.
    "gust", "switch",  # It changes the opposing Active Pokémon, or its player's own.
    "strips",  # It takes attached cards off, or the Stadium away.
    "hastens", "skips",  # It evolves a Pokémon sooner than the rules would, or past Stage 1.
    "benches_any",  # It puts Evolution cards straight into play.
    "replays",  # It takes its player's Pokémon out of play, whose Abilities may then be used afresh.
    "hurts_itself", "hurts_own",  # It may Knock Out its own Pokémon, or another of that player's.
    "devolves",  # It takes opposing Pokémon back to earlier stages.
    "poisons", "burns", "copies",
    "other",  # It changes something that bears on Prize cards only by way of another text, as healing does.
]  # fmt: skip

_COPIES_MAX = 40  # So many of one modifier are as good as any number.


class Harm(NamedTuple):
    """Damage to the opposing side, counters included.

    hit, hits: An attack's damage to the Active Pokémon before Weakness, and in how many parts it comes.
    front: More on the Active Pokémon. bench, free: To share out among the Bench, or among all. each: On every one.
    outright: How many Pokémon it may Knock Out, whatever their HP.
    """

    hit: float = 0
    hits: float = 0
    front: float = 0
    bench: float = 0
    free: float = 0
    each: float = 0
    outright: float = 0

    def plus(self, other: "Harm") -> "Harm":
        return Harm(*map(add, self, other))


NO_HARM = Harm()


class Source(NamedTuple):
    """So many cards that a text takes from a pile of its player's, or with the zone `attached`, from their Pokémon.

    to: For cards that it attaches, who may get them.
    """

    zone: str
    only: Filter | None
    most: float
    to: Pokemons | None = None
    puts_in_play: bool = False


class Power(NamedTuple):
    """draws: The most cards of its player's deck that it turns up.
    passives: Each with whether it speaks to the opponent of the player to move.
    """

    harm: Harm = NO_HARM
    more_prizes: float = 0
    draws: float = 0
    means: frozenset[Means] = frozenset()
    sources: tuple[Source, ...] = ()
    passives: tuple[tuple[Modify, bool], ...] = ()

    def plus(self, other: "Power", *, either: bool = False) -> "Power":
        """Both, or with `either`, the better of the two in each respect."""
        if self is NO_POWER or other is NO_POWER:
            return other if self is NO_POWER else self
        join = max if either else add
        return Power(
            Harm(*map(join, self.harm, other.harm)),
            join(self.more_prizes, other.more_prizes),
            join(self.draws, other.draws),
            self.means | other.means,
            self.sources + other.sources,
            self.passives + other.passives,
        )

    def repeated(self, count: float) -> "Power":
        return Power(
            Harm(*(times(part, count) for part in self.harm)),
            times(self.more_prizes, count),
            times(self.draws, count),
            self.means,
            tuple(each._replace(most=times(each.most, count)) for each in self.sources),
            self.passives * int(min(count, _COPIES_MAX)),
        )


NO_POWER = Power()


def can(*means: Means) -> Power:
    return Power(means=frozenset(means))
