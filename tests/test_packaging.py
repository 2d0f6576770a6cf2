"""The project as a user installs it. Dependencies come from this environment, so nothing is downloaded."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
import zipfile
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).resolve().parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
LOCK = (ROOT / "requirements.lock").read_text(encoding="utf-8")
PACKAGES = PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]


def run(*command, cwd):
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHONPATH", "GIT_"))}
    done = subprocess.run(list(map(str, command)), cwd=cwd, env=environment, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


def declared():
    groups = [*PROJECT["project"].get("optional-dependencies", {}).values(), *PROJECT["dependency-groups"].values()]
    return [Requirement(line) for group in (PROJECT["project"]["dependencies"], *groups) for line in group]


def pins():
    """Each pin's name, version and lines."""
    return [(found[1], found[2], found[0]) for found in re.finditer(r"^([\w.-]+)==([^\s;]+).*\n(?: .*\n)*", LOCK, re.M)]


def test_the_lock_pins_every_dependency_within_its_range():
    for requirement in declared():
        versions = [version for name, version, _ in pins() if name == canonicalize_name(requirement.name)]
        assert versions, f"{requirement} is not locked"
        assert all(version in requirement.specifier for version in versions), f"{requirement} is locked at {versions}"


def test_the_lock_keeps_nothing_that_the_project_has_dropped():
    direct = {name for name, _, lines in pins() if "pyproject.toml" in lines}
    assert direct == {canonicalize_name(requirement.name) for requirement in declared()}


def test_the_lock_has_hashes_and_names_no_index():
    assert all("--hash=sha256:" in lines for _, _, lines in pins())
    assert not re.search(r"://|index-url", LOCK)


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A copy of the working tree, so that changes are tested before they are committed."""
    copy = tmp_path_factory.mktemp("source")
    for package in PACKAGES:
        shutil.copytree(ROOT / package, copy / package, ignore=shutil.ignore_patterns("__pycache__", ".DS_Store"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore", ".gitattributes"):
        shutil.copy(ROOT / name, copy)
    return copy


def files_of(folder):
    found = (path for package in PACKAGES for path in (folder / package).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix() for path in found if "__pycache__" not in path.parts}


def as_wheel(source, folder):
    run(sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder, cwd=source)
    (wheel,) = folder.glob("prizelog-*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert any(name.endswith("licenses/LICENSE") for name in archive.namelist())
    return wheel


def as_git_url(source, folder):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    repository = shutil.copytree(source, folder / "repository")
    git = ("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    for step in (("init",), ("add", "."), ("commit", "--no-verify", "-m", "Everything")):
        run(*git, *step, cwd=repository)
    return f"git+{repository.as_uri()}"


@pytest.mark.parametrize("package", [as_wheel, pytest.param(as_git_url, marks=pytest.mark.soak)])
def test_the_demo_works_installed_outside_the_checkout(package, source, tmp_path):
    prefix = tmp_path / "venv"
    venv.create(prefix, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", {"base": prefix, "platbase": prefix})
    site, scripts = Path(paths["purelib"]), Path(paths["scripts"])
    # A folder named in a .pth file lends its libraries, but not its own .pth link to the checkout.
    (site / "dependencies.pth").write_text(sysconfig.get_path("purelib"), encoding="utf-8")
    install = ("-m", "pip", "install", "--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed")
    run(scripts / "python", *install, "--no-cache-dir", package(source, tmp_path), cwd=tmp_path)

    assert files_of(site) == files_of(source)
    where = run(scripts / "python", "-c", "import replay; print(replay.__file__)", cwd=tmp_path)
    assert Path(where.strip()).is_relative_to(site)
    prizelog = (scripts / "prizelog", "--home", tmp_path / "home")
    run(*prizelog, "demo", "--no-dashboard", cwd=tmp_path)
    matches = [json.loads(line) for line in run(*prizelog, "list", "--json", cwd=tmp_path).splitlines()]
    assert len(matches) > len(list((source / "replay" / "samples" / "logs").iterdir())) + 200
    assert json.loads(run(*prizelog, "tournament", "list", "--json", cwd=tmp_path))["players"] == 32
    assert all(match["winner"] for match in matches)
