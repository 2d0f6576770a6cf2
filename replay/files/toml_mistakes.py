"""Wording an error of TOML syntax: the line that is at fault, and how to write it."""

import re
import tomllib
from collections.abc import Iterator

_PLACE = re.compile(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", re.DOTALL)
_KEY_OR_TABLE = re.compile(r"\s*(?:[\w\"'][^=,\[{]*=|\[+[^,]*\]\s*(?:#.*)?$)")
_TRIPLE_QUOTE = re.compile("\"\"\"|'''")
_STRAIGHT = str.maketrans("“”„«»‘’−–×＝", '"""""\'\'--x=')
_BOOLEANS = dict.fromkeys(("yes", "on", "true"), "true") | dict.fromkeys(("no", "off", "false"), "false")
_QUOTED_MAX = 120  # Characters of a line in a message.


def boolean_for(word: str) -> str | None:
    """`true` or `false`, if that is what a word such as `Yes` means."""
    return _BOOLEANS.get(word.lower())


def describe_mistake(text: str, error: tomllib.TOMLDecodeError) -> str:
    """Such as "line 2, `frozen = yes`: write `frozen = true`". The text's lines end in LF."""
    place = _PLACE.fullmatch(str(error))
    if not place:
        return str(error)
    lines = text.split("\n")
    noticed = int(place[2]) - 1 if place[2] else len(lines)
    index, advice = _at_fault(lines, noticed, place[1])
    line = lines[index].strip()
    return f"line {index + 1}, `{line[:_QUOTED_MAX]}{'…' * (len(line) > _QUOTED_MAX)}`: {advice}"


def _at_fault(lines: list[str], noticed: int, complaint: str) -> tuple[int, str]:
    """The index of the line to mend, and how. tomllib notices that something is left open only on a later line."""
    at_the_end = noticed == len(lines)
    index = _last_written(lines, noticed) if at_the_end else noticed
    if complaint == 'Expected "\'"':  # It has looked for the closing quote through the rest of the text.
        index = max(number for number, line in enumerate(lines) if "'" in line)
    if _is_toml("\n".join(lines[:index])):
        return index, _advice(lines[index], complaint)
    quotes = [number for number, line in enumerate(lines[: index + 1]) for _ in _TRIPLE_QUOTE.findall(line)]
    if len(quotes) % 2:
        return (quotes[-1], "its triple quotes are never closed") if at_the_end else (index, _lowered(complaint))
    if _KEY_OR_TABLE.match(lines[index]):
        return _last_written(lines, index), "the list needs a ] after this"
    if complaint == "Unclosed array":
        if _is_toml("\n".join([*lines[: index + 1], "]"])):
            return index, "the list needs a ] after this"
        previous = _last_written(lines, index)
        if not _is_toml("\n".join([*lines[: previous + 1], "0]"])):
            return previous, "it needs a comma at its end"
    return index, _lowered(complaint)


def _last_written(lines: list[str], before: int) -> int:
    """The index of the last line before this one that is neither blank nor a comment."""
    return next((index for index in reversed(range(before)) if lines[index].strip()[:1] not in ("", "#")), 0)


def _advice(line: str, complaint: str) -> str:
    if _is_toml(line) and complaint.startswith("Cannot"):
        return "an earlier line sets this already. Keep one of the two"
    if re.fullmatch(r"[^=]+=\s*(#.*)?", line):
        return "it needs a value after the ="
    if len(line) <= _QUOTED_MAX and (mended := next(filter(_is_toml, _mendings(line)), None)):
        return f"write `{mended}`"
    if _TRIPLE_QUOTE.search(line) and complaint.startswith(("Unterminated", "Expected \"'''")):
        return "its triple quotes are never closed"
    return _lowered(complaint)


def _mendings(line: str) -> Iterator[str]:
    """What a line may have been meant to say, the likeliest first."""
    line = re.sub(r"\s+#[^\"']*$", "", line.translate(_STRAIGHT)).strip()
    if table := re.fullmatch(r"(\[+)([^\[\]=]+)\]*", line):
        yield f"{table[1]}{_key(table[2])}{']' * len(table[1])}"
    elif pair := re.fullmatch(r"([^=]+?)\s*=+\s*(.+)", line) or re.fullmatch(r"([\w.-]+)(?:\s*:\s*|\s+)(\S+)", line):
        key, value = _key(pair[1].rstrip(": ")), pair[2].rstrip(" ?;,")  # Tables mark an unconfirmed value with ?.
        yield from (f"{key} = {each}" for each in (value, f'{value}"', f"{value}]", f"{value} }}", _value(value)))


def _key(key: str) -> str:
    """A dotted key, with quotes round each part that needs them. A full stop before a space is part of a name."""
    parts = (part.strip().strip('"') for part in re.findall(r'"[^"]*"|(?:[^."]|\. )+', key) if part.strip())
    return ".".join(part if re.fullmatch(r"[\w-]+", part, re.ASCII) else f'"{part}"' for part in parts)


def _value(value: str) -> str:
    if value.startswith("{"):
        return re.sub(r"(?<=[=:])\s*([^,}]+?)(?=\s*[,}])", lambda found: f" {_value(found[1])}", value)
    if value.startswith("[") or re.fullmatch(r"[a-z]+\??(, *[a-z]+\??)+", value):
        items = re.findall(r'"[^"]*"|[^\s,\[\]?]+', value)
        return f"[{', '.join(map(_value, items))}]"
    if _is_toml(f"key = {value}"):
        return value
    return boolean_for(value) or '"{}"'.format(value.strip("\"'").replace("\\", "/"))


def _is_toml(text: str) -> bool:
    try:
        tomllib.loads(f"{text}\n")
    except (ValueError, RecursionError):
        return False
    return True


def _lowered(complaint: str) -> str:
    return complaint[:1].lower() + complaint[1:]
