"""A replay as one HTML file, which opens offline."""

import base64
import hashlib
import html
from typing import NamedTuple

import msgspec

from dashboard.viewer.boards import Json
from dashboard.viewer.bundle import VIEWER_SHEETS, script, styles
from dashboard.viewer.card_texts import card_texts
from dashboard.viewer.data import match_data, renamer
from dashboard.viewer.one_view import only_view
from dashboard.viewer.review import review_data, review_for
from eventstore.errors import PrizelogError
from replay import Library
from replay.advice.kept_reviews import KeptReviews

_POLICY = "default-src 'none'; script-src 'sha256-{digest}'; style-src 'unsafe-inline'; img-src data: {images}"
_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<link rel="icon" href="data:,">
<title>{title} · prizelog</title>
<style>{styles}</style>
</head>
<body>
{back}<noscript>This replay needs JavaScript.</noscript>
<script type="application/json" id="match">{data}</script>
<script type="module">{script}</script>
</body>
</html>
"""
_BACK = """<style>
body {{ --around: 56px; }}
.site-link {{ display: block; height: 32px; overflow: hidden; font: 600 15px/24px system-ui, sans-serif; }}
.site-link a {{ color: light-dark(#2f5fd0, #8fb0ff); text-decoration: none; }}
.site-link a:hover {{ text-decoration: underline; }}
</style>
<nav class="site-link"><a href="{address}">← {event}</a></nav>
"""


class Published(NamedTuple):
    """The site that a replay is a part of.

    day: The event's, as in `2026-03-14`. If it is empty the replay shows none, since its own is that of its upload.
    back: The address of the page that leads to the replay.
    """

    event: str
    day: str
    back: str


def export_html(
    library: Library,
    match: str,
    view: int | None = None,
    names: tuple[str, str] | None = None,
    *,
    published: Published | None = None,
    review_first: bool = False,
) -> bytes:
    """The viewer with a match, its notes and its kept review. A published replay has no review.

    view: A seat. The file then holds only what that player could see.
    names: Stand-ins for the players' names, as for `match_data`.
    review_first: Review the match if it has no kept review, which takes some seconds.
    """
    data = match_data(library, match, names)
    if data["hasBoard"] and not published:
        data |= _review(library, data, view, names, review_first)
    if view is not None:
        data = only_view(data | {"texts": card_texts(library.load(match), library.home, view)}, view)
    back = ""
    if published:
        data["date"] = f"{published.day}T12:00:00" if published.day else None  # With no zone, it is that day anywhere.
        back = _BACK.format(address=html.escape(published.back), event=html.escape(published.event))
    code = script("in-page")
    digest = base64.b64encode(hashlib.sha256(code.encode()).digest()).decode()
    return _PAGE.format(
        policy=_POLICY.format(digest=digest, images=data["imageService"]),
        title=html.escape(" v ".join(data["players"])),
        styles=styles(*VIEWER_SHEETS, "page"),
        data=msgspec.json.encode(data).decode().replace("<", "\\u003c"),  # so that no text can end the element
        script=code,
        back=back,
    ).encode()


def _review(library: Library, data: Json, view: int | None, names: tuple[str, str] | None, review_first: bool) -> Json:
    try:
        kept = KeptReviews(library)
        review = kept.review(data["id"]) if review_first else kept.kept(data["id"])
    except PrizelogError:  # The replay is still worth having. The reason may name a file, so it stays at home.
        return {"reviewing": {"problem": "`prizelog review` says why."}}
    if review is None:
        return {}
    match = library.load(data["id"])
    rename = renamer(match.header.players, names)
    if view is None:
        return {"review": review_data(library.home, match, review, data["cards"], rename)}
    return {"review": review_data(library.home, match, review_for(review, view), rename=rename)}
