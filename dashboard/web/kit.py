"""What the dashboard's pages share."""

import re
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Literal, NoReturn, get_args
from urllib.parse import urlencode

import streamlit as st

from eventstore.errors import PrizelogError
from replay import Library
from replay.home.library import all_read_only

__all__ = [
    "Page",
    "go_to",
    "is_read_only",
    "kindly",
    "link_to",
    "open_library",
    "plain",
    "replay_url",
    "say_read_only",
    "tell_next_run",
]

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Streamlit finds links, emoji and arrows in the text that is left after escapes, so a word joiner breaks them up.
_STILL_ACTIVE = re.compile(r"(?<=[:@])(?=\S)|(?<=www)(?=\.)|(?<=[-<>~])(?=[->=])", re.IGNORECASE)
_COMMAND_HINT = re.compile(r" `prizelog [^`]*` (shows the \w+|brings it back)\.")

Group = Literal["", "Players", "Organisers", "Rules testers"]


@dataclass(frozen=True)
class Page:
    """A page of the dashboard.

    path: Its address, without the slash. The page with the lowest `order` is the home page, and is served at `/`.
    icon: The name of a Material symbol.
    only_writes: It is of no use in a read-only dashboard, which leaves it out of the navigation.
    group: The kind of user in whose menu it is. A page with none is for everyone, and has a tab of its own.
    """

    show: Callable[[Library], None]
    title: str
    path: str
    icon: str
    order: int
    only_writes: bool = False
    group: Group = ""


def is_read_only() -> bool:
    """Whether to leave out the controls that write. The store refuses whatever is left in."""
    return all_read_only()


def say_read_only(so: str) -> None:
    """Stand in for controls that write, as in `say_read_only("no deck can be saved")`."""
    st.caption(f":material/lock: This dashboard is read-only, so {so} here.")


def warn_of_damage(left_out: Collection[str], things: str) -> None:
    """Say how many `things`, such as "matches", a page leaves out because they are damaged, if any."""
    if left_out:
        st.warning(f"Left out as damaged: {len(left_out):,}. `prizelog verify` names the {things}.")


def open_library() -> Library:
    """The library of the home being served, to use in a `with`.

    A page's `show` is given one for that run. A callback, a fragment or a dialog runs later, and opens its own.
    """
    return Library()


@contextmanager
def kindly() -> Iterator[None]:
    """Show a `PrizelogError` as a message, and carry on after the block."""
    try:
        yield
    except PrizelogError as error:
        st.error(plain(without_commands(str(error))), icon=":material/error:")


def without_commands(message: str) -> str:
    """A message less its hints at commands for which a page has a link or a button."""
    return _COMMAND_HINT.sub("", message)


def plain(text: str) -> str:
    """Escape a user's text for anywhere that Streamlit reads Markdown: labels, titles, captions and messages too."""
    escaped = _PUNCTUATION.sub(r"\\\g<0>", _STILL_ACTIVE.sub("\u2060", text.strip()))
    return re.sub(r"\s*[\r\n]\s*", "  \n", escaped)


def replay_url(match: str, step: int | None = None) -> str:
    """The address of a replay, for a link in a table, a chart or Markdown."""
    return "/replay?" + urlencode({"match": match} if step is None else {"match": match, "step": step})


def go_to(path: str, **query: object) -> NoReturn:
    """Switch to another page, as in `go_to("replay", match=match, step=12)`."""
    st.switch_page(_routes()[path], query_params={name: str(value) for name, value in query.items()})


def link_to(path: str, label: str, icon: str = "", **query: object) -> None:
    """Show a link to another page, which opens without reloading the dashboard. A hidden page gets none."""
    if _routes()[path].visibility == "hidden":
        return
    parameters = {name: str(value) for name, value in query.items()}
    st.page_link(_routes()[path], label=label, icon=f":material/{icon}:" if icon else None, query_params=parameters)


def tell_next_run(message: str) -> None:
    """Show a passing message after a rerun or a switch of page. It is plain text."""
    st.session_state.setdefault("messages", []).append(message)


def run_pages(pages: list[Page]) -> None:
    """Show the navigation, and the page that the address names."""
    routes = st.session_state["routes"] = {
        page.path: st.Page(
            partial(_run_page, page),
            title=page.title,
            icon=f":material/{page.icon}:",
            url_path=page.path,
            default=page is pages[0],
            visibility="hidden" if page.only_writes and is_read_only() else "visible",
        )
        for page in pages
    }
    menus = {group: [routes[page.path] for page in pages if page.group == group] for group in get_args(Group)}
    chosen = st.navigation({group: menu for group, menu in menus.items() if menu}, position="top")
    for message in st.session_state.pop("messages", []):
        st.toast(plain(message))
    chosen.run()


def _run_page(page: Page) -> None:
    st.set_page_config(page_title=f"{page.title} · prizelog")
    if page.only_writes and is_read_only():
        st.title(page.title)
        say_read_only("nothing can be added")
        return
    with kindly(), open_library() as library:
        page.show(library)


def _routes() -> dict[str, st.Page]:
    routes: dict[str, st.Page] = st.session_state["routes"]
    return routes
