import pytest

from replay import Match
from replay.play import play_match
from tests.replay.rules.conftest import blank, play  # noqa: F401


@pytest.fixture(scope="session")
def simulated():
    """A dozen matches under `standard`."""
    return [Match(play_match(seed), str(seed)) for seed in range(12)]
