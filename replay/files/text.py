"""Turns the bytes of a text file into text, however the file was saved."""

import codecs
import re
import unicodedata

from eventstore.errors import InputError

__all__ = ["decode"]

_SAMPLE_BYTES = 4096

# UTF-32 comes first, since its little-endian mark starts with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_SIGNATURES = {
    b"\x89PNG": "a PNG picture",
    b"\xff\xd8\xff": "a JPEG picture",
    b"GIF87a": "a GIF picture",
    b"GIF89a": "a GIF picture",
    b"%PDF-": "a PDF document",
    b"{\\rtf": "a Rich Text document; save it as plain text",
    b"PK\x03\x04": "a zip archive or an Office document",
    b"\xd0\xcf\x11\xe0": "an Office document",
    b"\x1f\x8b": "a gzip archive",
    b"7z\xbc\xaf": "a 7-Zip archive",
    b"Rar!\x1a": "a RAR archive",
    b"SQLite format 3\0": "a database",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")

# Windows reads the five bytes that its code page leaves out as the control characters of the same number.
_WINDOWS = "".join(bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(256))
_WINDOWS_BYTES = {ord(character): byte for byte, character in enumerate(_WINDOWS)}
_FOLLOWER = f"[{_WINDOWS[0x80:0xC0]}]"
_MISREAD = re.compile(f"[ÂÃ]{_FOLLOWER}|â€{_FOLLOWER}|ï»¿")
_ESCAPED_BYTE = re.compile("[\udc80-\udcff]")


def decode(data: bytes) -> str:
    """Read UTF-8, UTF-16, UTF-32 or Windows-1252, with or without a byte order mark. Line ends are left alone.

    Raises InputError if the bytes are not text.
    """
    for signature, what in _SIGNATURES.items():
        if data.startswith(signature):
            raise InputError(f"this is not a text file: it is {what}")
    encoding = _wide_encoding(data)
    text = data.decode(encoding, "replace") if encoding else _decode_narrow(data)
    text = text.rstrip("\0\x1a")  # Clipboard dumps end with NUL, and DOS's `copy` adds Ctrl-Z.
    sample = text[:_SAMPLE_BYTES]
    if len(_CONTROL.findall(sample)) * 50 > len(sample):
        raise InputError("this is not a text file: it holds binary data")
    return _undo_misreading(text.lstrip("\ufeff")).lstrip("\ufeff")


def _wide_encoding(data: bytes) -> str | None:
    """Name UTF-16 or UTF-32 from the mark, or else from where the zero bytes of Latin letters fall."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    sample = data[:_SAMPLE_BYTES]
    lanes = (sample[offset::4] for offset in range(4))
    zeros = "".join("0" if lane.count(0) * 2 > len(lane) else "x" for lane in lanes)
    return {"x000": "utf-32-le", "000x": "utf-32-be", "x0x0": "utf-16-le", "0x0x": "utf-16-be"}.get(zeros)


def _decode_narrow(data: bytes) -> str:
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        text = data.decode("utf-8", "surrogateescape")
    stray = len(_ESCAPED_BYTE.findall(text))
    sound = len(text) - stray - len(text.encode("ascii", "ignore"))
    if sound < stray and not data.startswith(codecs.BOM_UTF8):
        return data.decode("latin-1").translate(_WINDOWS)
    # UTF-8 that was cut inside a character, or added to by a Windows editor.
    return _ESCAPED_BYTE.sub(lambda byte: _WINDOWS[ord(byte[0]) - 0xDC00], text)


def _undo_misreading(text: str) -> str:
    """Mend UTF-8 that was opened as Windows-1252 and saved again, if the whole text bears that out."""
    if text.isascii() or not _MISREAD.search(text):
        return text
    try:
        return text.translate(_WINDOWS_BYTES).encode("latin-1").decode("utf-8")
    except UnicodeError:
        return text


def single_spaced(text: str) -> str:
    """One line with composed accents and single spaces, so that a name is the same however it was typed."""
    return " ".join(unicodedata.normalize("NFC", text).split())
