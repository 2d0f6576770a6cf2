"""The tests, run on the oldest version of each dependency that `pyproject.toml` allows.

    python benchmarks/soak_floors.py [PYTEST ARGUMENTS…]

It installs those versions into a temporary environment, so it needs a package index. It exits with 1 if they cannot
be installed together, or a test fails on them: raise that floor, or mend the code.
"""

import os
import subprocess
import sys
import tempfile
import tomllib
from importlib.metadata import version
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).resolve().parent.parent
TEST_TOOLS = ("editables", "hatchling", "hypothesis", "jsonschema", "pip", "playwright", "pytest", "pytest-xdist")
# It compares a committed file with what msgspec generates, which each version words differently.
LOCKED_ONLY = "tests/eventstore/test_archive.py::test_the_event_reference_is_current[events.schema.json]"


def at_floor(line: str) -> str:
    """`typer>=0.19` as `typer==0.19`. A resolver's "lowest" would quietly pass over a floor that cannot be met."""
    requirement = Requirement(line)
    [floor] = [bound.version for bound in requirement.specifier if bound.operator == ">="]
    return f"{requirement.name}=={floor}"


def main(pytest_arguments: list[str]) -> int:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = [line for lines in project["optional-dependencies"].values() for line in lines]
    floors = [at_floor(line) for line in (*project["dependencies"], *extras)]
    tools = [f"{name}=={version(name)}" for name in TEST_TOOLS]
    print("Testing on", ", ".join(floors), flush=True)
    with tempfile.TemporaryDirectory() as folder:
        python = Path(folder, "Scripts/python.exe" if os.name == "nt" else "bin/python")
        uv = (sys.executable, "-m", "uv", "--quiet")
        commands = (
            (*uv, "venv", "--python", sys.executable, folder),
            (*uv, "pip", "install", "--python", python, *floors, *tools, "--editable", ROOT),
            (python, "-m", "pytest", "--deselect", LOCKED_ONLY, *pytest_arguments),
        )
        return int(any(subprocess.run(command, cwd=ROOT).returncode for command in commands))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
