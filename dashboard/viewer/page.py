"""A replay as one HTML file, which opens offline."""

import base64
import hashlib
import html

import msgspec

from dashboard.viewer.bundle import VIEWER_SHEETS, script, styles
from dashboard.viewer.data import match_data
from dashboard.viewer.one_view import only_view
from replay import Library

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
<noscript>This replay needs JavaScript.</noscript>
<script type="application/json" id="match">{data}</script>
<script type="module">{script}</script>
</body>
</html>
"""


def export_html(library: Library, match: str, view: int | None = None, names: tuple[str, str] | None = None) -> bytes:
    """The viewer with a match and its notes.

    view: A seat. The file then holds only what that player could see.
    names: Stand-ins for the players' names, as for `match_data`.
    """
    data = match_data(library, match, names)
    if view is not None:
        data = only_view(data, view)
    code = script("in-page")
    digest = base64.b64encode(hashlib.sha256(code.encode()).digest()).decode()
    return _PAGE.format(
        policy=_POLICY.format(digest=digest, images=data["imageService"]),
        title=html.escape(" v ".join(data["players"])),
        styles=styles(*VIEWER_SHEETS, "page"),
        data=msgspec.json.encode(data).decode().replace("<", "\\u003c"),  # so that no text can end the element
        script=code,
    ).encode()
