"""Every report, by name. Each module is a topic, and `dashboard.stats.report` says what a report is made of."""

from difflib import get_close_matches

from dashboard.stats.report import Report
from dashboard.stats.reports import cards, decks, fairness, knockouts, prizes
from eventstore.errors import InputError

REPORTS: dict[str, Report] = {
    report.name: report for topic in (decks, knockouts, prizes, cards, fairness) for report in topic.REPORTS
}


def find_report(name: str) -> Report:
    if report := REPORTS.get(name.strip().lower().replace("_", "-")):
        return report
    guess = "".join(f" Did you mean {close}?" for close in get_close_matches(name, REPORTS, 1))
    raise InputError(f"There is no report named {name!r}.{guess} `prizelog stats` lists them.")
