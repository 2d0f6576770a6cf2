import pytest

from dashboard.stats import Statistics
from replay import Library
from tests.dashboard.stats.stories import file_season


@pytest.fixture
def library(tmp_path):
    with Library(tmp_path / "a [home]'s x=1") as library:
        yield library


@pytest.fixture(scope="session")
def season_home(tmp_path_factory):
    return tmp_path_factory.mktemp("season")


@pytest.fixture(scope="session")
def season(season_home):
    """The season's statistics, and its matches' ids. Tests only read it."""
    with Library(season_home) as library:
        ids = file_season(library)
        yield Statistics(library), ids
