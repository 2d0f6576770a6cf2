"""The viewer's files as one script and one style sheet, since neither a component nor a lone page can import any."""

import re
from functools import cache
from pathlib import Path

_HERE = Path(__file__).parent
BOARD_SHEETS = ("board", "piles", "pokemon", "spotlight")
VIEWER_SHEETS = (*BOARD_SHEETS, "layout", "sheets", "panels", "charts", "review", "phone", "playing")

_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w-]+)\.js";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export (?!default)", re.MULTILINE)


@cache
def script(module: str) -> str:
    """A module of `js/`, after all that it imports. They share one scope, so their top-level names must differ."""
    sources: dict[str, str] = {}

    def add(name: str) -> None:
        source = (_HERE / "js" / f"{name}.js").read_text(encoding="utf-8")
        for imported in _IMPORT.findall(source):
            if imported not in sources:
                add(imported)
        sources[name] = _EXPORT.sub("", _IMPORT.sub("", source))

    add(module)
    return _unindented("\n".join(sources.values()))


@cache
def styles(*sheets: str) -> str:
    """The colours and basics, then these sheets of `css/`."""
    texts = ((_HERE / "css" / f"{name}.css").read_text(encoding="utf-8") for name in ("base", *sheets))
    return _unindented("\n".join(texts))


def _unindented(text: str) -> str:
    return re.sub(r"\n\s+", "\n", text)
