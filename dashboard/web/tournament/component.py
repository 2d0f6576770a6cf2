"""The report inside the dashboard, and the addresses of its parts there."""

from hashlib import sha256
from pathlib import Path
from urllib.parse import urlencode

from streamlit.components.v2 import component

from dashboard.tournament import style_sheet
from dashboard.web.kit import replay_url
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
    _report(key="report", data=f"{header}<main>{body}</main>")


def show_part(key: str, html: str) -> None:
    """A further piece of the report, to stand among forms."""
    _report(key=f"report-{sha256(key.encode()).hexdigest()[:12]}", data=html)
