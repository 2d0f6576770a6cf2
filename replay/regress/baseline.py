"""Golden matches in a folder, to commit, and to play again under today's code, cards and rules.

`baseline.json` says how to play each match, and `<name>.jsonl` holds its events as an archive. A check follows the
recorded decisions, so a better bot changes nothing.
"""

import os
import re
from collections.abc import Sequence
from concurrent.futures import Executor
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

import msgspec
from msgspec import Meta, Struct

from eventstore.archive import Archive, read_archives, write_archive
from eventstore.errors import InputError
from replay.boards.match import Match
from replay.files.text import decode
from replay.parallel import map_chunks
from replay.play import (
    Deck,
    built_in_decks,
    load_cards,
    load_decks,
    match_seeds,
    play_again,
    play_match,
    recipe_of,
    standard_decks,
)
from replay.play.engine import pair_of, resolve_decks
from replay.play.pool import deck_named
from replay.regress.mapping import Progress, in_turn, quietly
from replay.regress.reach import bears_on, errata_between
from replay.regress.splits import Split, first_other_option, first_split
from replay.rules import BUILT_IN, RULES, Ruleset, judge, load_ruleset, ruleset_of

MANIFEST = "baseline.json"
VERSION = 1

_Bot = Literal["sensible", "random"]  # A baseline never causes code to be loaded.
# The random bot makes moves that the sensible one never would, and so reaches more rules.
_PAIRINGS: tuple[tuple[_Bot, _Bot], ...] = (("sensible", "sensible"), ("sensible", "random"), ("sensible", "sensible"))


class Golden(Struct, frozen=True):
    """How to play one match. A ruleset, deck or card file is a built-in name, or a path from the baseline's folder."""

    name: Annotated[str, Meta(pattern=r"^\w[\w-]*\Z")]
    seed: int
    ruleset: str
    bots: tuple[_Bot, _Bot]


class Manifest(Struct, frozen=True, omit_defaults=True):
    version: int
    matches: Annotated[tuple[Golden, ...], Meta(min_length=1)]
    decks: tuple[str, ...] = ()
    cards: tuple[str, ...] = ()


class Checked(NamedTuple):
    """One golden match as it plays today. `problem` says why its record cannot be read, if it cannot.

    errata: For each erratum of its ruleset, whether the match holds the card.
    """

    name: str
    split: Split | None
    problem: str
    exercised: frozenset[str]
    errata: tuple[tuple[str, bool], ...] = ()

    @property
    def failure(self) -> str:
        """What differs, in words, or nothing."""
        if not (split := self.split):
            return self.problem
        winners = (split.winner_before or "nobody", split.winner_after or "nobody")
        ending = "The winner changes from {} to {}.".format(*winners) if split.winner_changed else "The winner stays."
        return f"Step {split.step}, turn {split.turn}. Recorded: {split.before} Today: {split.after} {ending}"


class BaselineCheck(NamedTuple):
    matches: list[Checked]

    @property
    def changed(self) -> list[Checked]:
        return [match for match in self.matches if match.failure]

    @property
    def never_exercised(self) -> list[str]:
        """The referee's rules that no match comes to, so that a change to them would pass unseen."""
        return [rule for rule in RULES if not any(rule in match.exercised for match in self.matches)]

    @property
    def unheld_errata(self) -> list[str]:
        """The errata for cards that no match holds, so that a change to them would pass unseen too."""
        errata = {erratum for match in self.matches for erratum in match.errata}
        return sorted(key for key, _ in errata if (key, True) not in errata)


class _Case(NamedTuple):
    """What a worker needs to check one match. `problem` says why its record could not be read."""

    golden: Golden
    ruleset: Ruleset
    record: bytes
    problem: str = ""


