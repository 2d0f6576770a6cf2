"""A form whose fields outlast a visit to another page, a reload and a restart."""

from pathlib import Path
from typing import Any

from dashboard.web.drafts import Draft


class KeptForm:
    """Give each widget its `key`, and `get` as its default, and then `keep` what the widgets returned.

    What the browser shows wins over a default, so nothing typed while the server was away is lost either.
    """

    def __init__(self, home: Path, name: str) -> None:
        self._name = name
        self._draft = Draft(home, name, {"fields": {}, "fillings": 0})

    @property
    def fields(self) -> dict[str, Any]:
        return dict(self._draft["fields"])

    def key(self, field: str) -> str:
        """It changes with each `fill`, which makes the widget start again from its default."""
        return f"{self._name}-{self._draft['fillings']}-{field}"

    def get(self, field: str, default: Any = None) -> Any:
        return self._draft["fields"].get(field, default)

    def keep(self, **fields: Any) -> None:
        if any(self.get(name) != value for name, value in fields.items()):
            self._save(self.fields | fields, self._draft["fillings"])

    def fill(self, **fields: Any) -> None:
        """Replace all that the form holds, from the next run on."""
        self._save(fields, self._draft["fillings"] + 1)

    def _save(self, fields: dict[str, Any], fillings: int) -> None:
        self._draft.change({"fields": fields, "fillings": fillings}, undoable=False)
