"""The one import path: battle logs, archives and scoresheets, from files or from text, into a library."""

from replay.importing.batch import Imported, import_files, import_text
from replay.importing.reading import ImportOptions
from replay.importing.revising import reimport
from replay.importing.settling import settle, unsettle

__all__ = ["ImportOptions", "Imported", "import_files", "import_text", "reimport", "settle", "unsettle"]
