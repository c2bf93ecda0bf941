"""The paragraphs of a Word or OpenDocument file, as they read with tracked changes accepted."""

import zlib
from collections.abc import Iterator
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from lxml import etree

from ledgers.errors import BadInput

# A text within the limit needs a small part of this, however heavily it is formatted.
_MOST_XML_BYTES = 50 * 1024 * 1024
_BODIES = ("word/document.xml", "word/document2.xml", "content.xml")
_SIGNS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "s": " ", "line-break": "\n"}
_LEFT_OUT = frozenset(
    {"del", "moveFrom", "instrText", "Fallback", "pPr", "tracked-changes", "annotation", "note"}
)


def word_pieces(path: Path) -> Iterator[str]:
    try:
        with ZipFile(path) as archive:
            name = next((name for name in _BODIES if name in archive.namelist()), None)
            if not name:
                raise BadInput("The file is an archive or a workbook, not a Word document.")
            with archive.open(name) as member:
                xml = member.read(_MOST_XML_BYTES + 1)
        if len(xml) > _MOST_XML_BYTES:
            raise BadInput("The document's text unpacks to over the limit of 50 MB.")
        root = etree.fromstring(xml, etree.XMLParser(resolve_entities=False, remove_comments=True))
    except (
        BadZipFile,
        zlib.error,
        EOFError,
        RuntimeError,
        OSError,
        ValueError,
        etree.XMLSyntaxError,
    ) as error:
        raise BadInput("The Word file is damaged or incomplete. Save it again.") from error
    # Word keeps words only in `t` elements; OpenDocument keeps them anywhere in a paragraph.
    return _pieces(root, is_open_document=name == "content.xml")


def _pieces(element: etree._Element, *, is_open_document: bool) -> Iterator[str]:
    name = str(element.tag).rpartition("}")[2]
    if name in _LEFT_OUT:
        return
    if name in _SIGNS:
        yield _SIGNS[name]
    elif element.text and (name == "t" or is_open_document):
        yield element.text
    for child in element:
        yield from _pieces(child, is_open_document=is_open_document)
        if is_open_document and child.tail:
            yield child.tail
    if name in ("p", "h"):
        yield "\n\n"
