import shutil

import pytest
from msgspec.structs import replace

from eventstore import events as e
from eventstore.records import DeckNamed
from eventstore.values import DeckEntry
from replay import Library, cards
from replay.advice import kept_reviews as kept_module
from replay.advice.kept_reviews import KeptReviews, Mention
from replay.advice.results import Advice, Review
from replay.home.filing import prepare
from tests.conftest import CARD_FILE
from tests.replay.review.scenes import table

REVIEW = Review([Advice("missed_win", 7, 1, 0, "Ann had a win.", 7)])


@pytest.fixture
def reviewed(monkeypatch):
    """The matches that the reviewer has been given."""
    seen = []
    monkeypatch.setattr(kept_module, "review_match", lambda match, *_: seen.append(match.id) or REVIEW)
    return seen


@pytest.fixture
def match(library):
    return library.record(table(e.TurnStarted(1, 0)).events)


def test_a_match_is_reviewed_once(library, match, reviewed):
    assert KeptReviews(library).mentions([match]) == {}
    assert KeptReviews(library).review(match) == KeptReviews(library).review(match[:6]) == REVIEW
    library.add_note(match, 1, "A note changes nothing.")
    assert KeptReviews(library).mentions([match]) == {match: [Mention("missed_win", 7, 1, 0)]}
    assert reviewed == [match]


def write_script(library):
    (library.home / "scripts").mkdir()
    script = '[cards.attacks."Phantom Dive"]\nscript = ["Spread(4, THEIR_BENCH)"]'
    (library.home / "scripts" / "own.toml").write_text(f'[[cards]]\ncard = "Dragapult ex TWM 130"\n{script}')


CHANGES = {
    "events": lambda library, match, _: library.refile(replace(prepare(table().events), id=match)),
    "deck": lambda library, match, _: library.annotate(match, DeckNamed(0, "Moss", (DeckEntry(4, "Mossling"),))),
    "scripts": lambda library, *_: write_script(library),
    "catalogue": lambda library, *_: cards.load(library.home, CARD_FILE),
    "reviewer": lambda _, __, monkeypatch: monkeypatch.setattr(kept_module, "VERSION", -1),
    "deleted": lambda library, *_: shutil.rmtree(library.home / "reviews"),
    "cut short": lambda library, match, _: (file := library.home / "reviews" / f"{match}.review").write_bytes(
        file.read_bytes()[:30]
    ),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_review_is_made_again_when_what_it_rests_on_changes(library, match, reviewed, monkeypatch, change):
    KeptReviews(library).review(match)
    CHANGES[change](library, match, monkeypatch)
    assert KeptReviews(library).kept(match) is None
    assert KeptReviews(library).review(match) == KeptReviews(library).kept(match) == REVIEW


def test_a_purge_leaves_no_review_even_of_one_that_was_under_way(library, match, reviewed):
    kept = KeptReviews(library)
    task, review = kept.task(match), kept.review(match)
    library.purge([match])
    assert list((library.home / "reviews").iterdir()) == []
    kept.keep_if_possible(task, review)
    assert list((library.home / "reviews").iterdir()) == []


def test_a_read_only_home_is_reviewed_and_not_written(library, match, reviewed):
    with Library(library.home, read_only=True) as reader:
        assert KeptReviews(reader).review(match) == REVIEW
    assert not (library.home / "reviews").exists()


def test_one_match_that_cannot_be_reviewed_does_not_stop_the_rest(library, match, reviewed):
    results = dict(KeptReviews(library).review_all(["missing", match]))
    assert "No match has the id" in str(results["missing"])
    assert results[match] == KeptReviews(library).kept(match) == REVIEW