class Baseline:
    """A folder of golden matches. Raises `InputError` if it holds none."""

    def __init__(self, folder: Path | str, manifest: Manifest | None = None) -> None:
        self.folder = Path(folder).absolute()
        self.manifest = manifest or _read_manifest(Path(folder) / MANIFEST)

    def path(self, golden: Golden) -> Path:
        return self.folder / f"{golden.name}.jsonl"

    def play(self, golden: Golden) -> Match:
        """The match under today's code, cards and rules, with the decisions of its record for as long as they hold."""
        case = self._case(golden)
        return _today(self._decks(), case, _recorded(case)[0])

    def _ruleset(self, golden: Golden) -> Ruleset:
        return load_ruleset(golden.ruleset if golden.ruleset in BUILT_IN else self.folder / golden.ruleset)

    def _decks(self) -> list[Deck]:
        cards = [card for file in self.manifest.cards for card in load_cards(self.folder / file)]
        names = self.manifest.decks or (built_in_decks() if cards else ())
        sources = (
            name if name in built_in_decks() or name in standard_decks() else self.folder / name for name in names
        )
        return [deck for source in sources for deck in load_decks(source, cards)]

    def check_match(self, golden: Golden, *, accept: bool = False) -> Checked:
        """Compare a match with its record. With `accept`, a record that differs is then replaced."""
        return self._keep(golden, *_compare(self._decks(), accept, self._case(golden)))

    def check(
        self, *, accept: bool = False, executor: Executor | None = None, progress: Progress = quietly
    ) -> BaselineCheck:
        """Check every match. Only this process reads and writes the folder."""
        goldens = self.manifest.matches
        chunks = map_chunks(partial(_compare, self._decks(), accept), map(self._case, goldens), executor)
        compared = zip(goldens, in_turn(chunks, len(goldens), progress), strict=True)
        return BaselineCheck([self._keep(golden, *result) for golden, result in compared])

    def _case(self, golden: Golden) -> _Case:
        try:
            return _Case(golden, self._ruleset(golden), self.path(golden).read_bytes())
        except OSError as error:
            return _Case(golden, self._ruleset(golden), b"", error.strerror or str(error))

    def _keep(self, golden: Golden, checked: Checked, new_record: bytes) -> Checked:
        if new_record:
            _write(self.path(golden), new_record)
        return checked


def _compare(decks: Sequence[Deck], accept: bool, case: _Case) -> tuple[Checked, bytes]:
    """How a match plays today, and the record to write in place of its own, if any."""
    golden, (recorded, why) = case.golden, _recorded(case)
    today = _today(decks, case, recorded)
    split = (first_split(recorded, today) or first_other_option(recorded, today)) if recorded else None
    checked = Checked(
        golden.name, split, why and f"{golden.name}.jsonl cannot be read: {why}", _exercised(today), _errata(today)
    )
    return checked, _archive(_today(decks, case)) if accept and checked.failure else b""


def _recorded(case: _Case) -> tuple[Match | None, str]:
    """The recorded match, or why it cannot be read."""
    if case.problem:
        return None, case.problem
    try:
        match = Match(next(read_archives(decode(case.record))).events, case.golden.name)
        match.board()
    except InputError as error:
        return None, str(error)
    return match, ""


def _today(decks: Sequence[Deck], case: _Case, recorded: Match | None = None) -> Match:
    """Bots play from the seed, unless there is a record of that seed and those bots to follow."""
    golden = case.golden
    if recorded and _is_record_of(golden, recorded):
        pair = pair_of(golden.seed, resolve_decks(decks))
        return Match(play_again(recorded.events, case.ruleset, decks=pair).events, golden.name)
    return Match(play_match(golden.seed, case.ruleset, decks, golden.bots), golden.name)


def _is_record_of(golden: Golden, match: Match) -> bool:
    try:
        recipe = recipe_of(match.header)
    except InputError:
        return False
    return (recipe.seed, recipe.bots, recipe.shuffle) == (golden.seed, golden.bots, "uniform")


