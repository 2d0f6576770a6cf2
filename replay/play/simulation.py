"""Playing many matches and storing them."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import nullcontext
from functools import partial
from math import ceil
from typing import NamedTuple

from eventstore.events import MatchEvent
from eventstore.records import Annotation
from replay.home.filing import Filing, prepare
from replay.home.library import Library
from replay.parallel import map_chunks, workers
from replay.play.bots import BotSource, make_bot, portable
from replay.play.chance import ShuffleMethod
from replay.play.engine import BOTS, DeckSource, check_decks, play_match, play_position, resolve_decks
from replay.play.from_position import Start
from replay.rules import load_ruleset
from replay.rules.loading import RulesetSource

MATCHES_MAX = 1_000_000_000
TASK_MATCHES = 20  # A fraction of a second's work, and one commit.


class Simulated(NamedTuple):
    """What a run did. `new` of its matches were not stored before, and `wins` counts by seat."""

    matches: int
    new: int
    events: int
    seconds: float
    wins: tuple[int, int]


def match_seeds(seed: int, matches: int) -> range:
    """The seeds of a run's matches. Runs with different seeds share none, and a longer run extends a shorter."""
    return range(seed * MATCHES_MAX, seed * MATCHES_MAX + matches)


def simulate(
    library: Library,
    matches: int,
    ruleset: RulesetSource = "standard",
    seed: int = 0,
    jobs: int = 1,
    *,
    executor: Executor | None = None,
    decks: Sequence[DeckSource] = (),
    bots: Sequence[BotSource] = BOTS,
    shuffle: ShuffleMethod = "uniform",
    annotations: Sequence[Annotation] = (),
    progress: Callable[[int, int], None] = lambda done, total: None,
    start: Start | None = None,
) -> Simulated:
    """Play matches as `play_match` does, and store those that are new, in the order of their seeds.

    jobs: The processes to play on, or with an `executor`, how many workers that has.
    annotations: What to record about each new match.
    progress: Is told how many matches are committed, and of how many.
    start: A position that every match starts from, in place of `ruleset` and `decks`.
    """
    began, rules, field = time.perf_counter(), load_ruleset(ruleset), resolve_decks(decks, library.home)
    check_decks(field, rules)
    for bot in bots:
        make_bot(bot)
    bots = [portable(bot) for bot in bots]
    play = partial(play_position, start=start) if start else partial(play_match, ruleset=rules, decks=field)
    work = partial(_file, partial(play, bots=bots, shuffle=shuffle), annotations)
    done = new = events = 0
    wins = [0, 0]
    with nullcontext(executor) if executor else workers(min(jobs, ceil(matches / TASK_MATCHES))) as pool:
        ahead = 4 * jobs if jobs > 1 else None
        for chunk in map_chunks(work, match_seeds(seed, matches), pool, chunk_size=TASK_MATCHES, ahead=ahead):
            with library.store.transaction():
                new += sum(library.file(filing) for filing, _ in chunk)
            for filing, length in chunk:
                events += length
                if filing.summary.winner is not None:
                    wins[filing.summary.winner] += 1
            done += len(chunk)
            progress(done, matches)
    return Simulated(matches, new, events, time.perf_counter() - began, (wins[0], wins[1]))


def _file(play: Callable[[int], list[MatchEvent]], annotations: Sequence[Annotation], seed: int) -> tuple[Filing, int]:
    events = play(seed)
    return prepare(events, annotations), len(events)
