"""The import page: a pasted log or uploaded files, and what became of each."""

import re
from collections import Counter
from functools import partial

import streamlit as st
from msgspec.structs import replace

from dashboard.web.catalogue import offer_catalogue
from dashboard.web.components import show_matches
from dashboard.web.kit import Page, go_to, kindly, link_to, plain, tell_next_run, without_commands
from dashboard.web.match_actions import act_on_match
from eventstore.events import LineUnread
from replay import Library
from replay.files import Upload, walk
from replay.home.decks import current_deck
from replay.importing import Imported, ImportOptions, import_files, import_text
from replay.review import Found
from replay.rules import BUILT_IN
from replay.scoresheet.correcting import correct_scoresheet, rivals_of

_SHOWN_MAX = 40
_REMOVED = re.compile(r"Match \w+ was removed from view\.")  # Its row says so, for as long as it is true.
_PASTED = "The pasted text"
_OUTCOMES = ("imported", "stored already", "removed from view", "purged", "refused")


def show(library: Library) -> None:
    st.title("Import")
    imports, refused_text = st.session_state.get("imports", (0, ""))  # New keys empty the fields after an import.
    with st.form("import", border=False):
        left, right = st.columns([3, 2], gap="medium")
        hint = "In Pokémon TCG Live, open the Battle Log after a match and press its copy button."
        text = left.text_area("Paste a battle log", refused_text, 280, key=f"pasted-{imports}", placeholder=hint)
        label = "Or add files: logs, zips of logs, exported events, scoresheets"
        files = right.file_uploader(label, accept_multiple_files=True, key=f"files-{imports}")
        me = right.text_input("Your name in the match", placeholder="The player whose hand the log shows")
        ruleset = right.selectbox("Rules", list(BUILT_IN), list(BUILT_IN).index("standard"))
        submitted = st.form_submit_button("Import", type="primary")
    deck = current_deck(library)
    label = f"New matches take your deck {plain(deck.name)}" if deck else "Add your deck for draw odds"
    link_to("decks", label, "style")
    if submitted:
        with kindly():
            uploads = [Upload(file.name, file.getvalue()) for file in files]
            if rows := _import(library, text, uploads, ImportOptions(me.strip(), ruleset)):
                st.session_state["imports"] = (imports + 1, text if rows[0].status == "refused" else "")
                st.session_state.update(imported=rows, imported_shown=_SHOWN_MAX)
                _go_straight_on(library, rows)
                st.rerun()
            st.session_state["imports"] = (imports + 1, "")  # A restart forgets the files that the page still shows.
            tell_next_run("Paste a log or add a file first.")
            st.rerun()
    _report(library, st.session_state.get("imported", []))
    offer_catalogue(library)


def _import(library: Library, text: str, uploads: list[Upload], options: ImportOptions) -> list[Imported]:
    rows = [import_text(library, text, _PASTED, options)] if text.strip() else []
    if uploads:
        total = sum(1 for _ in walk(uploads))
        bar = st.progress(0.0)
        for done, row in enumerate(import_files(library, walk(uploads), options), 1):
            rows.append(row)
            bar.progress(done / total, f"Read {done:,} of {total:,} files")
        bar.empty()
    return rows


def _go_straight_on(library: Library, rows: list[Imported]) -> None:
    """One match with nothing to report needs no report."""
    if len(rows) == 1 and len(rows[0].matches) == 1 and not _is_notable(rows[0]) and not _rivals(library, rows):
        if rows[0].status == "duplicate":
            tell_next_run("This match was stored already.")
        del st.session_state["imported"]
        go_to("replay", match=library.latest(rows[0].matches[0]))


def _is_notable(row: Imported) -> bool:
    return bool(row.reason or row.unread_lines)


def _rivals(library: Library, rows: list[Imported]) -> dict[str, str]:
    return rivals_of(library, [match for row in rows if row.status == "imported" for match in row.matches])


def _outcome(library: Library, row: Imported, matches: list[str]) -> str:
    """What has become of some of a file's matches by now."""
    if row.status == "refused":
        return "refused"
    if not (stored := [match for match in matches if match in library]):
        return "purged"
    if all(library.entry(library.latest(match)).removed for match in stored):
        return "removed from view"
    return "imported" if row.status == "imported" else "stored already"


def _report(library: Library, rows: list[Imported]) -> None:
    if not rows:
        return
    outcomes = [_outcome(library, row, row.matches) for row in rows]
    counts, shown = Counter(outcomes), st.session_state["imported_shown"]
    st.subheader(", ".join(f"{counts[outcome]:,} {outcome}" for outcome in _OUTCOMES if counts[outcome]), anchor=False)
    notable = [row for row in rows if _is_notable(row)]
    for row in notable[:shown]:
        _explain(library, row)
    rivals = _rivals(library, rows)
    for match, rival in list(rivals.items())[:shown]:
        _offer_to_replace(library, match, rival)
    pairs = [(row, match) for row in rows for match in row.matches if match in library]
    if entries := [library.entry(library.latest(match)) for _, match in pairs[:shown]]:
        captions = [(row.file, _caption(library, row, match)) for row, match in pairs[:shown]]
        found = [Found(entry, entry.me) for entry in entries]
        show_matches(found, "imported_matches", partial(act_on_match, library), captions)
    if max(len(pairs), len(notable), len(rivals)) > shown and st.button("Show more"):
        st.session_state["imported_shown"] *= 2
        st.rerun()


def _caption(library: Library, row: Imported, match: str) -> str:
    is_new = row.status == "imported" and match not in row.stored_already
    outcome = _outcome(library, replace(row, status="imported" if is_new else "duplicate"), [match])
    source = library.source(match) if outcome == "stored already" else None
    return f"{outcome}, from {source.file}" if source and source.file not in ("", _PASTED) else outcome


def _offer_to_replace(library: Library, match: str, rival: str) -> None:
    game = f"{' against '.join(library.entry(match).summary.players)} ({library.load(match).header.occasion})"
    with st.container(horizontal=True, vertical_alignment="center"):
        st.warning(f"**{plain(game)}** has an earlier scoresheet that differs, and both count.")
        if st.button("Replace the earlier one", key=f"replace-{match}"):
            correct_scoresheet(library, rival, match)
            st.rerun()


def _explain(library: Library, row: Imported) -> None:
    reason = plain(without_commands(_REMOVED.sub("", row.reason)))
    if row.status == "refused":
        st.error(f"**{plain(row.file)}** was refused: {reason}", icon=":material/block:")
    elif reason:
        st.info(f"**{plain(row.file)}**: {reason}")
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