def record_baseline(
    folder: Path | str,
    matches: int = 20,
    rulesets: Sequence[Path | str] = ("standard",),
    seed: int = 0,
    *,
    decks: Sequence[Path | str] = (),
    cards: Sequence[Path | str] = (),
    progress: Progress = quietly,
) -> BaselineCheck:
    """Play so many matches, under each ruleset in turn, and write them in place of the folder's last baseline."""
    folder = Path(folder)
    if matches < len(rulesets) or not rulesets:
        raise InputError(f"A baseline needs a match for each ruleset, and {matches} is too few.")
    goldens = _plan(folder, match_seeds(seed, matches), rulesets)
    own_decks = tuple(_deck_source(deck, folder) for deck in decks)
    baseline = Baseline(folder, Manifest(VERSION, goldens, own_decks, tuple(_relative(each, folder) for each in cards)))
    last = Baseline(folder) if (folder / MANIFEST).exists() else None
    stale = set(map(last.path, last.manifest.matches)) if last else set()
    if foreign := [path for path in map(baseline.path, goldens) if path.exists() and path not in stale]:
        raise InputError(f"{foreign[0]} is no part of a baseline, and would be overwritten. Choose another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    archives, checked, field = {}, [], baseline._decks()
    for golden in goldens:  # Nothing is written until every match has played.
        match = _today(field, baseline._case(golden))
        archives[baseline.path(golden)] = _archive(match)
        checked.append(Checked(golden.name, None, "", _exercised(match), _errata(match)))
        progress(len(checked), matches)
    _write(folder / MANIFEST, msgspec.json.format(msgspec.json.encode(baseline.manifest)) + b"\n")
    for path, archive in archives.items():
        _write(path, archive)
    for path in stale - archives.keys():
        path.unlink(missing_ok=True)
    return BaselineCheck(checked)


def _plan(folder: Path, seeds: Sequence[int], rulesets: Sequence[Path | str]) -> tuple[Golden, ...]:
    names = [_slug(load_ruleset(each).name) for each in rulesets]
    sources = [str(each) if each in BUILT_IN else _relative(each, folder) for each in rulesets]
    plan = enumerate(zip(seeds, cycle(names), cycle(sources), cycle(_PAIRINGS)), 1)
    return tuple(Golden(f"{number:03}-{name}", seed, source, bots) for number, (seed, name, source, bots) in plan)


def _read_manifest(path: Path) -> Manifest:
    try:
        values = msgspec.json.decode(decode(path.read_bytes()), type=dict)
        if isinstance(values.get("version"), int) and values["version"] > VERSION:
            raise InputError("a newer prizelog wrote it")
        return msgspec.convert(values, Manifest)
    except (FileNotFoundError, NotADirectoryError):
        raise InputError(f"{path.parent} has no {MANIFEST}. `prizelog regress record` writes a baseline.") from None
    except (InputError, msgspec.MsgspecError, RecursionError) as error:
        raise InputError(f"{path} cannot be read as a baseline: {error}.") from error


def _deck_source(deck: Path | str, folder: Path) -> str:
    built_in = deck_named(deck)
    if not built_in and not Path(deck).expanduser().exists():
        load_decks(deck)  # It names the nearest deck in its refusal.
    return built_in.name if built_in else _relative(deck, folder)


def _relative(path: Path | str, folder: Path) -> str:
    """A path that still holds in another checkout."""
    target = Path(path).expanduser().resolve()
    try:
        return Path(os.path.relpath(target, folder.resolve())).as_posix()
    except ValueError:  # On Windows, it is on another drive.
        return target.as_posix()


def _slug(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9]+", "-", name).strip("-")[:40] or "rules"


def _exercised(match: Match) -> frozenset[str]:
    return frozenset(judge(match).checked)


def _errata(match: Match) -> tuple[tuple[str, bool], ...]:
    keys = errata_between(load_ruleset("standard"), ruleset_of(match.header))
    return tuple((key, bears_on(key, match.header.cards)) for key in keys)


def _archive(match: Match) -> bytes:
    return write_archive("", Archive(list(match.events)))


def _write(path: Path, data: bytes) -> None:
    partial_file = path.with_name(f".{path.name}.part")
    partial_file.write_bytes(data)
    partial_file.replace(path)
