from pathlib import Path

import pytest

from replay.files import Upload, walk
from replay.tournament import import_tournament

FIXTURES = Path(__file__).resolve().parents[3] / "fixtures" / "tournaments"


@pytest.fixture
def fixture():
    """The text of a file in `fixtures/tournaments`."""
    return lambda name: (FIXTURES / name).read_text(encoding="utf-8")


def _files(sources):
    texts = (source.encode() if isinstance(source, str) else source for source in sources)
    return walk(Upload("event", text) if isinstance(text, bytes) else text for text in texts)


@pytest.fixture
def imported(library):
    """Imports texts, bytes, uploads or paths that are all of one event, and gives the update."""

    def run(*sources, **options):
        updates, refused = import_tournament(library, _files(sources), **options)
        assert refused == []
        (update,) = updates
        return update

    return run


@pytest.fixture
def refusal(library):
    """Why a file is refused. Nothing may be stored."""

    def run(source, **options):
        position = library.store.position()
        updates, (refused,) = import_tournament(library, _files([source]), **options)
        assert (updates, library.store.position()) == ([], position)
        return refused.reason

    return run
