import shutil

import pytest

from eventstore.errors import InputError
from replay.regress import Baseline, record_baseline
from replay.regress.testing import baseline_tests
from tests.conftest import ROOT

OURS = ROOT / "fixtures" / "baseline"

test_our_own_engine_plays_as_recorded = baseline_tests(OURS)


def test_our_own_baseline_exercises_every_rule():
    assert Baseline(OURS).check().never_exercised == []


@pytest.fixture
def rules(tmp_path):
    path = tmp_path / "project" / "house rules.toml"
    path.parent.mkdir()
    path.write_text('extends = "standard"\nprizes = 2\n', encoding="utf-8")
    return path


@pytest.fixture
def folder(rules):
    record_baseline(rules.parent / "golden", 2, [rules])
    return rules.parent / "golden"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_changed_rule_fails_with_the_first_differing_event_until_it_is_accepted(folder, rules):
    recorded = contents(folder)
    rules.write_text('extends = "standard"\nprizes = 3\n', encoding="utf-8")
    first, _ = Baseline(folder).check().changed
    assert "2 Prize" in first.split.before and "3 Prize" in first.split.after
    with pytest.raises(pytest.fail.Exception, match="--accept"):
        baseline_tests(folder)(Baseline(folder).manifest.matches[0])
    assert contents(folder) == recorded
    assert len(Baseline(folder).check(accept=True).changed) == 2
    assert Baseline(folder).check().changed == []


def test_a_baseline_holds_in_another_checkout_however_its_files_were_saved(folder, tmp_path):
    moved = shutil.move(folder.parent, tmp_path / "elsewhere") / "golden"
    for path in moved.iterdir():
        path.write_text(path.read_text("utf-8"), encoding="utf-8-sig", newline="\r\n")
    assert Baseline(moved).check().changed == []


def test_it_names_the_rules_that_it_never_exercises(folder):
    missed = Baseline(folder).check().never_exercised
    assert "thaw" in missed and "energy-per-turn" not in missed


def test_recording_again_gives_the_same_bytes_and_touches_only_its_own_files(folder, rules):
    recorded = contents(folder)
    (folder / "notes.jsonl").write_bytes(b"mine")
    record_baseline(folder, 1, [rules])
    assert sorted(contents(folder)) == ["001-house-rules.jsonl", "baseline.json", "notes.jsonl"]
    assert contents(folder)["001-house-rules.jsonl"] == recorded["001-house-rules.jsonl"]
    (folder / "002-house-rules.jsonl").write_bytes(b"mine")
    with pytest.raises(InputError, match="would be overwritten"):
        record_baseline(folder, 2, [rules])


@pytest.mark.parametrize(
    "damage", [lambda lines: None, lambda lines: lines[:40], lambda lines: [*lines, "<<<<<<< ours"]]
)
def test_a_lost_or_damaged_match_fails_alone_and_accepting_mends_it(damage, folder):
    recorded, path = contents(folder), folder / "001-house-rules.jsonl"
    lines = damage(path.read_text("utf-8").splitlines())
    path.write_text("\n".join(lines), encoding="utf-8") if lines else path.unlink()
    assert [match.name for match in Baseline(folder).check(accept=True).changed] == ["001-house-rules"]
    assert contents(folder) == recorded


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 2', "newer"),
        ('"001-', '"../001-', "name"),
        ('"sensible"', '"bot.py:Mine"', "bots"),
        ("{", "[", "cannot be read"),
    ],
)
def test_a_wrong_manifest_is_refused(old, new, message, folder):
    path = folder / "baseline.json"
    path.write_text(path.read_text("utf-8").replace(old, new), encoding="utf-8")
    with pytest.raises(InputError, match=message):
        Baseline(folder)
