"""The sets of tiebreakers: the built-in ones, and an organiser's own in a TOML file."""

import tomllib
from functools import cache
from pathlib import Path

import msgspec
from msgspec.structs import replace

from eventstore.errors import InputError
from eventstore.tournament import Tiebreakers, TournamentDescribed
from replay.files import read_bytes
from replay.files.text import decode
from replay.rules.validation import parse_toml

# Limitless began to count a tie as half a win between 7 and 21 March 2022.
_HALF_WINS_FROM = "2022-03-14"


@cache
def built_in_tiebreakers() -> dict[str, Tiebreakers]:
    tables = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return {name: msgspec.convert({"name": name, **table}, Tiebreakers) for name, table in tables.items()}


def load_tiebreakers(name: str) -> Tiebreakers:
    """A built-in set by its name, or the set in a TOML file. Raises `InputError` if it is neither."""
    if found := built_in_tiebreakers().get(name.strip().lower()):
        return found
    file = Path(name)
    if file.suffix.lower() != ".toml":
        raise InputError(
            f"There are no tiebreakers called {name!r}. Choose from {', '.join(built_in_tiebreakers())}, "
            "or give a .toml file."
        )
    try:
        return msgspec.convert({"name": file.stem, **parse_toml(decode(read_bytes(file)), "it")}, Tiebreakers)
    except OSError as error:
        raise InputError(f"{name} cannot be read: {error.strerror}.") from error
    except (ValueError, msgspec.ValidationError, InputError) as error:
        raise InputError(f"{name} is not a set of tiebreakers: {str(error).rstrip('.')}.") from error


def up_to_date(stored: Tiebreakers) -> Tiebreakers:
    """An event keeps its tiebreakers' values. A built-in set stored without a rule for phases gets that set's."""
    built_in = built_in_tiebreakers().get(stored.name)
    return built_in if built_in and replace(built_in, phases_apart=False) == stored else stored


def default_tiebreakers(about: TournamentDescribed) -> Tiebreakers:
    """Those of the software that ran the event. pokedata copies events that TOM ran."""
    if about.format != "limitless":
        return built_in_tiebreakers()["tom"]
    return built_in_tiebreakers()["limitless-2021" if "" < about.date < _HALF_WINS_FROM else "limitless"]
