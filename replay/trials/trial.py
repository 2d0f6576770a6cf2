"""A list, or two versions of it, played by a bot on many seeds. Its figures describe that bot's play."""

from collections import Counter
from collections.abc import Sequence
from concurrent.futures import Executor
from functools import partial
from itertools import product
from pathlib import Path
from typing import Literal, NamedTuple

from eventstore.errors import InputError
from eventstore.values import DeckEntry
from replay.intervals import PAIRS_MIN, wilson_ends
from replay.parallel.runs import Progress, Run, quietly
from replay.play import Deck, match_seeds
from replay.play.cards import NAME_MAX
from replay.play.engine import check_decks, rivals_of
from replay.play.real_lists import lines_of
from replay.regress.measures import Estimate, estimate
from replay.rules import load_ruleset
from replay.scripts.home_cards import HomeCards
from replay.trials.playing import LAST_TURN, Played, goes_first, play_seed

NamedList = tuple[str, Sequence[DeckEntry]]
Order = Literal["first", "second"]

MATCHES_MIN = 2 * PAIRS_MIN
WINS = "Wins against the same bot"
TURNS = (2, LAST_TURN)
ORDERS: tuple[Order, ...] = ("first", "second")
_ATTACKERS_MAX = 3  # Each further measure makes a change in any of them harder to be sure of.
_RARE = 0.03


class Attack(NamedTuple):
    """An attack by one of the player's own turns. `pokemon` is empty for an attack by any."""

    pokemon: str
    turn: int
    order: Order

    def __str__(self) -> str:
        return f"{self.pokemon or 'Any Pokémon'} attacks by turn {self.turn}, going {self.order}"

    def happened_in(self, played: Played) -> bool:
        return any(turn <= self.turn and self.pokemon in ("", name) for name, turn in played.attacks.items())


class Rate(NamedTuple):
    """A share of so many matches, with its 95% interval by Wilson's method."""

    share: float
    low: float
    high: float
    matches: int

    @classmethod
    def of(cls, hits: Sequence[bool]) -> "Rate":
        low, high = wilson_ends(sum(hits), len(hits))
        return cls(sum(hits) / len(hits), max(low, 0), min(high, 1), len(hits))


class Findings(NamedTuple):
    """What a trial measured.

    rates: Those of the first version. `changes` are from it to the second, if there is one, with wins last.
    """

    matches: int
    rates: dict[Attack, Rate]
    changes: dict[Attack | str, Estimate]


class Trial:
    """Has a bot play a list, or two versions of it, on many seeds.

    Raises `InputError`, naming the cards, if the engine cannot play a list in full.

    versions: One list, or two to compare, each with its name.
    against: The opponents, who take turns. By default they are the built-in Standard decks.
    bot: `sensible` or `searching`, which plays both seats.
    home: The home whose synced cards and own scripts count.
    resumable: Keep the results so far in the home.
    """

    def __init__(
        self,
        versions: Sequence[NamedList],
        against: Sequence[NamedList] = (),
        seed: int = 0,
        *,
        bot: str = "sensible",
        home: Path | None = None,
        resumable: bool = True,
    ) -> None:
        if len(versions) not in (1, 2):
            raise InputError("A trial takes one list, or two versions to compare.")
        if bot not in ("sensible", "searching"):
            raise InputError(f"A trial is played by the sensible bot or the searching one, not by {bot!r}.")
        self._decks = [_real_deck(name, entries, home) for name, entries in versions]
        self.rivals = [_real_deck(name, entries, home) for name, entries in against] or rivals_of(self._decks)
        check_decks([*self._decks, *self.rivals], load_ruleset())
        self._seed, self._bot = seed, bot
        cards = [(sorted(deck.cards.items()), deck.home_cards) for deck in (*self._decks, *self.rivals)]
        self.inputs = ("trial", len(versions), cards, seed, bot)  # All that a seed's result depends on.
        self._run = Run(home if resumable else None, self.inputs, list[Played])

    def done(self) -> int:
        """How many seeds an earlier run has played already."""
        return len(self._run.done())

    def run(self, matches: int = 1000, executor: Executor | None = None, progress: Progress = quietly) -> Findings:
        """Play so many seeds, half of them going first. The findings are the same wherever the work is done."""
        if matches < MATCHES_MIN:
            raise InputError(f"It takes at least {MATCHES_MIN} matches to measure anything.")
        seeds = match_seeds(self._seed, matches)
        play = partial(play_seed, self._decks, self.rivals, bot=self._bot)
        played = self._run.finish(play, seeds, executor, progress)
        by_order: dict[Order, list[list[Played]]] = {order: [] for order in ORDERS}
        for seed, versions in zip(seeds, played, strict=True):
            by_order["first" if goes_first(seed) else "second"].append(versions)
        hits = {
            attack: [tuple(map(attack.happened_in, versions)) for versions in by_order[attack.order]]
            for attack in (
                Attack(name, turn, order) for name, order, turn in product(_attackers(played), ORDERS, TURNS)
            )
        }
        rates = {attack: Rate.of([each[0] for each in found]) for attack, found in hits.items()}
        if len(self._decks) == 1:
            return Findings(matches, rates, {})
        pairs: dict[Attack | str, list[tuple[int, int]]] = {
            key: [(a, b) for a, b in each] for key, each in hits.items()
        }
        pairs[WINS] = [(bool(before.won), bool(after.won)) for before, after in played]
        return Findings(matches, rates, {key: estimate(str(key), each, len(pairs)) for key, each in pairs.items()})


def _real_deck(name: str, entries: Sequence[DeckEntry], home: Path | None) -> Deck:
    lines, home_cards = lines_of(name[:NAME_MAX], entries, HomeCards(home))
    return Deck(name[:NAME_MAX], lines, real=True, home_cards=home_cards)


def _attackers(played: Sequence[Sequence[Played]]) -> list[str]:
    """Any Pokémon, and then those that attack most. Both versions count alike, so the choice favours neither."""
    counts = Counter(name for versions in played for each in versions for name in each.attacks)
    common = [name for name, count in counts.most_common(_ATTACKERS_MAX) if count >= _RARE * len(played)]
    return ["", *common]
