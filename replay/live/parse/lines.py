"""Undoes what editors, chats and operating systems do to the characters of a log, keeping its lines in place."""

import html
import re
import unicodedata

__all__ = ["BULLETS", "FOOTER_START", "clean", "letters", "split_lines"]

# What the log's two marks, "-" for a sub-line and "•" for a list, may have become.
BULLETS = "-•*+·◦‣⁃∙●○▪▫■□►▸➤\uf0b7\uf0a7"
# An auto-saver appends a footer, which is no part of the log.
FOOTER_START = "-----BEGIN PTCGL-ABL SEAL v"

_LOOKALIKES = {
    **dict.fromkeys("’‘ʼ´′＇", "'"),
    **dict.fromkeys("‐‑‒–—−", "-"),
    **dict.fromkeys("“”", '"'),
    **dict.fromkeys("\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u00ad\0", ""),
    **dict.fromkeys("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069", ""),
}
_ENTITY = re.compile(r"&(?:amp|lt|gt|quot|apos|nbsp|bull|[lr]squo|eacute|#39|#x27|#x20|#32|#160|#8217|#8226|#x200B);")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,40}[mK]")
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")
_WORD_BULLET = re.compile(r"^[ \t]*o\t", re.MULTILINE)
_SURROGATE = re.compile("[\ud800-\udfff]")
_QUOTE_OR_HEADING = re.compile(r"(?:> ?)*(?:#{1,6} )?")
_FENCE_OR_RULE = re.compile(r"(?:```|~~~)\w{0,12}|[-=_*]{3,}")
_EMPHASIS = re.compile(r"(__?|\*)([^ ].*)\1")
_MARKUP_STARTS = (*">#`~=_*", "--")
_ASCII_SIGNS = bytes(byte for byte in range(128) if not chr(byte).isalnum())
_ASCII = bytes(range(128))


def split_lines(text: str) -> list[str]:
    """Split at LF, CRLF and CR alone, so that line numbers are those that an editor shows."""
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def clean(lines: list[str]) -> list[str]:
    """Give each line composed accents, plain apostrophes and dashes, single spaces, no indent and no Markdown."""
    text = "\n".join(lines)
    if "\x1b" in text:
        text = _COLOUR_CODE.sub("", text)
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    if unusual := _beyond_ascii(text):
        for odd in unusual & _LOOKALIKES.keys():
            text = text.replace(odd, _LOOKALIKES[odd])
        if any(map(_SURROGATE.match, unusual)):
            text = _SURROGATE.sub("\ufffd", text)
        text = unicodedata.normalize("NFC", text)
    if "\\" in text:
        text = _ESCAPE.sub(r"\1", text).replace("\\\n", "\n").removesuffix("\\")
    if "o\t" in text:
        text = _WORD_BULLET.sub("• ", text)
    text = text.replace("\0", "").replace("**", "")
    spaced = [" ".join(line.split()) for line in text.split("\n")]
    return [_unmarked(line) if line.startswith(_MARKUP_STARTS) or line.endswith("`") else line for line in spaced]


def _unmarked(line: str) -> str:
    line = _QUOTE_OR_HEADING.sub("", line, count=1)
    if _FENCE_OR_RULE.fullmatch(line) and "Setup" not in line:
        return ""
    line = line.strip("` ")
    return emphasised[2] if (emphasised := _EMPHASIS.fullmatch(line)) else line


def letters(text: str) -> str:
    """The letters and digits of clean text."""
    for sign in _beyond_ascii(text):
        if not sign.isalnum():
            text = text.replace(sign, "")
    return text.encode("utf-8").translate(None, _ASCII_SIGNS).decode("utf-8")


def _beyond_ascii(text: str) -> set[str]:
    """The characters of a text that ASCII lacks. Deleting bytes is many times faster than a regex."""
    return set(text.encode("utf-8", "surrogatepass").translate(None, _ASCII).decode("utf-8", "surrogatepass"))
