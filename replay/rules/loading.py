"""Reading a ruleset from TOML or from a match, and writing it as TOML."""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import msgspec

from eventstore.errors import InputError
from eventstore.events import MatchStarted
from replay.files.text import decode
from replay.rules.ruleset import Ruleset, parameters
from replay.rules.validation import nearest, parse_toml, to_ruleset

# A ruleset, a built-in one's id, or the path of a TOML file.
RulesetSource = Ruleset | Path | str

# Oldest first, with the house ruleset ahead of them.
BUILT_IN = (
    "italian-guide", "wizards", "ex", "diamond-pearl", "black-white", "xy",
    "sun-moon", "sun-moon-jp", "sword-shield", "standard",
)  # fmt: skip
_FOLDER = Path(__file__).parent / "rulesets"
_SET_AND_NUMBER = re.compile(r" [A-Z0-9][A-Z0-9-]+ [A-Z]*[0-9]+[a-z]?$")
_MAX_BYTES = 1_000_000


def load_ruleset(ruleset: RulesetSource = "standard") -> Ruleset:
    """A built-in ruleset by its id, or a user's by the path of its TOML file. Raises `InputError`."""
    return ruleset if isinstance(ruleset, Ruleset) else _load(ruleset, Path(), ())


def parse_ruleset(text: str | bytes, name: str) -> Ruleset:
    """A ruleset from the content of a TOML file, which may extend only a built-in one."""
    return _parse(text, name, name, None, ())


def amended_ruleset(base: Ruleset, lines: str, origin: str) -> Ruleset:
    """A ruleset with some lines of TOML applied to it. Lines that have their own `extends` set `base` aside."""
    return _parse(lines, origin, origin, None, (), base) if lines.strip() else base


def names_its_base(lines: str) -> bool:
    """Whether valid lines of a ruleset have an `extends`."""
    return "extends" in parse_toml(lines, "The text")


def ruleset_of(header: MatchStarted) -> Ruleset:
    """The rules that a match was played under: the values that it stores, else the built-in ruleset that it names."""
    if header.rules:
        return _stored(header.ruleset, msgspec.json.encode(header.rules))
    if header.ruleset not in BUILT_IN:
        raise InputError(f"The match names the ruleset {header.ruleset!r}, which is not built in, and has no values.")
    return _built_in(header.ruleset)


def to_toml(ruleset: Ruleset) -> str:
    """A ruleset as a complete file, with each key's meaning."""
    import tomli_w

    values = ruleset.values()
    lines = [tomli_w.dumps({"description": ruleset.description})]
    for key, label, meaning, _ in parameters().values():
        lines.append(f"# {label}. {meaning}.\n{key} = {inline(values[key])}")
    lines.append("\n# No source confirms these values, so a finding that rests on one is only a warning.")
    lines.append(f"unconfirmed = {inline(values['unconfirmed'])}\n")
    if ruleset.cards:
        lines.append(tomli_w.dumps({"cards": values["cards"]}))
    return "\n".join(lines)


def inline(value: Any) -> str:
    """A parameter's value as TOML writes it."""
    return msgspec.json.format(msgspec.json.encode(value), indent=0).decode()


@cache
def _built_in(name: str) -> Ruleset:
    return _parse((_FOLDER / f"{name}.toml").read_text(encoding="utf-8"), name, name, None, ())


@lru_cache(maxsize=64)
def _stored(name: str, values: bytes) -> Ruleset:
    # A match from before a parameter existed gets the value of the ruleset that it names.
    base = _built_in(name if name in BUILT_IN else "standard").values()
    return to_ruleset(base | {"name": name} | msgspec.json.decode(values), f"The match's ruleset {name}")


def _load(ruleset: str | Path, folder: Path | None, extending: tuple[Path, ...]) -> Ruleset:
    if isinstance(ruleset, str) and ruleset in BUILT_IN:
        return _built_in(ruleset)
    if folder is None or ruleset == "":
        raise _no_such(ruleset)
    try:
        path = (folder / Path(ruleset).expanduser()).resolve()
        with path.open("rb") as file:
            data = file.read(_MAX_BYTES + 1)
    except FileNotFoundError:
        raise _no_such(ruleset) from None
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(f"Cannot read the ruleset {str(ruleset)!r}: {getattr(error, 'strerror', error)}.") from error
    if path in extending:
        raise InputError(f"{ruleset}: `extends` leads back to this file.")
    name = path.name if path.stem in BUILT_IN else path.stem
    return _parse(data, name, str(ruleset), path.parent, (*extending, path))


def _no_such(ruleset: str | Path) -> InputError:
    return InputError(
        f"There is no ruleset or file named {str(ruleset)!r}.{nearest(str(ruleset), BUILT_IN)}"
        f" The built-in rulesets are {', '.join(BUILT_IN)}."
    )


def _parse(
    text: str | bytes,
    name: str,
    origin: str,
    folder: Path | None,
    extending: tuple[Path, ...],
    parent: Ruleset | None = None,
) -> Ruleset:
    if len(text) > _MAX_BYTES:
        raise InputError(f"{origin} is too large to be a ruleset.")
    try:
        text = decode(text) if isinstance(text, bytes) else text
    except InputError as error:
        raise InputError(f"{origin} is not a TOML file: {error}.") from error
    own: dict[str, Any] = {"name": name, "description": ""} | parse_toml(
        text, origin, "valid TOML" if parent else "a TOML file"
    )
    if isinstance(own.get("cards"), list):
        own["cards"] = _by_name(own["cards"], origin)
    if "extends" in own:
        try:
            parent = _load(str(own.pop("extends")), folder, extending)
        except InputError as error:
            raise InputError(f"{origin}: `extends`: {error}") from None
    if parent is None:
        return to_ruleset(own, origin)
    base = parent.values()
    # Whoever sets a value vouches for it.
    base["unconfirmed"] = [key for key in base["unconfirmed"] if key.partition(".")[0] not in own]
    return to_ruleset(_merge(base, own), origin)


def _by_name(tables: list[Any], origin: str) -> dict[str, Any]:
    """Errata that are pasted from `cards show`, which begins each card with [[cards]] and its line in a decklist."""
    errata: dict[str, Any] = {}
    for table in tables:
        if not (isinstance(table, dict) and isinstance(line := table.pop("card", None), str)):
            raise InputError(f'{origin}: each [[cards]] needs the key `card`, as in card = "Dragapult ex".')
        name = _SET_AND_NUMBER.sub("", line.strip())
        earlier = errata.get(name, {})
        errata[name] = _merge(earlier, table)
        if errata[name] != _merge(table, earlier):
            raise InputError(
                f"{origin}: two [[cards]] give {name} different values for one key."
                " An erratum is for every card of its name, so keep only the one that you mean."
            )
    return errata


def _merge(base: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    merged = base | own
    for key in (base.keys() & own.keys()) - {"weaknesses", "resistances"}:
        if isinstance(base[key], dict) and isinstance(own[key], dict):
            merged[key] = _merge(base[key], own[key])
    return merged
