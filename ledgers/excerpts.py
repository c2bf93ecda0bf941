"""The very place in a stored file where a figure stands."""

import zipfile
from contextlib import ExitStack
from dataclasses import dataclass
from typing import IO

from ledgers import files
from ledgers.models import Filing
from ledgers.sources import fixed_width

CONTEXT_LINES = 2


@dataclass(frozen=True, slots=True)
class ExcerptRow:
    number: int
    # One cell for a line of text; the row's cells for a table.
    cells: tuple[str, ...]
    cited: bool


@dataclass(frozen=True, slots=True)
class Excerpt:
    rows: tuple[ExcerptRow, ...]
    # A table's column names; empty for lines of text.
    header: tuple[str, ...] = ()


def excerpt(filing: Filing, position: int, sheet: str = "") -> Excerpt:
    """The cited line or row with its neighbours. Not for `Layout.PAGES`, whose pages are drawn."""
    with ExitStack() as stack:
        path = stack.enter_context(files.local_copy(filing.file))
        handle: IO[bytes]
        if filing.member:
            handle = stack.enter_context(stack.enter_context(zipfile.ZipFile(path)).open(filing.member))
        else:
            handle = stack.enter_context(path.open("rb"))
        return Excerpt(_lines_around(handle, filing.file_name, position))


def _lines_around(handle: IO[bytes], name: str, position: int) -> tuple[ExcerptRow, ...]:
    low, high = position - CONTEXT_LINES, position + CONTEXT_LINES
    rows: list[ExcerptRow] = []
    for first, lines in fixed_width.line_blocks(handle, name):
        if first > high:
            break
        wanted = range(max(low, first), min(high + 1, first + len(lines)))
        rows += (ExcerptRow(n, (fixed_width.decode(lines[n - first]),), n == position) for n in wanted)
    return tuple(rows)
