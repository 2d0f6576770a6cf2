"""Matches that were played on a table and left no log. Start at `game.Scoresheet`; `reading` gets them from a sheet."""

from replay.scoresheet.game import Knockout, Scoresheet
from replay.scoresheet.reading import is_scoresheet, read_scoresheets
from replay.scoresheet.template import GUIDE, csv_template, xlsx_template

__all__ = ["GUIDE", "Knockout", "Scoresheet", "csv_template", "is_scoresheet", "read_scoresheets", "xlsx_template"]
