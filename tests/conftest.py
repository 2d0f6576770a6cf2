"""What every test may ask for. Where an outside resource is absent, its tests skip and say why."""

import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from replay import Library, cards

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"
CARD_FILE = ROOT / "fixtures" / "cards.jsonl"  # Mossling, an invented Basic Pokémon with 70 HP

settings.register_profile(
    "quick", derandomize=True, database=None, deadline=None, max_examples=50, suppress_health_check=list(HealthCheck)
)
# `pytest --hypothesis-profile soak`, as `make soak` runs it. An example that is too slow fails.
settings.register_profile(
    "soak", settings.get_profile("quick"), derandomize=False, max_examples=3000, deadline=20_000, print_blob=True
)
settings.load_profile("quick")

# No test may reach Limitless. This is not an address, so a fetch without a stand-in fails before it connects.
os.environ["PRIZELOG_LIMITLESS_URL"] = "no stand-in"


@pytest.fixture(scope="session")
def shared():
    if not (SHARED / "live" / "logs").is_dir():
        pytest.skip("the folder of real logs and cards, ../shared, is absent")
    return SHARED


@pytest.fixture(scope="session")
def every_card(shared, tmp_path_factory):
    """A catalogue with every real card loaded, which takes seconds."""
    return cards.load(tmp_path_factory.mktemp("every-card"), shared / "cards" / "cards.jsonl.gz")


@pytest.fixture
def library(tmp_path):
    with Library(tmp_path / "home") as library:
        yield library


@pytest.fixture
def synced_elsewhere(tmp_path):
    return cards.load(tmp_path / "elsewhere", CARD_FILE)


@pytest.fixture(autouse=True)
def _keep_out_of_the_users_home(tmp_path, monkeypatch):
    monkeypatch.setenv("PRIZELOG_HOME", str(tmp_path / "default-home"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("PRIZELOG_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"skipped, though nothing may be: {report.longrepr}"
    return report
