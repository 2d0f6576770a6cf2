"""The replay viewer: plain JavaScript and CSS that get a whole match once, and step through it in the browser.

It needs no Streamlit: `dashboard.web.components` mounts it. An exported page holds the same code.
Start at `data.match_data`, which is all that the browser gets, and at `js/viewer.js`, which draws it.
The files of `js` are ES modules with no build step; `script(name)` joins one with its imports.

Another page can draw a board by itself: `drawBoard` of `script("board")` takes any `board_data(board)`, and needs
`styles(*BOARD_SHEETS)`, inside `.prizelog .stage`.
"""

from dashboard.viewer.boards import board_data
from dashboard.viewer.bundle import BOARD_SHEETS, script, styles
from dashboard.viewer.cards import card_data
from dashboard.viewer.data import ANONYMOUS, match_data
from dashboard.viewer.page import export_html

__all__ = ["ANONYMOUS", "BOARD_SHEETS", "board_data", "card_data", "export_html", "match_data", "script", "styles"]
