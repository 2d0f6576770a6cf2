from unittest.mock import Mock

import pytest

from replay.files import replacing


def test_a_file_that_a_reader_holds_is_replaced_once_it_is_let_go(monkeypatch, tmp_path):
    monkeypatch.setattr(replacing, "_WAIT_SECONDS_MAX", 600)
    draft = Mock(**{"replace.side_effect": [PermissionError, PermissionError, None]})
    replacing.move_into_place(draft, tmp_path / "target")
    assert draft.replace.call_count == 3


def test_a_refusal_that_lasts_is_raised(monkeypatch, tmp_path):
    monkeypatch.setattr(replacing, "_WAIT_SECONDS_MAX", 0.02)
    with pytest.raises(PermissionError):
        replacing.move_into_place(Mock(**{"replace.side_effect": PermissionError}), tmp_path / "target")


def test_a_draft_that_a_killed_writer_left_is_deleted_and_one_in_use_is_not(tmp_path):
    target = tmp_path / "cards [1].sqlite"
    for left in ("cards [1].sqlite.dead.tmp", "cards [1].sqlite.dead.lock", "cards [1].sqlite.older.tmp"):
        (tmp_path / left).write_text("half")
    with replacing.drafting(target) as slow:
        slow.write_text("slow")
        with replacing.drafting(target) as quick:
            quick.write_text("quick")
        assert (slow.read_text(), target.read_text()) == ("slow", "quick")
    assert (list(tmp_path.iterdir()), target.read_text()) == ([target], "slow")
