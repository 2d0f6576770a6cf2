"""All that a new home is offered: the sample logs, a tournament and simulated matches."""

from collections.abc import Callable

from replay.home.library import Library
from replay.samples import add_samples
from replay.samples.simulated import add_simulated_samples
from replay.tournament.demo import add_sample_tournament

# The sample tournament is about this many simulated games, so whoever asks for fewer does not wait for it.
_TOURNAMENT_GAMES = 100


def add_all_samples(library: Library, simulated: int, progress: Callable[[int, int], None]) -> tuple[list[str], int]:
    """Return the sample logs' ids, and the number of simulated matches. Removed ones come back; none is doubled."""
    matches = add_samples(library)
    if simulated >= _TOURNAMENT_GAMES:
        add_sample_tournament(library)
    return matches, add_simulated_samples(library, simulated, progress)
