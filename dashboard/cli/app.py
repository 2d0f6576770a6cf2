"""The frame of the command: it finds commands, and turns errors into a message and an exit status."""

import atexit
import contextlib
import gc
import importlib
import io
import os
import pkgutil
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from dashboard.cli import commands
from dashboard.cli.output import tell
from dashboard.cli.status import Status, message_of, status_of
from eventstore.errors import PrizelogError


class _Commands(TyperGroup):
    """Imports the modules of `commands` only until it has the command that was asked for."""

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        for module in sorted(_modules(), key=lambda module: module.rstrip("_").replace("_", "-") != cmd_name):
            if cmd_name in self.commands:
                break
            self._load(module)
        return self.commands.get(cmd_name)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        name, command, rest = super().resolve_command(ctx, args)
        _without_pydantic(command and command.get_help_option(ctx))
        return name, command, rest

    def get_help_option(self, ctx: Any) -> Any:
        return _without_pydantic(super().get_help_option(ctx))

    def list_commands(self, ctx: Any) -> list[str]:
        for module in _modules():
            self._load(module)
        return sorted(self.commands)

    def _load(self, module: str) -> None:
        holder = typer.Typer(rich_markup_mode=None)
        holder.add_typer(importlib.import_module(f"{commands.__name__}.{module}").app)
        self.commands.update(typer.main.get_group(holder).commands)

    def invoke(self, ctx: Any) -> Any:
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except BrokenPipeError:
            _abandon_output()
            raise typer.Exit(Status.PIPE_CLOSED) from None
        except KeyboardInterrupt:
            tell("Stopped. What was stored is whole, and running the command again finishes the job.")
            raise typer.Exit(Status.INTERRUPTED) from None
        except (PrizelogError, OSError) as error:
            tell(f"Error: {message_of(error)}")
            try:
                sys.stdout.flush()
            except OSError:
                _abandon_output()
            raise typer.Exit(status_of(error)) from None


def _without_pydantic(flag: Any) -> Any:
    """Typer converts all but True and False with pydantic, whose import would be half of the time that `list` takes."""
    if flag:
        flag.default = False
    return flag


def _modules() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(commands.__path__)]


def _abandon_output() -> None:
    """Keep Python from trying again at exit to write what could not be written."""
    with contextlib.suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"prizelog {version('prizelog')}")
        raise typer.Exit


app = typer.Typer(
    cls=_Commands,
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120},
)


@app.callback()
def prizelog(
    home: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="The folder of your data. By default PRIZELOG_HOME, else your user data folder."
        ),
    ] = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Match replay and analytics for the Pokémon Trading Card Game. Start with `prizelog demo`."""


def _command() -> Any:
    """The root command. It converts `--home` itself, for the reason that `_without_pydantic` gives."""
    command: Any = typer.main.get_command(app)
    home = next(option for option in command.params if option.name == "home")
    home.process_value = lambda ctx, value: Path(value) if isinstance(value, str) else None
    return command


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command line, and return its exit status."""
    if arguments is None:  # The process is ours. Its cards and scripts live to the end, so collecting gains little.
        gc.set_threshold(20_000)
        atexit.register(gc.freeze)
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # A scheduler, or pythonw on Windows, may give none.
            setattr(sys, name, Path(os.devnull).open("r+", encoding="utf-8"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        _command().main(arguments, prog_name="prizelog")
    except SystemExit as stop:
        return int(stop.code or 0)
    return Status.DONE
