"""One table from a statement that is printed across pages, down pages, or both."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from ledgers.statements import titles
from ledgers.statements.blocks import Block, Column, Row
from ledgers.statements.titles import Kind

_UNFINISHED = re.compile(r"(\b(and|of|for|on|over|to|in|from|the|under)|[,&/])$", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Table:
    blocks: tuple[Block, ...]
    headings: tuple[str, ...]
    rows: tuple[Row, ...]
    # A further page seemed to belong to the statement, but its rows could not be matched.
    broken: bool = False

    @property
    def title(self) -> str:
        return " ".join(block.title for block in self.blocks)

    @property
    def page(self) -> int:
        return self.blocks[0].sheet.page

    @property
    def scale(self) -> int:
        return max(titles.read_scale(block.margins) for block in self.blocks)


@dataclass(slots=True)
class _Strip:
    """Some of the columns, followed down the pages."""

    columns: tuple[Column, ...]
    rows: list[Row]

    def holds(self, rows: Sequence[Row]) -> bool:
        new = [row for row in rows if row.cells]
        return len(_pairs(self.rows, new)) > 0.7 * min(len(new), sum(bool(row.cells) for row in self.rows))

    def extend(self, columns: Sequence[Column], rows: Iterable[Row]) -> None:
        places = list(range(len(columns)))
        if len(columns) != len(self.columns):
            # Margins differ between odd and even pages, so measure from the last column.
            shift = self.columns[-1].right - columns[-1].right
            edges = [column.right - shift for column in self.columns]
            places = [edges.index(min(edges, key=lambda edge: abs(edge - c.right))) for c in columns]
        self.rows += [replace(row, cells={places[n]: cell for n, cell in row.cells.items()}) for row in rows]


def join(first: Block, following: Iterable[Block]) -> Table:
    """The table that starts at `first` and takes in as many of the next blocks as belong to it."""
    blocks, labelled, broken = [first], first, False
    strips = [_Strip(first.columns, list(first.rows))]
    for block in following:
        if not _belongs(block, first):
            break
        rows = list(block.rows) if block.has_labels else _borrow_labels(block, labelled)
        if not rows:
            broken = True
            break
        labelled = block if block.has_labels else labelled
        blocks.append(block)
        if strip := next((strip for strip in strips if not strip.holds(rows)), None):
            strip.extend(block.columns, rows)
        else:
            strips.append(_Strip(block.columns, rows))
    headings = tuple(column.heading for strip in strips for column in strip.columns)
    return Table(tuple(blocks), headings, tuple(_unwrapped(_side_by_side(strips))), broken)


def _belongs(block: Block, first: Block) -> bool:
    if not block.has_labels:
        return True
    if block.kind not in (first.kind, Kind.UNTITLED):
        return False
    if titles.names_some_funds_only(block.title) and not titles.names_some_funds_only(first.title):
        return False
    dates = {titles.read_date(block.title), titles.read_date(first.title)} - {None}
    return len(dates) < 2


def _borrow_labels(block: Block, labelled: Block) -> list[Row]:
    """The rows of a facing page, each with the label that stands level with it."""
    bare = [row for row in block.rows if row.cells]
    with_amounts = [row for row in labelled.rows if row.cells]

    def level(shift: float) -> list[tuple[Row, Row]]:
        nearest = (
            (min(labelled.rows, key=lambda x: abs(x.baseline + shift - row.baseline)), row) for row in bare
        )
        return [
            (x, row) for x, row in nearest if abs(x.baseline + shift - row.baseline) < 0.5 * block.sheet.em
        ]

    def fit(pairs: list[tuple[Row, Row]]) -> int:
        return sum(3 if label.cells else 1 for label, _ in pairs)

    shifts = [row.baseline - label.baseline for row in bare[:3] for label in with_amounts[:4]]
    pairs = max(map(level, sorted([0, *shifts], key=abs)), key=fit)
    if len(pairs) < len(bare) == len(with_amounts):
        pairs = list(zip(with_amounts, bare, strict=True))
    if len(pairs) < 0.7 * len(bare):
        return []
    cells = {label.baseline: row.cells for label, row in pairs}
    return [replace(label, cells=cells.get(label.baseline, {})) for label in labelled.rows]


def _pairs(ours: Sequence[Row], theirs: Sequence[Row]) -> list[tuple[int, int]]:
    matcher = SequenceMatcher(None, [row.key for row in ours], [row.key for row in theirs], autojunk=False)
    return [(a + n, b + n) for a, b, size in matcher.get_matching_blocks() for n in range(size)]


def _side_by_side(strips: list[_Strip]) -> list[Row]:
    rows, offset = strips[0].rows, len(strips[0].columns)
    for strip in strips[1:]:
        moved = [replace(x, cells={offset + n: cell for n, cell in x.cells.items()}) for x in strip.rows]
        merged: list[Row] = []
        ours = theirs = 0
        for a, b in [*_pairs(rows, moved), (len(rows), len(moved))]:
            merged += _unmatched(rows[ours:a], moved[theirs:b])
            merged += [replace(row, cells=row.cells | moved[b].cells) for row in rows[a : a + 1]]
            ours, theirs = a + 1, b + 1
        rows, offset = merged, offset + len(strip.columns)
    return rows


def _unmatched(ours: list[Row], theirs: list[Row]) -> list[Row]:
    """Rows whose labels wrap or are spelt differently on the two pages pair off in order."""
    others = [row for row in theirs if row.cells]
    if len(others) != sum(bool(row.cells) for row in ours):
        return ours + theirs
    return [replace(row, cells=row.cells | others.pop(0).cells) if row.cells else row for row in ours]


def _unwrapped(rows: list[Row]) -> Iterator[Row]:
    """Puts a label that runs over several lines back on the row of its amounts."""
    held: Row | None = None
    for row in rows:
        if held and _runs_on(held, row):
            held = replace(held, label=f"{held.label} {row.label}".strip(), cells=held.cells or row.cells)
            continue
        if held:
            yield held
        held = row
    if held:
        yield held


def _runs_on(row: Row, below: Row) -> bool:
    if (row.cells and below.cells) or row.label.endswith(":") or not row.label:
        return False
    if not below.label:
        return True
    lone_total = row.key == "total" and not row.cells
    return lone_total or below.label[0].islower() or bool(_UNFINISHED.search(row.label))
