"""A file that travels with the work that needs it."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class LocalFile:
    """A file that work needs. Pickled with the work for a cluster, it arrives as the worker's own copy."""

    path: Path
