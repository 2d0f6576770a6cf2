"""Standard input, which every command holds to the limit on a file."""

import pytest

from replay.files import input_file


@pytest.mark.parametrize("command", ["import --json", "tournament import", "decks add Mine", "sql"])
@pytest.mark.parametrize("start", [b"", b"PK\x03\x04"], ids=["text", "zip"])
def test_too_much_on_standard_input_is_refused_for_its_size(cli, monkeypatch, command, start):
    monkeypatch.setattr(input_file, "FILE_BYTES_MAX", 2**20)
    result = cli(*command.split(), "-", stdin=start + b"x" * 2**21)
    assert result.status in (1, 2) and "larger than 1 MB" in result.out + result.err
