"""Lets a module that has moved be imported by its released path too."""

import sys
from collections.abc import Mapping
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType


def keep_importable(moved: Mapping[str, str]) -> None:
    """Map old paths to new ones. A package takes its modules along, and nothing is imported until it is asked for."""
    sys.meta_path.insert(0, _Forwarder(moved))


class _Forwarder:
    """A finder and loader, in the import system's terms, that hands out the very module that has the new path."""

    def __init__(self, moved: Mapping[str, str]) -> None:
        self._moved = moved

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        package, _, module = name.rpartition(".")
        new = self._moved.get(name) or (package in self._moved and f"{self._moved[package]}.{module}")
        return ModuleSpec(name, self, origin=new) if new else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, stand_in: ModuleType) -> None:
        assert stand_in.__spec__ and stand_in.__spec__.origin
        sys.modules[stand_in.__name__] = import_module(stand_in.__spec__.origin)
