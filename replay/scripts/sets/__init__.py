"""The scripts, in a module for each set, named by its decklist code. Each module has a list, `SCRIPTS`."""

import importlib
import pkgutil
from functools import cache

from replay.scripts.language.script import Script


@cache
def scripts() -> dict[str, Script]:
    """Every script, by its fingerprint."""
    modules = (importlib.import_module(f"{__name__}.{found.name}") for found in pkgutil.iter_modules(__path__))
    return {script.fingerprint: script for module in modules for script in module.SCRIPTS}
