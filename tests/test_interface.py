"""Pins the public API and the commands, so that neither changes by accident.

After a change that is meant, run `python -m tests.test_interface`, and read the diff of `fixtures/interface.txt`.
"""

import importlib
import inspect
import re
from pathlib import Path

import pytest
import typer

from dashboard.cli.app import app

ROOT = Path(__file__).parents[1]
PINNED = ROOT / "fixtures" / "interface.txt"
RELEASED = ROOT / "fixtures" / "interface-released.txt"  # Of commit e6af64f. It is never made again.
PACKAGES = ("eventstore", "replay", "dashboard")


def signature(function):
    """Without annotations, and with plain defaults only, since the rest print differently from Python to Python."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # an exception that adds nothing to its base
        return ""
    bare = [each.replace(annotation=each.empty, default=_plain(each.default)) for each in parameters]
    return str(inspect.Signature(bare)).replace("Ellipsis", "...")


def _plain(default):
    return default if default is inspect.Parameter.empty or type(default) in (str, int, bool, type(None)) else ...


def members(name, kind):
    ours = [base for base in kind.__mro__ if base.__module__.partition(".")[0] in PACKAGES]
    for member in sorted({member for base in ours for member in vars(base) if not member.startswith("_")}):
        value = inspect.getattr_static(kind, member)
        if inspect.isfunction(value) or isinstance(value, classmethod | staticmethod):
            yield f"{name}.{member}{signature(getattr(kind, member))}"
        elif isinstance(value, property):
            yield f"{name}.{member}"


def described(module, name):
    value, name = getattr(importlib.import_module(module), name), f"{module}.{name}"
    if inspect.isclass(value):
        return [name + signature(value), *members(name, value)]
    return [name + (signature(value) if inspect.isfunction(inspect.unwrap(value)) else "")]


def api():
    """The names in each `__all__`."""
    files = (file for package in PACKAGES for file in (ROOT / package).rglob("*.py"))
    paths = (file.relative_to(ROOT).with_suffix("").parts for file in files if b"\n__all__" in file.read_bytes())
    for module in sorted(".".join(parts).removesuffix(".__init__") for parts in paths):
        for name in sorted(importlib.import_module(module).__all__):
            yield from described(module, name)


def commands(command, name):
    words = [
        "/".join([*each.opts, *each.secondary_opts]) if each.param_type_name == "option" else each.name.upper()
        for each in command.params
    ]
    yield " ".join([name, *words])
    if hasattr(command, "list_commands"):
        for each in sorted(command.list_commands(None)):
            yield from commands(command.get_command(None, each), f"{name} {each}")


def interface():
    return [*commands(typer.main.get_command(app), "prizelog"), *api()]


def test_the_public_api_and_the_commands_are_as_pinned():
    now, pinned = set(interface()), set(PINNED.read_text(encoding="utf-8").splitlines())
    assert (sorted(pinned - now), sorted(now - pinned)) == ([], []), __doc__


def still_takes(then, now):
    """Whether every call that fitted the signature `then` fits `now`, and means the same."""
    before, after = (list(inspect.signature(eval(f"lambda {text}: 0")).parameters.values()) for text in (then, now))
    placed = [each for each in before if each.kind <= each.VAR_POSITIONAL]
    by_name = {each.name: each for each in after}
    added = [each for each in after if each.name not in {old.name for old in before}]
    return (
        [each.name for each in after[: len(placed)]] == [each.name for each in placed]
        and all(
            each.name in by_name and each.default in (each.empty, ..., by_name[each.name].default) for each in before
        )
        and all(by_name[each.name].default is not each.empty for each in before if each.default is not each.empty)
        and all(
            each.default is not each.empty or each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD) for each in added
        )
    )


def still_works(line, commands_now):
    if line.startswith("prizelog"):
        name, words = re.fullmatch(r"((?:[a-z][a-z-]* ?)+)(.*)", line).groups()
        return any(now.startswith(name.strip()) and set(words.split()) <= set(now.split()) for now in commands_now)
    path, _, then = line.removesuffix(")").partition("(")
    *outer, last = path.split(".")
    in_class = outer[-1][0].isupper()
    lines = described(".".join(outer[:-1]), outer[-1]) if in_class else described(".".join(outer), last)
    now = dict(each.removesuffix(")").partition("(")[::2] for each in lines)
    return path in now and still_takes(then, now[path])


def test_all_that_was_released_still_works_by_its_released_path():
    commands_now = list(commands(typer.main.get_command(app), "prizelog"))
    released = RELEASED.read_text(encoding="utf-8").splitlines()
    assert [line for line in released if not still_works(line, commands_now)] == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("replay.fold", "replay.boards.fold"),
        ("replay.library", "replay.home.library"),
        ("replay.regress.telling", "replay.regress.wording"),
        ("replay.live.rebuild.script.cursor", "replay.live.rebuild.to_acts.cursor"),
        ("dashboard.web.viewer.data", "dashboard.viewer.data"),
        ("dashboard.web.viewer.component", "dashboard.web.components"),
    ],
)
def test_a_released_path_gives_the_very_module_that_moved(old, new):
    assert importlib.import_module(old) is importlib.import_module(new)


def test_every_command_is_in_the_manual():
    manual = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    names = [
        re.match("prizelog ?([a-z][a-z -]*?)?(?= --| [A-Z]|$)", line)[1]
        for line in interface()
        if line.startswith("prizelog ")
    ]
    assert [name for name in names if name and f"`{name}" not in manual] == []


if __name__ == "__main__":
    PINNED.write_text("".join(f"{line}\n" for line in interface()), encoding="utf-8", newline="\n")
