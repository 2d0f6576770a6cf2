import pytest

from dashboard.stats import Statistics
from replay import Library
from tests.dashboard.stats.stories import file_season


@pytest.fixture
def library(tmp_path):
    with Library(tmp_path / "a [home]'s x=1") as library:
        yield library


@pytest.fixture(scope="module")
def season(tmp_path_factory):
    """The season's statistics, and its matches' ids. Tests only read it."""
    with Library(tmp_path_factory.mktemp("season")) as library:
        ids = file_season(library)
        yield Statistics(library), ids
