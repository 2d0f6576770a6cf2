"""A page's choices as one struct, which lives in the link and is still there after a visit to another page."""

from contextlib import AbstractContextManager, suppress
from datetime import date
from typing import Any, Generic, TypeVar

import msgspec
import streamlit as st
from msgspec import Struct
from msgspec.structs import replace

from dashboard.web.stats.link import set_in_link, went_back

Choices = TypeVar("Choices", bound=Struct)

_FIRST_DAY, _LAST_DAY = date(1990, 1, 1), date(2999, 12, 31)


class Linked(Generic[Choices]):
    """kind: A struct that omits its defaults. Its fields are the link's parameters.
    key: Its name in the session. Pages that share it share the choices.
    resets: For a field, those that lose their meaning when it changes.
    """

    def __init__(self, kind: type[Choices], key: str, resets: dict[str, tuple[str, ...]]) -> None:
        self._kind, self._key, self._resets = kind, key, resets

    def current(self) -> Choices:
        """The choices in the link, or else those that the user last had. It puts them in the link."""
        linked = {name: st.query_params[name] for name in self._kind.__struct_fields__ if name in st.query_params}
        choices: Choices = st.session_state.get(f"{self._key}s", self._kind())
        if linked or went_back():
            values = {}
            for name, text in linked.items():
                with suppress(msgspec.ValidationError):  # a mistyped part of a link chooses nothing
                    values[name] = getattr(msgspec.convert({name: text}, self._kind, strict=False), name)
            choices = self._kind(**values)
        self.keep(choices)
        return choices

    def keep(self, choices: Choices) -> None:
        st.session_state[f"{self._key}s"] = choices
        chosen = {name: "true" if value is True else str(value) for name, value in msgspec.to_builtins(choices).items()}
        set_in_link(dict.fromkeys(self._kind.__struct_fields__, "") | chosen)

    def change(self, **values: object) -> None:
        """Set some fields. An empty value gives one its default."""
        defaults = self._kind()
        self.keep(
            replace(
                st.session_state[f"{self._key}s"],
                **{name: value or getattr(defaults, name) for name, value in values.items()},
            )
        )

    def bound(self, name: str, value: object) -> dict[str, Any]:
        """The arguments that tie a widget to a field."""
        st.session_state[f"{self._key}-{name}"] = value
        return {"key": f"{self._key}-{name}", "on_change": self._changed, "args": (name,)}

    def _changed(self, name: str) -> None:
        self.change(**dict.fromkeys(self._resets.get(name, ())), **{name: st.session_state[f"{self._key}-{name}"]})

    def select(self, label: str, name: str, choices: Choices, options: list[str], **more: Any) -> None:
        """A box that may be empty, for a field of text."""
        value = getattr(choices, name)
        listed = options if not value or value in options else [value, *options]
        st.selectbox(label, listed, index=None, **self.bound(name, value or None), **{"placeholder": "Any", **more})

    def days(self, choices: Choices) -> None:
        """Boxes for the fields `since` and `until`."""
        for name in ("since", "until"):
            day = getattr(choices, name)
            shown = day and min(max(day, _FIRST_DAY), _LAST_DAY)
            st.date_input(
                name.capitalize(), None, _FIRST_DAY, _LAST_DAY, format="YYYY-MM-DD", **self.bound(name, shown)
            )


def filters_popover(label: str, in_use: int) -> AbstractContextManager[object]:
    return st.popover(f"{label} ({in_use})" if in_use else label, icon=":material/tune:", key="more-filters")
