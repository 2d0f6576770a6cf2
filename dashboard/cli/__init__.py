"""The `prizelog` command. Its commands are in `dashboard.cli.commands`."""

from dashboard.cli.app import main

__all__ = ["main"]
