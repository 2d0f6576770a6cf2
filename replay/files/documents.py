"""Reading a user's JSON, TOML and XML, with a limit on nesting.

For bad syntax, each raises its parser's error. That of TOML names the line at fault, and says how to write it.
"""

import json
import re
import tomllib
from collections.abc import Callable
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder

from eventstore.errors import InputError
from eventstore.limits import NESTING_MAX, TOO_DEEP, check_nesting
from replay.files.toml_mistakes import describe_mistake

XML_ELEMENTS_MAX = 1_000_000  # An event of 4,000 players has about 200,000.


def read_json(text: str) -> Any:
    return _read(json.loads, text)


def read_toml(text: str) -> dict[str, Any]:
    text = re.sub(r"\r\n?", "\n", text)
    # A dotted key costs tomllib the square of its length, so it must be refused before it is read.
    for number, line in enumerate(text.split("\n"), 1):
        if line.count(".") > NESTING_MAX and not line.lstrip().startswith("#"):
            raise InputError(f"line {number} has more than {NESTING_MAX} dots, the limit on a key's nesting")
    try:
        values: dict[str, Any] = _read(tomllib.loads, text)
    except tomllib.TOMLDecodeError as error:
        error.args = (describe_mistake(text, error),)
        raise
    return values


def _read(parse: Callable[[str], Any], text: str) -> Any:
    try:
        document = parse(text)
    except RecursionError:
        raise InputError(TOO_DEEP) from None
    check_nesting(document)
    return document


def read_xml(text: str) -> Element:
    """Raises `DefusedXmlException` if it declares entities."""
    from defusedxml.ElementTree import DefusedXMLParser

    parser = DefusedXMLParser(target=_BoundedTree())
    parser.feed(text)
    root: Element = parser.close()
    return root


class _BoundedTree(TreeBuilder):
    _depth = _elements = 0

    def start(self, tag: str, attributes: dict[str, str], /) -> Element:
        self._depth += 1
        self._elements += 1
        if self._depth > NESTING_MAX:
            raise InputError(TOO_DEEP)
        if self._elements > XML_ELEMENTS_MAX:
            raise InputError(f"it has over {XML_ELEMENTS_MAX:,} XML elements")
        return super().start(tag, attributes)

    def end(self, tag: str, /) -> Element:
        self._depth -= 1
        return super().end(tag)
