"""The report inside the dashboard, and the addresses of its parts there."""

from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit

import streamlit as st
from streamlit.components.v2 import component

from dashboard.tournament import style_sheet
from dashboard.web.kit import go_to, replay_url
from replay.tournament import Pairing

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


def show_report(header: str, body: str) -> None:
    _report(key="report", data=f"{header}<main>{body}</main>", on_clicked_change=_note_click)


def _note_click() -> None:
    st.session_state["report_link"] = st.session_state["report"].get("clicked")


def follow_link() -> None:
    """Go where the last click led. Call it before the address is read."""
    if link := st.session_state.pop("report_link", None):
        address = urlsplit(link)
        query = dict(parse_qsl(address.query))
        if address.path != f"/{PATH}":
            go_to(address.path.lstrip("/"), **query)
        st.query_params.from_dict(query)
