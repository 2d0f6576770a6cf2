"""Pins the public API and the commands, so that neither changes by accident.

After a change that is meant, run `python -m tests.test_interface`, and read the diff of `fixtures/interface.txt`.
"""

import importlib
import inspect
import re
from pathlib import Path

import typer

from dashboard.cli.app import app

ROOT = Path(__file__).parents[1]
PINNED = ROOT / "fixtures" / "interface.txt"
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


def api():
    """The names in each package's `__all__`."""
    for file in sorted(
        file.parent.as_posix() for package in PACKAGES for file in (ROOT / package).rglob("__init__.py")
    ):
        module = importlib.import_module(".".join(Path(file).relative_to(ROOT).parts))
        for name in sorted(getattr(module, "__all__", ())):
            value, name = getattr(module, name), f"{module.__name__}.{name}"
            if inspect.isclass(value):
                yield name + signature(value)
                yield from members(name, value)
            else:
                yield name + (signature(value) if inspect.isfunction(inspect.unwrap(value)) else "")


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
