import pytest

from replay.samples import FOLDER


@pytest.fixture
def logs():
    """Battle logs to import: the samples' files, in order."""
    return sorted((FOLDER / "logs").iterdir())


@pytest.fixture
def log(logs):
    """The shortest of them: Red plays Charizard, and beats Surge in 11 turns."""
    return logs[2]


@pytest.fixture
def decklist():
    """Red's list in that log."""
    return FOLDER / "decks" / "Charizard.txt"


@pytest.fixture
def match(cli, log):
    """That log's id, once imported."""
    return cli("import", "--json", log).rows[0]["matches"][0]
