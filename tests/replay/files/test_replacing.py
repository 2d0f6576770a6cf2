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
