import pytest
from hypothesis import given
from hypothesis import strategies as st

from eventstore.errors import InputError
from replay.files.text import decode

TEXT = "Pokémon Checkup\r\n   • Boss’s Orders, Pokégear 3.0\n"


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_unicode_is_read_with_or_without_a_mark(encoding, mark):
    assert decode(f"{mark}{TEXT}サトシ".encode(encoding)) == f"{TEXT}サトシ"


def test_windows_1252_is_read():
    assert decode(TEXT.encode("cp1252")) == TEXT


@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_utf8_that_was_misread_and_saved_again_is_mended(mark):
    assert decode((mark + TEXT).encode().decode("cp1252").encode()) == TEXT


def test_text_that_only_resembles_misread_utf8_is_left_alone():
    assert decode("IRMÃ” é boa".encode()) == "IRMÃ” é boa"


def test_one_stray_byte_does_not_spoil_the_rest_of_utf8():
    assert decode(TEXT.encode() + "café".encode("cp1252")) == TEXT + "café"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\x89PNG\r\n", "PNG picture"),
        (b"%PDF-1.7", "PDF"),
        (b"{\\rtf1 Setup}", "Rich Text"),
        (bytes(range(256)), "binary"),
    ],
)
def test_a_file_that_is_not_text_is_refused_with_the_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        decode(data)


@given(st.binary())
def test_any_bytes_give_storable_text_or_a_clear_error(data):
    try:
        text = decode(data)
    except InputError:
        return
    assert text.encode("utf-8").decode("utf-8") == text
