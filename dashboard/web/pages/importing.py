"""The import page: a pasted log or uploaded files, and what became of each."""

from collections import Counter

import streamlit as st

from dashboard.web.catalogue import offer_catalogue
from dashboard.web.components import show_matches
from dashboard.web.kit import Page, go_to, kindly, link_to, plain, tell_next_run
from eventstore.events import LineUnread
from replay import Library
from replay.files import Upload, walk
from replay.home.decks import current_deck
from replay.importing import Imported, ImportOptions, import_files, import_text
from replay.review import Found
from replay.rules import BUILT_IN

_SHOWN_MAX = 40


def show(library: Library) -> None:
    st.title("Import")
    with st.form("import", border=False):
        left, right = st.columns([3, 2], gap="medium")
        hint = "In Pokémon TCG Live, open the Battle Log after a match and press its copy button."
        text = left.text_area("Paste a battle log", height=280, placeholder=hint)
        files = right.file_uploader(
            "Or add files: logs, zips of logs, exported events",
            accept_multiple_files=True,
            help="`prizelog import` takes folders, and larger zips.",
        )
        me = right.text_input("Your name in the match", placeholder="The player whose hand the log shows")
        ruleset = right.selectbox("Rules", list(BUILT_IN), list(BUILT_IN).index("standard"))
        submitted = st.form_submit_button("Import", type="primary")
    deck = current_deck(library)
    link_to(
        "decks", f"New matches take your deck {plain(deck.name)}" if deck else "Add your deck for draw odds", "style"
    )
    if submitted:
        with kindly():
            uploads = [Upload(file.name, file.getvalue()) for file in files]
            st.session_state["imported"] = rows = _import(library, text, uploads, ImportOptions(me.strip(), ruleset))
            if not rows:
                st.warning("Paste a log or add a file first.")
            _go_straight_on(rows)
    _report(library, st.session_state.get("imported", []))
    offer_catalogue(library)


def _import(library: Library, text: str, uploads: list[Upload], options: ImportOptions) -> list[Imported]:
    rows = [import_text(library, text, "The pasted text", options)] if text.strip() else []
    if uploads:
        total = sum(1 for _ in walk(uploads))
        bar = st.progress(0.0)
        for done, row in enumerate(import_files(library, walk(uploads), options), 1):
            rows.append(row)
            bar.progress(done / total, f"Read {done:,} of {total:,} files")
        bar.empty()
    return rows


def _go_straight_on(rows: list[Imported]) -> None:
    """One match with nothing to report needs no report."""
    if len(rows) == 1 and len(rows[0].matches) == 1 and not _is_notable(rows[0]):
        if rows[0].status == "duplicate":
            tell_next_run("This match was stored already.")
        del st.session_state["imported"]
        go_to("replay", match=rows[0].matches[0])


def _is_notable(row: Imported) -> bool:
    return bool(row.reason or row.unread_lines)


def _report(library: Library, rows: list[Imported]) -> None:
    if not rows:
        return
    counts = Counter[str](row.status for row in rows)
    words = {"imported": "imported", "duplicate": "stored already", "refused": "refused"}
    st.subheader(", ".join(f"{counts[status]:,} {word}" for status, word in words.items() if counts[status]))
    notable = [row for row in rows if _is_notable(row)]
    for row in notable[:_SHOWN_MAX]:
        _explain(library, row)
    if rest := notable[_SHOWN_MAX:]:
        st.dataframe([{"File": row.file, "Reason": row.reason, "Unread lines": len(row.unread_lines)} for row in rest])
    matches = [match for match in dict.fromkeys(match for row in rows for match in row.matches) if match in library]
    if entries := [library.entry(match) for match in matches[:_SHOWN_MAX]]:
        show_matches([Found(entry, entry.me) for entry in entries], "imported_matches")
    if len(matches) > _SHOWN_MAX:
        link_to("matches", f"See all {len(matches):,} in the list of matches", "list")


def _explain(library: Library, row: Imported) -> None:
    if row.status == "refused":
        st.error(f"**{plain(row.file)}** was refused: {plain(row.reason)}", icon=":material/block:")
    elif row.reason:
        st.info(f"**{plain(row.file)}**: {plain(row.reason)}")
    if row.unread_lines:
        with st.expander(
            f"**{plain(row.file)}**: {len(row.unread_lines):,} of its lines could not be read", expanded=True
        ):
            st.caption("They are kept, and shown in the replay. The boards after them may be wrong.")
            st.code("\n".join(_unread(library, row)), language=None, wrap_lines=True)


def _unread(library: Library, row: Imported) -> list[str]:
    events = (event for match in row.matches if match in library for event in library.load(match).events)
    return [f"{event.line}: {event.text}" for event in events if isinstance(event, LineUnread)]


PAGE = Page(show, "Import", path="import", icon="upload", order=15, only_writes=True)
