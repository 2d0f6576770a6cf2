"""The statistics page: conclusions and headline figures, then the reports by topic."""

from collections.abc import Callable, Collection
from importlib.resources import files

import streamlit as st

from dashboard.stats import EVERYONE, Filters, Statistics, wording
from dashboard.stats.inference import THIN_BELOW
from dashboard.web.kit import Page, kindly, link_to, open_library, plain, say_read_only
from dashboard.web.stats.catching_up import catch_up, read_statistics
from dashboard.web.stats.conclusions import conclusions
from dashboard.web.stats.filter_bar import filter_bar
from dashboard.web.stats.headlines import headlines
from dashboard.web.stats.merging import deck_merging
from dashboard.web.stats.panel import panel
from dashboard.web.stats.plots import rates
from replay import Library

_WATCH_SECONDS = 3

# Each topic's rows of panels, by report. A space parts a row's columns, and a + stacks panels in one column.
_TOPICS = {
    "Overview": ("knockouts prize-race", "ko-attacks going-first+first-prize", "ko-turns first-prize-turn"),
    "Knock Outs": (
        "knockouts ko-attacks",
        "ko-pairs near-misses",
        "ko-turns overkill",
        "ko-hits ko-spots",
        "ko-causes ko-deciders",
    ),
    "Prizes": ("prize-race prize-grid", "prize-paths prize-trade", "comebacks+first-prize first-prize-turn"),
    "Decks": ("matchups", "decks opponents", "trend endings", "going-first+mulligans set-up", "deck-versions players"),
    "Cards": (),
    "Fairness": ("coin-flips+shuffles mulligan-odds",),
}
_CARD_VIEWS: dict[str, tuple[str, str, dict[str, object]]] = {
    "Played": ("Win rate when the card was played", "played_win_rate", {"played": True}),
    "In the opening hand": ("Win rate with the card in the opening hand", "opening_win_rate", {"opening": True}),
    "Drawn": ("Win rate when the card was drawn", "drawn_win_rate", {"drawn": True}),
    "Not drawn": ("Win rate when the card was not drawn", "not_drawn_win_rate", {"not_drawn": True}),
    "Never played": ("How often a drawn card was never played", "unplayed_rate", {"drawn": True, "played": False}),
}
_CARDS_MAX = 32  # about the names in one deck
_KEY = (
    "Click a bar, point or cell for the matches behind it. "
    f"Lines and bands are 95% intervals, and pale marks rest on fewer than {THIN_BELOW} cases."
)
_CARDS_KEY = "The dashed line is the win rate over all these matches. Choose a deck to compare its cards fairly."


def show(library: Library) -> None:
    st.html(f"<style>{files('dashboard.web.stats').joinpath('style.css').read_text(encoding='utf-8')}</style>")
    st.title("Statistics")
    with st.container():
        caught_up = catch_up(library, "Until then the figures leave some out.")
        statistics = read_statistics(library)
    if statistics.sources():
        _figures(library, statistics, filter_bar(statistics))
    elif caught_up:
        st.info("There is nothing to count yet.")
        link_to("import", "Import a battle log", "upload")
        link_to("scoresheet", "Write down a match that you played on a table", "edit_note")
    if caught_up:
        _watch(statistics.position)


@st.fragment(run_every=_WATCH_SECONDS)
def _watch(position: int) -> None:
    """Show new matches as they come."""
    with kindly(), open_library() as library:
        if library.store.position() != position and st.session_state.get("watched") == position:
            del st.session_state["watched"]  # so that the next run finishes before it is checked
            st.rerun()
        st.session_state["watched"] = position


def _figures(library: Library, statistics: Statistics, filters: Filters) -> None:
    coverage = statistics.coverage(filters)
    with st.container():  # so that what follows keeps its place on the page, and with it what the user had opened
        if not coverage.matches:
            st.info(plain(" ".join(["No match fits these filters.", *wording.caveats(coverage)])))
        else:
            if coverage.filters.source == "sample":
                st.info("These are the sample matches. Once you import one of your own, only yours are counted.")
            conclusions(library, statistics, filters)
            headlines(statistics, filters)
            st.caption(plain(" ".join([wording.describe(coverage), *wording.caveats(coverage)])))
    # The choices stay when no match fits, or Streamlit would forget them.
    topic = _choose(st.segmented_control, "Topic", _TOPICS, _KEY)
    if topic == "Cards":
        view = _choose(st.pills, "Cards", _CARD_VIEWS, _CARDS_KEY)
        if coverage.matches:
            _cards(statistics, filters, view)
    elif topic == "Decks" and library.read_only:
        say_read_only("decks cannot be renamed or merged")
    elif topic == "Decks":
        deck_merging(library, statistics.choices(Filters(source=filters.source, player=EVERYONE))["deck"])
    if coverage.matches:
        _panels(statistics, filters, topic)


def _choose(control: Callable[..., str | None], label: str, options: Collection[str], hint: str) -> str:
    """One of `options`, by default the first. The choice is in the link, under the label in small letters."""
    first = next(iter(options))
    with st.container(horizontal=True, vertical_alignment="center"):
        chosen = control(
            label,
            list(options),
            default=first,
            required=True,
            key=label.lower(),
            bind="query-params",
            label_visibility="collapsed",
            wrap=True,
        )
        st.caption(hint)
    return chosen or first


def _panels(statistics: Statistics, filters: Filters, topic: str) -> None:
    for row in _TOPICS[topic]:
        for column, names in zip(st.columns(len(row.split())), row.split(), strict=True):
            with column:
                for name in names.split("+"):
                    panel(statistics, filters, name)


def _cards(statistics: Statistics, filters: Filters, view: str) -> None:
    title, rate, where = _CARD_VIEWS[view]
    overall = statistics.report("summary", filters)["win_rate"][0]
    cards, starters = st.columns([3, 2])
    with cards:
        draw = rates(rate, line=overall if rate.endswith("win_rate") else None, most=_CARDS_MAX, where=where)
        panel(statistics, filters, "cards", draw, title)
    with starters:
        panel(statistics, filters, "starters", rates(line=overall, most=_CARDS_MAX))


PAGE = Page(show, "Statistics", path="statistics", icon="bar_chart", order=30, group="Players")
