"""The two sections in which logs and decklists are settled: the audit, and the list of all that was handed in."""

from collections import Counter
from itertools import groupby

import streamlit as st

from dashboard.tournament import Pages
from dashboard.web.kit import plain, say_read_only
from dashboard.web.tournament.component import show_part, show_report
from dashboard.web.tournament.rulings import alias_forms, correction_form, decklist_form, log_form
from eventstore.errors import InputError
from replay import Library
from replay.cards import Catalogue
from replay.tournament import Problem, Tournament, audit, decks_of
from replay.tournament.inventory import handed_in_lists, handed_in_logs

_SETTLED_BY_A_FORM = ("wrong-result", "no-table", "no-player")
# Of each kind. One alias may settle many logs, and the rest have a link to their form.
_FORMS_MAX = 10


def show_audit(pages: Pages) -> None:
    library, tournament = pages.report.library, pages.report.tournament
    stamp = (str(library.home), tournament.id, library.store.position(), Catalogue.open(library.home).stamp)
    with st.spinner(f"Checking the results, logs and decklists of {plain(tournament.name)}"):
        problems = _cached_audit(library, tournament, stamp)
    show_report(pages.header("audit", len(problems)), pages.audit_heading(problems))
    seen: Counter[str] = Counter()

    def gets_form(problem: Problem) -> bool:
        seen[problem.kind] += 1
        return problem.kind in _SETTLED_BY_A_FORM and seen[problem.kind] <= _FORMS_MAX and not library.read_only

    for index, (with_forms, run) in enumerate(groupby(problems, gets_form)):
        if with_forms:
            for problem in run:
                _with_form(pages, problem)
        else:
            show_part(f"problems-{index}", pages.problems(list(run)))
    if library.read_only and seen.keys() & set(_SETTLED_BY_A_FORM):
        say_read_only("no log or decklist can be settled")


@st.cache_resource(max_entries=8, show_spinner=False)
def _cached_audit(_library: Library, _tournament: Tournament, stamp: object) -> list[Problem]:
    return audit(_library, _tournament)


def _with_form(pages: Pages, problem: Problem) -> None:
    report, key = pages.report, f"{problem.kind}-{problem.match or problem.file}"
    library, tournament = report.library, report.tournament
    with st.container(border=True, key=f"settle-{key}"):
        left, right = st.columns(2, gap="medium", vertical_alignment="center")
    with left:
        show_part(key, pages.problems([problem], beside_form=True))
    with right:
        if problem.pairing:
            correction_form(library, tournament, problem.pairing, key)
        for log, _, tables in (stray for stray in report.seating.strays if stray.log.entry.id == problem.match):
            log_form(library, tournament, log, tables)
        if problem.kind == "no-player":
            likely = next(stray.candidates for stray in decks_of(tournament)[1] if stray.file == problem.file)
            decklist_form(library, tournament, problem.file, likely)


def show_handed_in(pages: Pages) -> None:
    """All the logs, decklists and aliases, or the one log or decklist that the address names, with its form."""
    library, tournament, query = pages.report.library, pages.report.tournament, st.query_params
    logs, lists = handed_in_logs(library, tournament), handed_in_lists(tournament)
    if one := "log" in query or "list" in query:
        logs = [each for each in logs if each.log.entry.id == query.get("log")]
        lists = [each for each in lists if each.file == query.get("list")]
    show_report(pages.header("handed-in"), pages.handed_in(logs, lists, one=one))
    if one and not (logs or lists):
        raise InputError("That file is not among those that are handed in for this event.")
    if library.read_only:
        say_read_only("no log or decklist can be moved")
    elif not one:
        alias_forms(library, tournament)
    elif logs:
        log_form(library, tournament, logs[0].log)
    else:
        decklist_form(library, tournament, lists[0].file)
