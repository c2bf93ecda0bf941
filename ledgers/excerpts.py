"""The very place in a stored file where a figure stands."""

import zipfile
from collections import deque
from contextlib import ExitStack
from dataclasses import dataclass
from functools import lru_cache
from typing import IO

from ledgers import files
from ledgers.models import Filing, Metric, StoredFile
from ledgers.sources import fixed_width
from ledgers.tables.mapping_file import parse_mapping
from ledgers.tables.reading import open_table
from ledgers.tables.rows import Row
from ledgers.vocabulary import Layout

CONTEXT_LINES = 2
_LABELS_SAMPLED = 50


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
    if filing.layout == Layout.TABLE:
        return _rows_around(filing.file, filing.member, sheet, _known_columns(filing, sheet), position)
    with ExitStack() as stack:
        path = stack.enter_context(files.local_copy(filing.file))
        handle: IO[bytes]
        if filing.member:
            handle = stack.enter_context(stack.enter_context(zipfile.ZipFile(path)).open(filing.member))
        else:
            handle = stack.enter_context(path.open("rb"))
        return Excerpt(_lines_around(handle, filing.file_name, position))


def _known_columns(filing: Filing, sheet: str) -> tuple[str, ...]:
    """Names by which to find the same header that the filing was read under."""
    if filing.mapping:
        return parse_mapping(filing.mapping).columns
    named = filing.labels.filter(sheet=sheet).values_list("column", flat=True)[:_LABELS_SAMPLED]
    measured = Metric.objects.filter(year__filing=filing, sheet=sheet).values_list("column", flat=True)
    return tuple(sorted(set(named or measured[:_LABELS_SAMPLED]) - {""}))


# A stored file never changes, and a large workbook takes a second to open.
@lru_cache(maxsize=256)
def _rows_around(
    file: StoredFile, member: str, sheet: str, columns: tuple[str, ...], position: int
) -> Excerpt:
    before: deque[Row] = deque(maxlen=CONTEXT_LINES)
    onward: list[Row] = []
    with files.local_copy(file) as path, open_table(path, columns, sheet=sheet, member=member) as table:
        for row in table.rows:
            (before if row.number < position else onward).append(row)
            if len(onward) > CONTEXT_LINES:
                break
    width = len(table.header.names)
    rows = (
        ExcerptRow(number, tuple(cell.strip() for cell in cells[:width]), number == position)
        for number, cells in (*before, *onward)
    )
    return Excerpt(tuple(rows), table.header.names)


def _lines_around(handle: IO[bytes], name: str, position: int) -> tuple[ExcerptRow, ...]:
    low, high = position - CONTEXT_LINES, position + CONTEXT_LINES
    rows: list[ExcerptRow] = []
    for first, lines in fixed_width.line_blocks(handle, name):
        if first > high:
            break
        wanted = range(max(low, first), min(high + 1, first + len(lines)))
        rows += (ExcerptRow(n, (fixed_width.decode(lines[n - first]),), n == position) for n in wanted)
    return tuple(rows)
