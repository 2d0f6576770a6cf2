import pytest

from replay import Library
from replay.samples import add_samples


@pytest.fixture(scope="session")
def samples(tmp_path_factory):
    """The sample matches, each with its entry."""
    with Library(tmp_path_factory.mktemp("samples")) as library:
        return [(library.entry(match), library.load(match)) for match in add_samples(library)]
