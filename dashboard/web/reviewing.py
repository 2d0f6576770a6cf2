"""The review and the puzzles for the replay page, which never waits for them."""

import os
from pathlib import Path
from typing import Any

import streamlit as st

from dashboard.viewer.review import review_data
from dashboard.web.background_reviews import background_reviews
from dashboard.web.kit import replay_url
from eventstore.errors import PrizelogError
from replay import Entry, Library
from replay.advice.kept_reviews import KeptReviews
from replay.advice.puzzles import own_puzzles, unreviewed
from replay.advice.results import Review
from replay.home.library import REVIEWS_FOLDER

Json = dict[str, Any]

# With this variable set, a match is reviewed only when someone asks, which spares a slow or shared machine.
ON_REQUEST_VARIABLE = "PRIZELOG_REVIEW_ON_REQUEST"
_POLL_SECONDS = 0.5
_BATCH_POLL_SECONDS = 5


def reviewing_data(library: Library, entry: Entry, match_data: Json, *, with_puzzles: bool) -> Json:
    """What there is so far. It starts the match's review if need be, and runs the page again when that is done.

    with_puzzles: List those of every match, which takes a pass over the home, so the viewer asks when it needs them.
    """
    if not match_data["hasBoard"]:
        return {}
    try:
        kept = KeptReviews(library)
    except PrizelogError as error:
        return {"reviewing": {"problem": str(error)}}
    home, key = library.home, kept.task(entry.id).key
    is_due = background_reviews.is_due(home, entry.id)  # before the result is read, so that its arrival is not missed
    result = background_reviews.result(kept, entry.id)
    if result is None and (is_due or not os.environ.get(ON_REQUEST_VARIABLE)):
        background_reviews.ask(home, [entry.id])
        _rerun_when_reviewed(home, entry.id)
        state: Json = {"working": True}
    else:
        state = {"problem": result} if isinstance(result, str) else {}
    review = _review_data(library, entry.id, result, match_data, key) if isinstance(result, Review) else None
    data: Json = {"review": review, "reviewing": state, "solvedTurns": sorted(entry.solved_turns)}
    if with_puzzles:
        due = background_reviews.left
        if others := max(due - bool(state.get("working")), 0):
            rerun_as_reviews_come(due)
        stamp = (str(home), library.store.position(), _changed(home / REVIEWS_FOLDER), kept.stamp)
        data["puzzles"] = _puzzles(library, stamp) | {"left": others}
    return data


@st.cache_resource(max_entries=16, show_spinner=False)
def _review_data(_library: Library, match: str, _review: Review, _match_data: Json, key: str) -> Json:
    return review_data(_library.home, _library.load(match), _review, _match_data["cards"])


@st.cache_resource(max_entries=4, show_spinner=False)
def _puzzles(_library: Library, stamp: object) -> Json:
    return {
        "all": [
            each._asdict() | {"date": each.date.isoformat(), "url": replay_url(each.match, each.step)}
            for each in own_puzzles(_library)
        ],
        "unreviewed": len(unreviewed(_library)),
    }


def _changed(folder: Path) -> int:
    try:
        return folder.stat().st_mtime_ns
    except OSError:
        return 0


@st.fragment(run_every=_POLL_SECONDS)
def _rerun_when_reviewed(home: Path, match: str) -> None:
    if not background_reviews.is_due(home, match):
        st.rerun()


@st.fragment(run_every=_BATCH_POLL_SECONDS)
def rerun_as_reviews_come(left: int) -> None:
    if background_reviews.left != left:
        st.rerun()
