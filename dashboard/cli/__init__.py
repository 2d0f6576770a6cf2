"""The `prizelog` command.

Start at `commands`, which says how to add one. `app` finds them and turns errors into exit statuses; `options` and
`output` are what they share. `board` and `person` draw a board and let a person play in the terminal.
"""

from dashboard.cli.app import main

__all__ = ["main"]
