"""The viewer and the list of matches as Streamlit components."""

from collections.abc import Callable, Iterable
from itertools import zip_longest
from typing import Any

from streamlit.components.v2 import component

from dashboard.viewer.bundle import VIEWER_SHEETS, script, styles
from dashboard.web.kit import go_to, replay_url
from replay import Entry
from replay.review import Found
from replay.review.find import result_of
from replay.review.sentences import ENDINGS

Request = dict[str, Any]

_viewer = component("prizelog_viewer", css=styles(*VIEWER_SHEETS), js=script("in-dashboard"))
_match_list = component("prizelog_matches", css=styles("match-list"), js=script("match-list"))


def show_viewer(data: dict[str, Any]) -> list[Request]:
    """Returns what the reviewer is waiting for. A request comes again until `data["answers"]` has its id."""
    return _viewer(key="viewer", data=data, on_requests_change=lambda: None).requests or []


def show_matches(
    matches: Iterable[Found],
    key: str,
    on_action: Callable[[str, str], None] | None = None,
    captions: Iterable[tuple[str, str]] = (),
) -> None:
    """List matches, each of which opens its replay. `on_action` gets `remove`, `restore` or `purge`, and a match.

    captions: For each match, the name of its file and what became of that.
    """
    rows = [_row(found) | {"caption": caption} for found, caption in zip_longest(matches, captions)]
    data = {"rows": rows, "editable": on_action is not None}
    clicked = _match_list(key=key, data=data, on_clicked_change=lambda: None).clicked
    if clicked and clicked["action"] == "open":
        go_to("replay", match=clicked["match"], **({} if clicked.get("step") is None else {"step": clicked["step"]}))
    elif clicked and on_action:
        on_action(clicked["action"], clicked["match"])


def _row(found: Found) -> dict[str, Any]:
    entry, summary = found.entry, found.entry.summary
    seats = (1, 0) if found.seat == 1 else (0, 1)
    result = result_of(entry, seats[0])
    return {
        "match": entry.id,
        "step": found.step,
        "url": replay_url(entry.id, found.step),
        "result": "decided" if found.seat is None and summary.winner is not None else result,
        "winner": entry.winner,
        "ending": next(filter(None, map(ENDINGS.get, summary.reasons)), ""),
        "players": [summary.players[seat] for seat in seats],
        "decks": [entry.decks[seat].name if seat in entry.decks else "" for seat in seats],
        "prizes": [summary.prizes_taken[seat] for seat in seats],
        "first": None if summary.first is None else summary.first == seats[0],
        "turns": summary.turns,
        "date": entry.date.isoformat(),
        "marks": _marks(entry),
        "tags": entry.tags,
        "notes": len(entry.notes),
        "removed": entry.removed,
    }


def _marks(entry: Entry) -> list[str]:
    marks = {
        "sample": entry.sample,
        "simulated": entry.summary.source == "simulated",
        "scoresheet": entry.summary.source == "scoresheet",
        "linked log": entry.twin,
        "unread lines": entry.summary.unread_lines,
    }
    return [mark for mark, holds in marks.items() if holds]
