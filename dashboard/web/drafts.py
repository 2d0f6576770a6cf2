"""What the user has typed and chosen on a page, kept across pages, reloads and restarts, with a way to undo it."""

import os
import re
import secrets
import threading
from collections import OrderedDict
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
import streamlit as st
from msgspec import Struct

from dashboard.web.kit import is_read_only, tell_next_run

_UNDO_MAX = 30
_VISITORS_MAX = 200
_COOKIE = "prizelog_visitor"

_writing = threading.Lock()


class _Saved(Struct):
    """`earlier` has, for each change, the values that it replaced."""

    values: dict[str, Any] = {}
    earlier: list[dict[str, Any]] = []


# A read-only dashboard has many users and writes nothing, so it keeps each browser's drafts in memory.
_of_visitors: OrderedDict[tuple[str, str], _Saved] = OrderedDict()


class Draft:
    """The values of one page's controls, saved in the home as `drafts/<page>.json`.

    Each open tab works on its own copy, and a new one starts from the last changes made in any.
    """

    def __init__(self, home: Path, page: str, defaults: dict[str, Any]) -> None:
        self._file, self._page, self._defaults = home / "drafts" / f"{page}.json", page, defaults
        self._visitor = _visitor() if is_read_only() else None
        if f"draft-{page}" not in st.session_state:
            st.session_state[f"draft-{page}"] = dict(self._load().values)
        self._values: dict[str, Any] = st.session_state[f"draft-{page}"]

    def __getitem__(self, name: str) -> Any:
        return self._checked(name, self._values)

    def saved(self, name: str) -> Any:
        """The value as it was last set in any tab."""
        return self._checked(name, self._load().values)

    def control(self, name: str, options: Collection[Any] | None = None, *, undoable: bool = True) -> dict[str, Any]:
        """The arguments that tie a widget to a value. One that is not among the `options` gives way to the default."""
        key, value = f"{self._page}-{name}", self[name]
        if options is not None and isinstance(value, list):
            value = [each for each in value if each in options]
        elif options is not None and value not in options:
            value = self._defaults[name]
        if key not in st.session_state or st.session_state[key] != value:
            st.session_state[key] = value
        return {"key": key, "on_change": self._taking(name, undoable=undoable)}

    def text_area(self, label: str, name: str, **options: Any) -> str:
        """A box whose text is kept even if it was still being typed when the server went away."""
        key = f"{self._page}-{name}"
        if key in st.session_state:
            return str(st.text_area(label, **self.control(name), **options))
        # What the browser has in the box wins over this default.
        text: str = st.text_area(label, self[name], key=key, on_change=self._taking(name), **options)
        if text != self[name]:
            self.change({name: text})
        return text

    def _taking(self, name: str, *, undoable: bool = True) -> Callable[[], None]:
        return lambda: self.change({name: st.session_state[f"{self._page}-{name}"]}, undoable=undoable)

    def change(self, values: dict[str, Any], *, undoable: bool = True) -> None:
        with _writing:
            saved = self._load()
            replaced = {name: self._checked(name, saved.values) for name in values}
            if undoable and replaced != values:
                saved.earlier = [*saved.earlier, replaced][-_UNDO_MAX:]
            self._save(saved, values)

    def offer_undo(self, resettable: Collection[str]) -> None:
        """Show the buttons Undo, and Start over, which gives these values their defaults and can be undone too."""
        fresh = {name: self._defaults[name] for name in resettable}
        st.button(
            "Undo", icon=":material/undo:", type="tertiary", disabled=not self._load().earlier, on_click=self._undo
        )
        st.button(
            "Start over",
            icon=":material/restart_alt:",
            type="tertiary",
            disabled=all(self[name] == default for name, default in fresh.items()),
            on_click=lambda: self.change(fresh),
        )

    def _undo(self) -> None:
        with _writing:
            saved = self._load()
            if saved.earlier:
                self._save(saved, saved.earlier.pop())

    def _checked(self, name: str, values: dict[str, Any]) -> Any:
        value, default = values.get(name), self._defaults[name]
        return value if type(value) is type(default) or (default is None and isinstance(value, str)) else default

    def _load(self) -> _Saved:
        if self._visitor:
            return _of_visitors.get((self._visitor, self._page)) or _Saved()
        if unsaved := st.session_state.get(f"unsaved-{self._page}"):
            assert isinstance(unsaved, _Saved)
            return unsaved
        with suppress(OSError, msgspec.MsgspecError):
            return msgspec.json.decode(self._file.read_bytes(), type=_Saved)
        return _Saved()

    def _save(self, saved: _Saved, values: dict[str, Any]) -> None:
        self._values.update(values)
        saved.values = saved.values | values
        if self._visitor:
            _of_visitors[self._visitor, self._page] = saved
            _of_visitors.move_to_end((self._visitor, self._page))
            if len(_of_visitors) > _VISITORS_MAX:
                _of_visitors.popitem(last=False)
            return
        part = self._file.with_suffix(f".{os.getpid()}.part")
        try:
            self._file.parent.mkdir(exist_ok=True)
            part.write_bytes(msgspec.json.encode(saved))
            part.replace(self._file)
            st.session_state.pop(f"unsaved-{self._page}", None)
        except OSError as error:
            with suppress(OSError):
                part.unlink()
            st.session_state[f"unsaved-{self._page}"] = saved
            tell_next_run(f"A reload will lose this change, since {self._file} cannot be written: {error.strerror}.")


def _visitor() -> str:
    """A name for this browser, which a cookie keeps until the browser is closed."""
    known = st.context.cookies.get(_COOKIE, "")
    if re.fullmatch("[0-9a-f]{32}", known):
        return known
    name: str = st.session_state.setdefault("visitor", secrets.token_hex(16))
    return name


def keep_drafts() -> None:
    """Let a read-only dashboard's drafts outlast a reload. A page with any calls it once a run."""
    if is_read_only():
        cookie = f"{_COOKIE}={_visitor()}; path=/; SameSite=Strict"
        st.html(f'<script>document.cookie = "{cookie}";</script>', unsafe_allow_javascript=True)
