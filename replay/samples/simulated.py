"""Simulated matches of real decks for a new home, so that statistics and rules changes have something to work on."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from eventstore.records import MarkedAsSample, MatchDated
from replay.home.library import Library
from replay.parallel import cores
from replay.play import simulate, standard_decks
from replay.play.engine import PLAYERS
from replay.samples import SAMPLES

_SEED = -1  # A user's own runs count from 0.
_JOBS_MAX = 4  # More processes would take longer to start than to finish.


def add_simulated_samples(
    library: Library, matches: int, progress: Callable[[int, int], None] = lambda done, total: None
) -> int:
    """See that the home has so many in view, dated before the sample logs, and return how many it has."""
    present = [
        entry
        for entry in library.entries(hidden=True)
        if entry.sample and entry.origin == "simulated" and entry.summary.players == PLAYERS
    ]
    library.restore([entry.id for entry in present if entry.removed])
    if len(present) >= matches:
        return len(present)
    date = datetime.now(UTC).replace(minute=0, second=0, microsecond=0) - timedelta(days=len(SAMPLES) + 1)
    marks = (MarkedAsSample(), MatchDated(date))
    decks, jobs = list(standard_decks().values()), min(cores(), _JOBS_MAX)
    run = simulate(library, matches, seed=_SEED, jobs=jobs, decks=decks, annotations=marks, progress=progress)
    return len(present) + run.new
