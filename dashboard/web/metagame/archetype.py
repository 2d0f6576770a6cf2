"""The Metagame page's topic on one deck: its lists, its cards and its matchups."""

from html import escape

import polars as pl
import streamlit as st
from msgspec.structs import replace

from dashboard.stats.metagame import MetaFilters
from dashboard.stats.metagame.reading import REPORTS, lists_in
from dashboard.web.kit import link_to
from dashboard.web.metagame import plots
from dashboard.web.metagame.topics import Context, open_archetype
from dashboard.web.metagame.view import LINKED
from dashboard.web.stats.headlines import show_tiles, tile, win_rate_tile
from dashboard.web.stats.plots import Row, rates
from replay.cards import Catalogue, format_decklist
from replay.home.decks import saved_decks

_CARDS_MAX = 30
_COPIES = (1, 2, 3, 4)


def archetype(page: Context) -> None:
    view, metagame = page.view, page.metagame
    known = metagame.decks(page.events)
    if not known:
        st.info("No deck of these events is known.")
        return
    deck, against = (metagame.counted_as(name) for name in (view.archetype, view.against))
    deck, against = deck if deck in known else known[0], against if against in known else ""
    filters = replace(page.events, deck=deck)
    with st.container(horizontal=True):
        st.selectbox("Deck", known, **LINKED.bound("archetype", deck))
        LINKED.select("Against", "against", replace(view, against=against), known, placeholder="Any other deck")
    matchups = metagame.report("matchups", filters)
    _headlines(
        metagame.report("decks", filters).row(0, named=True), matchups.filter(pl.col("opponent_deck") == against)
    )
    typical = lists_in(metagame.report("list", filters)).get(deck)
    if typical:
        listed, cards = st.columns([2, 3])
        with listed, st.container(border=True, height="stretch", key="panel-typical"):
            st.subheader(REPORTS["list"].title, anchor=False)
            st.caption(REPORTS["list"].about)
            text = format_decklist(typical, Catalogue.open(page.library.home))
            st.code(text, language=None)
            st.download_button(
                "Download the list", text, "typical-list.txt", icon=":material/download:", on_click="ignore"
            )
        with cards:
            about = "The share of its lists that hold a card, and how many copies those hold on average."
            page.panel("cards", metagame.report("cards", filters), plots.play_rates(_CARDS_MAX), about=about)
    else:
        st.info("These events have no list of this deck.")
    left, right = st.columns(2)
    with left:
        page.panel(
            "matchups", matchups, rates(label=lambda row: row["opponent_deck"]), "Matchups", picked=open_archetype
        )
    if typical:
        with right:
            _card_wins(page, replace(filters, against=against))
        left, right = st.columns(2)
        with left:
            _copies(page, replace(filters, against=against))
        with right:
            _differences(page, filters)


def _headlines(deck: Row, matchup: pl.DataFrame) -> None:
    cut = f"{deck['made_cut']:,} of {deck['could_make_cut']:,}" if deck["could_make_cut"] else "no event had a cut"
    show_tiles(
        [
            tile("Share", f"{deck['share']:.1%}", f"{deck['players']:,} of {deck['out_of']:,} entries"),
            win_rate_tile("Win rate", deck),
            *(win_rate_tile("In this matchup", row) for row in matchup.to_dicts()),
            tile("Made the cut", "–" if deck["conversion"] is None else f"{deck['conversion']:.0%}", cut),
        ]
    )


def _card_wins(page: Context, filters: MetaFilters) -> None:
    frame = page.metagame.report("card-wins", filters)
    clear = frame["beyond_chance"].sum()
    note = f"A diamond is the win rate without the card. Differences beyond chance: {clear or 'none'}."
    draw = plots.compared(
        "with_win_rate",
        "without_win_rate",
        note,
        lambda row: row["card"],
        lambda row: f"{100 * row['difference']:+.0f} points{' · beyond chance' * row['beyond_chance']}",
    )
    title = "Each card and winning" + ", in this matchup" * bool(filters.against)
    page.panel("card-wins", frame, draw, title)


def _copies(page: Context, filters: MetaFilters) -> None:
    """A row for each card, and a column for each number of copies."""
    cells: dict[str, list[list[Row]]] = {}
    for row in page.metagame.report("copies", filters).iter_rows(named=True):
        cells.setdefault(row["card"], [[] for _ in _COPIES])[min(row["copies"], _COPIES[-1]) - 1].append(row)
    with st.container(border=True, height="stretch", key="panel-copies"):
        st.subheader("In what number", anchor=False)
        matchup = " in this matchup" * bool(filters.against)
        st.caption(f"The share of lists with so many copies, and in small their wins and losses{matchup}.")
        rows = ([f"<th scope=row>{escape(card)}</th>", *map(_copies_cell, counts)] for card, counts in cells.items())
        _table(["Card", *map(str, _COPIES[:-1]), f"{_COPIES[-1]}+"], list(rows))


def _copies_cell(rows: list[Row]) -> str:
    if not rows:
        return "<td></td>"
    share, wins, decided = (sum(row[name] for row in rows) for name in ("play_rate", "wins", "decided"))
    percent = f"{share:.0%}" if share >= 0.005 else "&lt;1%"
    return f'<td style="--share: {share:.0%}">{percent} <small>{wins:,}–{decided - wins:,}</small></td>'


def _differences(page: Context, filters: MetaFilters) -> None:
    saved = {deck.name: deck for deck in saved_decks(page.library)}
    with st.container(border=True, height="stretch", key="panel-differences"):
        st.subheader("How your list differs", anchor=False)
        if not saved:
            st.caption("Save a decklist of your own to compare it with the typical one.")
            link_to("decks", "Save a deck", "style")
            return
        chosen = page.view.compare if page.view.compare in saved else ""
        LINKED.select(
            "Your deck", "compare", replace(page.view, compare=chosen), list(saved), placeholder="Choose a saved deck"
        )
        if not chosen:
            return
        frame = page.metagame.report("differences", filters, saved[chosen].cards)
        if frame.is_empty():
            st.success("Your list is the typical one.")
            return
        rows = [
            [f"<th scope=row>{escape(row['card'])}</th>"]
            + [f"<td>{row[name]}</td>" for name in ("yours", "typical")]
            + [f'<td style="--share: {row[name]:.0%}">{row[name]:.0%}</td>' for name in ("play_rate", "as_yours")]
            for row in frame.iter_rows(named=True)
        ]
        _table(["Card", "Yours", "Typical", "Lists with it", "Lists as yours"], rows)


def _table(headings: list[str], rows: list[list[str]]) -> None:
    head = "".join(f"<th>{heading}</th>" for heading in headings)
    body = "".join(f"<tr>{''.join(row)}</tr>" for row in rows)
    st.html(
        f'<div class="card-table" tabindex="0"><table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>'
    )
