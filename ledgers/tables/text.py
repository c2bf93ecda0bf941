"""A text file's lines, in any encoding and with any line ending."""

import codecs
import io
from collections.abc import Generator
from typing import IO

from ledgers.errors import BadInput

LONGEST_LINE = 1_000_000
# An error handler for UTF-8, which reads each byte that is not UTF-8 as Windows would.
WINDOWS_FALLBACK = "cp1252_fallback"

_HEAD_BYTES = 4096
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TABLES = (
    ((b"%pdf",), "a PDF"),
    ((b"\x1f\x8b", b"7z\xbc\xaf", b"rar!\x1a"), "a compressed file; unpack it first"),
    ((b"\x89png", b"\xff\xd8\xff", b"gif8"), "a picture"),
    ((b"<!doctype", b"<html", b"<?xml", b"<table"), "a web page or XML; save it as CSV or XLSX"),
    ((b'{"', b"[{", b"{\n", b"[\n", b"{\r", b"[\r"), "JSON; export it as CSV"),
)


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


# Falling back byte by byte needs no second pass, and reads a file that was pasted together from both.
codecs.register_error(WINDOWS_FALLBACK, _as_windows_text)


def lines_of(handle: IO[bytes]) -> Generator[str, None, None]:
    """Each line with its ending. The handle must be at its start, and able to seek."""
    encoding = _encoding(handle.read(_HEAD_BYTES))
    handle.seek(0)
    errors = WINDOWS_FALLBACK if encoding == "utf-8" else "replace"
    with io.TextIOWrapper(handle, encoding, errors, newline="") as text:
        number = 0
        while line := text.readline(LONGEST_LINE + 1):
            number += 1
            if len(line) > LONGEST_LINE:
                raise BadInput(
                    f"the line is longer than the limit of {LONGEST_LINE:,} characters", row=number
                )
            # Files joined end to end keep their byte order marks, and DOS closed a file with Ctrl-Z.
            yield line.lstrip("\ufeff\x1a").replace("\0", "")


def wide_encoding(head: bytes) -> str:
    """UTF-16 or UTF-32, by a file's first bytes; empty for any other."""
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    for encoding, high_bytes in (("utf-16-le", head[1::2]), ("utf-16-be", head[::2])):
        if high_bytes.count(0) > 0.8 * len(high_bytes) and head.count(0) < 0.6 * len(head):
            return encoding
    return ""


def _encoding(head: bytes) -> str:
    if wide := wide_encoding(head):
        return wide
    opening = head.removeprefix(codecs.BOM_UTF8).lstrip().lower()
    for signatures, kind in _NOT_TABLES:
        if opening.startswith(signatures):
            raise BadInput(f"this is not a table but {kind}")
    if sum(byte < 9 or 13 < byte < 26 for byte in head) > 4 + len(head) / 50:
        raise BadInput("this is not a table: it is neither text nor a workbook")
    return "utf-8"
