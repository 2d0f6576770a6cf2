"""A baseline as pytest tests. This module alone needs pytest."""

from collections.abc import Callable
from pathlib import Path

import pytest

from replay.regress.baseline import Baseline, Golden

__all__ = ["baseline_tests"]


def baseline_tests(folder: Path | str) -> Callable[[Golden], None]:
    """One test for each golden match. Give it a test's name: `test_golden = baseline_tests("golden")`."""
    baseline = Baseline(folder)

    @pytest.mark.parametrize("golden", baseline.manifest.matches, ids=lambda golden: golden.name)
    def test(golden: Golden) -> None:
        if failure := baseline.check_match(golden).failure:
            pytest.fail(f"{failure}\nIf that is meant, run: prizelog regress check {folder} --accept", pytrace=False)

    return test
