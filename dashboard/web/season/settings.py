"""A season's rules, as a form or as a file, and its site."""

import re
from functools import partial
from typing import Any, NoReturn

import streamlit as st

from dashboard.tournament.season import SeasonReport
from dashboard.tournament.season_site import PublicSeason, season_files
from dashboard.tournament.site import zip_of
from dashboard.web.kit import kindly, open_library, plain, say_read_only
from dashboard.web.tournament.asking import ask, done, listing
from dashboard.web.tournament.files import site_buttons
from eventstore.errors import InputError
from replay import Library
from replay.files import InputFile
from replay.files.sheets.reading import simplified
from replay.season import Season, SeasonTable, import_season, load_season, seasons
from replay.season.rulings import set_removed, set_rules
from replay.season.season_file import in_points, season_template, span_of, to_toml, to_values
from replay.season.wording import season_effects
from replay.tournament import tournaments
from replay.tournament.names import numbered
from replay.tournament.saving import rehearsal

_FOR_RECORD = {"attendance": "For playing", "win": "For a win", "tie": "For a tie"}
_TO_BEGIN_WITH: dict[str, Any] = {"points": {"attendance": 1, "win": 3, "tie": 1}}
_PLACE = re.compile(r"(.+?)\s*[:=]\s*(\S+)(?:\s+with\s+(\S+)(?:\s+players)?)?", re.IGNORECASE)


def show_settings(report: SeasonReport) -> None:
    library, season = report.library, report.table.season
    left, right = st.columns([3, 2], gap="medium")
    with right:
        with st.container(border=True):
            st.subheader("Publish", anchor=False)
            st.caption(
                "The table and each player's history, as a site for any web host. It holds no ids and no penalties. "
                "Many players are minors, so a name is like “Misty C.” unless you take whole surnames."
            )
            site_buttons(partial(_site, season.id), season.id)
        with st.container(border=True):
            st.subheader("Its file", anchor=False)
            file_form(library, season)
    with left, st.container(border=True):
        if library.read_only:
            say_read_only("no rule can be changed")
            return
        rules_form(library, season)
        removed = season.rules.removed
        if st.button("Bring back into view" if removed else "Remove from view", type="tertiary"):
            set_removed(library, season.id, not removed)
            done(f"{season.name} is {'back in' if removed else 'out of'} view.", season=season.id, view="settings")


def _site(season: str, full_names: bool) -> bytes:
    with open_library() as library:
        report = SeasonReport(library, SeasonTable(library, load_season(library, season)))
        return zip_of(season_files(PublicSeason(report, full_names=full_names)))


def file_form(library: Library, season: Season | None) -> None:
    """Offer the season's file, or a template, and take one. One that changes a stored season asks first."""
    text, label = (to_toml(season.rules).encode(), "Download its file") if season else (season_template(), "A template")
    st.download_button(
        label, text, f"{season.id if season else 'season'}.toml", icon=":material/download:", on_click="ignore"
    )
    if library.read_only:
        return
    season_id = season.id if season else ""
    pending = f"season-file-{season_id}"
    with st.form(f"form-{pending}", border=False, clear_on_submit=True):
        upload = st.file_uploader("A season's TOML file")
        submitted = st.form_submit_button("Import the file")
    if submitted and not upload:
        st.warning("Add a file first.")
    elif submitted and upload:
        st.session_state[pending] = InputFile(upload.name, upload.getvalue())
    if not (file := st.session_state.pop(pending, None)):
        return
    with kindly():
        stored = {each.id: each for each in seasons(library, hidden=True)}
        with rehearsal(library):
            wanted = import_season(library, file, season_id)
        if (before := stored.get(wanted.id)) and (found := season_effects(before, wanted, "becomes")):
            st.session_state[pending] = file
            if not ask(pending, f"Update {before.name}?", (), listing(found), ["Update the season"]):
                return
        _saved(import_season(library, file, season_id))


def _saved(season: Season) -> NoReturn:
    done(f"{season.name} is saved.", season=season.id)


def rules_form(library: Library, season: Season | None) -> None:
    """The form holds what a file would, and is checked as one is."""
    old = to_values(season.rules) if season else _TO_BEGIN_WITH
    with st.form(f"season-rules-{hash(season and season.rules)}", border=False):
        values = {"name": st.text_input("Name", old.get("name", ""), placeholder="Spring League")}
        which = _which_events(library, old)
        st.markdown("**Points**")
        points, places, weights = old.get("points", {}), _places_text(season), old.get("weights", {})
        with st.container(horizontal=True):
            earned = {
                key: round(st.number_input(label, 0.0, value=float(points.get(key, 0)), step=1.0, format="%g"), 2)
                for key, label in _FOR_RECORD.items()
            }
        places = st.text_input(
            "For places",
            places,
            placeholder="1: 8; 2: 5; 3-4: 3; 5-8: 1 with 16 players",
            help="“with 16 players” gives those points only in a division of 16 or more.",
        )
        best = st.number_input("Results that count", 0, value=old.get("best", 0), help="Each player's best. 0 is all.")
        cut = st.checkbox("Wins in the top cut earn points too", points.get("cut", True))
        one_table = st.checkbox("One table for all divisions", old.get("one_table", False))
        if weights:
            st.caption(plain(f"Its file gives a weight to {', '.join(weights)}, which is kept."))
        submitted = st.form_submit_button("Save" if season else "Make the season", type="primary")
    with kindly():
        if submitted:
            if not season and any(
                simplified(each.name) == simplified(values["name"]) for each in seasons(library, hidden=True)
            ):
                raise InputError("There is a season of that name already. Choose another name.")
            scoring = {"points": earned | {"cut": cut}, "places": _places(places), "weights": weights}
            rules = {**values, **which, **scoring, "best": best, "one_table": one_table}
            _saved(set_rules(library, rules, season.id if season else ""))


def _which_events(library: Library, old: dict[str, Any]) -> dict[str, Any]:
    titles = {each: each for key in ("events", "without") for each in old.get(key, ())}
    titles |= numbered({each.id: f"{each.name} {each.day}".strip() for each in tournaments(library)})
    choose = partial(st.multiselect, options=list(titles), format_func=titles.__getitem__, placeholder="Choose events")
    values: dict[str, Any] = {"events": choose("Its events", default=old.get("events"))}
    st.markdown("**And every event that fits**, with those that you import later")
    with st.container(horizontal=True):
        for key, label in (("since", "From"), ("until", "Until")):
            values[key] = st.text_input(label, str(old.get(key, "")), placeholder="YYYY-MM-DD")
    with st.container(horizontal=True):
        values["organiser"] = st.text_input("Organiser", old.get("organiser", ""), placeholder="Name or Limitless id")
        values["format"] = st.text_input("Format", old.get("format", ""), placeholder="Any")
    return values | {"without": choose("But not", default=old.get("without"))}


def _places_text(season: Season | None) -> str:
    return "; ".join(
        f"{span_of(each)}: {in_points(each.points)}" + f" with {each.players} players" * bool(each.players)
        for each in (season.rules.places if season else ())
    )


def _places(text: str) -> dict[str, object]:
    places: dict[str, object] = {}
    for part in filter(None, map(str.strip, re.split(r";|,(?=[^,;]*[:=])", text))):
        if not (found := _PLACE.fullmatch(part)):
            raise InputError(f"“{part}” is not a place with its points, as in “3-4: 10”.")
        if found[1] in places:
            raise InputError(f"“{found[1]}” is among the places twice.")
        places[found[1]] = {"points": found[2], "players": found[3] or 0}
    return places
