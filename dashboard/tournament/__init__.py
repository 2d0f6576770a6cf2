"""A tournament's report as HTML. The dashboard and the published site show the same pages, with different links.

Start at `report.EventReport`, which has the facts. `pages` renders them, and `site` writes them all out.
`season` and `season_site` do the same for a season.
"""

from dashboard.tournament.pages import Links, Pages, printable_scoresheets, style_sheet
from dashboard.tournament.report import EventReport
from dashboard.tournament.site import site_zip, write_site

__all__ = ["EventReport", "Links", "Pages", "printable_scoresheets", "site_zip", "style_sheet", "write_site"]
