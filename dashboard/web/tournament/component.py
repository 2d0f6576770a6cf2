"""The report inside the dashboard, and the addresses of its parts there."""

from hashlib import sha256
from pathlib import Path
from urllib.parse import urlencode

import streamlit as st
from streamlit.components.v2 import component

from dashboard.tournament import style_sheet
from dashboard.web.kit import is_read_only, replay_url
from replay.tournament import Pairing
from replay.tournament.names import numbered

PATH = "tournaments"

_script = Path(__file__).with_name("report.js").read_text(encoding="utf-8")
_report = component("prizelog_report", css=style_sheet(), js=_script)


class DashboardLinks:
    def __init__(self, tournament: str) -> None:
        self._tournament = tournament

    def _address(self, **query: object) -> str:
        given = {name: value for name, value in query.items() if value is not None}
        return f"/{PATH}?{urlencode({'event': self._tournament, **given})}"

    def section(self, name: str, round_: int | None = None) -> str:
        return self._address(view=name, round=round_)

    def player(self, player: str, round_: int | None = None) -> str:
        return self._address(player=player, round=round_)

    def table(self, pairing: Pairing) -> str:
        return self._address(round=pairing.round, table=pairing.players[0])

    def replay(self, match: str, step: int | None = None) -> str:
        return replay_url(match, step)


def switcher(label: str, titles: dict[str, str], current: str, new: str) -> None:
    """A box that opens another event or season by its id, and a button called `new` that leads to making one."""
    titles = numbered(titles)
    # The browser holds the chosen title, so once an event is renamed it must be another widget.
    key = f"{label.lower()}-{current}-{hash(tuple(titles.values()))}"

    def switch() -> None:
        st.query_params.from_dict({label.lower(): st.session_state.pop(key)})

    if len(titles) > 1:
        index = list(titles).index(current)
        st.selectbox(label, titles, index, titles.__getitem__, key, on_change=switch, label_visibility="collapsed")
    if not is_read_only():
        st.button(new, icon=":material/add:", on_click=st.query_params.from_dict, args=({"view": "new"},))


def show_report(header: str, body: str) -> None:
    _report(key="report", data=f"{header}<main>{body}</main>")


def show_part(key: str, html: str) -> None:
    """A further piece of the report, to stand among forms."""
    _report(key=f"report-{sha256(key.encode()).hexdigest()[:12]}", data=html)
