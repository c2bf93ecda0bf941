"""Text files in any encoding and with any line ending."""

import codecs
import re
import unicodedata
from contextlib import suppress

from ledgers.errors import BadInput
from ledgers.tables.text import WINDOWS_FALLBACK, wide_encoding

_DECLARED = re.compile(rb"""<meta[^<>]{0,200}charset=["']?([\w-]{1,40})""", re.I)
_LINE_END = re.compile(r"\r+\n|[\r\x0b\x85\u2028]")
_PARAGRAPH_END = re.compile(r"[\x0c\u2029]")
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\ufeff\ufffe\uffff\ud800-\udfff]")


def decode(content: bytes, charset: str = "") -> str:
    head = content[:4096]
    if encoding := wide_encoding(head):
        return content.decode(encoding, "replace")
    if sum(byte < 9 or 13 < byte < 26 for byte in head) > 4 + len(head) / 50:
        raise BadInput("The file is not text, HTML, Word, PDF or subtitles.")
    with suppress(UnicodeDecodeError):
        return content.decode("utf-8-sig")
    declared = _DECLARED.search(head)
    # Pages that declare Latin-1 or UTF-8 are so often wrong that the fallback serves them better.
    with suppress(LookupError, ValueError):
        named = codecs.lookup(charset or (declared[1].decode() if declared else "utf-8")).name
        if named not in ("utf-8", "ascii", "iso8859-1") and not named.startswith("utf-"):
            return content.decode(named, "replace")
    return content.decode("utf-8-sig", WINDOWS_FALLBACK)


def tidy(text: str) -> str:
    """The same words, with one kind of line ending and nothing that a page or a database cannot hold."""
    text = _UNPRINTABLE.sub("", _PARAGRAPH_END.sub("\n\n", _LINE_END.sub("\n", text)))
    lines = (line.rstrip() for line in unicodedata.normalize("NFC", text).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()
