"""Imports battle logs, archives and scoresheets into a library. Commands and pages all import through here.

Start at `batch`, which takes many files. `reading` turns one file into matches, and `storing` stores each one once.
"""

from replay.importing.batch import Imported, import_files, import_text
from replay.importing.reading import ImportOptions
from replay.importing.revising import reimport
from replay.importing.settling import settle, unsettle

__all__ = ["ImportOptions", "Imported", "import_files", "import_text", "reimport", "settle", "unsettle"]
