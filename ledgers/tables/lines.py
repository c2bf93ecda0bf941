"""Reads the rows that a mapping keeps, and the figures in them."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache
from itertools import chain, islice

from ledgers.errors import BadInput
from ledgers.tables.cells import Unreadable, is_blank, read_cents, read_number, unwrap, uses_decimal_comma
from ledgers.tables.columns import Columns, Figure
from ledgers.tables.dates import read_date, read_fiscal_year
from ledgers.tables.mapping import Mapping
from ledgers.tables.reading import Table
from ledgers.tables.rows import Row
from ledgers.tables.skips import Skips

# A metric is carried through the same whole-number sums as money, at four decimals.
METRIC_UNITS = 10_000

_ROWS_SAMPLED = 200
_CELLS_SAMPLED = 5_000
_LONGEST_LABEL = 1_000
_CODE = re.compile(r"-([1-9]|9{2,})(\.0+)?")


@dataclass(slots=True)
class Line:
    """A row's mapped cells. Text is trimmed, and a placeholder is empty."""

    number: int
    # The name or id, the state, the county and the population.
    government: tuple[str, ...]
    period: str
    labels: tuple[str, ...]
    printed: tuple[str, ...]
    # For a mapping with `fill_down`: the labels, with blanks filled from the rows above.
    inherited: tuple[str, ...] = ()
    # Every cell, if any of them holds the word "total".
    cells: tuple[str, ...] = ()
    # Whether the row holds nothing but figures.
    wordless: bool = False
    # Scaled as the mapping says, with their signs as printed; None where there is no figure.
    cents: list[int | None] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Lines:
    lines: list[Line]
    rows_read: int
    decimal_comma: bool


def read_lines(table: Table, mapping: Mapping, columns: Columns, skips: Skips) -> Lines:
    """The lines that hold a figure, in the file's order."""
    lines, rows_read = _kept_lines(table, columns, skips)
    if mapping.fill_down:
        _fill_down(lines, [kind in mapping.fill_down for kind in mapping.labels])
    if mapping.decimal:
        decimal_comma = mapping.decimal == ","
    else:
        marked = (text for line in lines for text in line.printed if "," in text or "." in text)
        decimal_comma = uses_decimal_comma(islice(marked, _CELLS_SAMPLED), separator=table.separator)
    faults = [_Faults() for _ in columns.figures]
    is_code = _test_for(mapping.missing)
    for line in lines:
        if mapping.missing:
            _blank_codes(line, is_code, columns.figures, skips)
        _read_figures(line, columns.figures, decimal_comma, faults, skips)
    for place, (figure, found) in enumerate(zip(columns.figures, faults, strict=True)):
        if found.count > 1 + sum(line.cents[place] is not None for line in lines):
            raise BadInput(f'most of the column "{figure.name}" is not money: {found.cause}', row=found.row)
    return Lines([line for line in lines if line.cents.count(None) < len(faults)], rows_read, decimal_comma)


def tidy(text: str) -> str:
    """A label without its padding. Empty for a dash or "n/a"; words such as "None" are somebody's label."""
    text = " ".join(text.split())
    if len(text) > _LONGEST_LABEL:
        text = text[:_LONGEST_LABEL] + "…"
    if text.startswith('="'):
        text = unwrap(text)
    return "" if is_blank(text) and (not text[:1].isalpha() or text in ("NULL", "N/A", "n/a")) else text


def _kept_lines(table: Table, columns: Columns, skips: Skips) -> tuple[list[Line], int]:
    # Labels repeat, so each is tidied once and then shared.
    tidied = cache(tidy)
    tests = [(index, _test_for(kept)) for index, kept in columns.keep.items()]
    figures = [figure.index for figure in columns.figures]
    wheres = [[(i, _test_for(kept)) for i, kept in figure.where.items()] for figure in columns.figures]
    choosy = any(wheres)
    usual_length, rows = _usual_length(table.rows)
    width = len(table.header.names)
    lines, rows_read = [], 0
    for number, cells in rows:
        rows_read += 1
        if len(cells) > usual_length and any(map(str.strip, cells[width:])):
            counts = f"{len(cells)} cells where the other rows have {usual_length}"
            skips.fault(number, f"the row has {counts}, so its columns may have shifted")
            continue
        if (failed := next((index for index, test in tests if not test(cells[index])), None)) is not None:
            skips.routine(
                number, f'left out by [keep]: {table.header.names[failed]} is "{cells[failed][:60]}"'
            )
            continue
        printed = tuple(cells[index] for index in figures)
        if choosy:
            wanted = [all(test(cells[index]) for index, test in where) for where in wheres]
            if not any(wanted):
                skips.routine(number, "left out by `where`: no amount is read from this kind of row")
                continue
            printed = tuple(text if read else "" for text, read in zip(printed, wanted, strict=True))
        line = Line(
            number,
            tuple("" if index is None else tidied(cells[index]) for index in columns.government),
            "" if columns.period is None else tidied(cells[columns.period]),
            tuple(tidied(cells[index]) for index in columns.labels),
            printed,
        )
        if "total" in "\n".join(cells).casefold():
            line.cells = tuple(map(tidy, cells))
        elif not any(line.labels) and not line.government[0]:
            line.wordless = _is_wordless(cells, table, figures)
        lines.append(line)
    return lines, rows_read


def _fill_down(lines: list[Line], fills: list[bool]) -> None:
    above = ("",) * len(fills)
    for line in lines:
        cells = zip(line.labels, above, fills, strict=True)
        line.inherited = above = tuple(own or (last if fill else "") for own, last, fill in cells)


def _usual_length(rows: Iterator[Row]) -> tuple[int, Iterator[Row]]:
    sample = list(islice(rows, _ROWS_SAMPLED))
    lengths = Counter(len(row.cells) for row in sample)
    return max(sorted(lengths), key=lengths.__getitem__, default=0), chain(sample, rows)


def _is_wordless(cells: list[str], table: Table, figures: list[int]) -> bool:
    others = [cell for index, cell in enumerate(cells[: len(table.header.names)]) if index not in figures]
    return bool(others) and is_blank(others[0]) and not any(c.isalpha() for c in "".join(others))


def _test_for(kept: tuple[str, ...]) -> Callable[[str], bool]:
    wanted = set().union(*map(_meanings, kept))
    return cache(lambda text: not wanted.isdisjoint(_meanings(text)))


def _meanings(text: str) -> set[object]:
    """What a value stands for however it is spelt, so that 2022 keeps "2022.0" and "FY 2021-22"."""
    bare = " ".join(unwrap(text).casefold().split())
    found: set[object] = {bare}
    with suppress(Unreadable):
        return found | {read_number(bare)} - {None}
    with suppress(Unreadable):
        return found | {read_date(bare)}
    with suppress(Unreadable):
        return found | {read_fiscal_year(bare)}
    return found


@dataclass(slots=True)
class _Faults:
    """A column's unreadable cells: how many, and the first."""

    count: int = 0
    row: int | None = None
    cause: str = ""

    def note(self, row: int, cause: str) -> None:
        if not self.count:
            self.row, self.cause = row, cause
        self.count += 1


def _blank_codes(
    line: Line, is_code: Callable[[str], bool], figures: tuple[Figure, ...], skips: Skips
) -> None:
    for figure, text in zip(figures, line.printed, strict=True):
        if text and is_code(text):
            skips.routine(line.number, f'{figure.name}: "{text.strip()[:20]}" is a code for no amount')
    line.printed = tuple("" if is_code(text) else text for text in line.printed)


def likely_codes(lines: list[Line], figures: tuple[Figure, ...]) -> list[str]:
    """Warnings of columns whose only negatives are the likes of -1 and -999, over and over."""
    warnings = []
    for place, figure in enumerate(figures):
        negatives = [line.printed[place].strip() for line in lines if (line.cents[place] or 0) < 0]
        if len(negatives) > 2 and all(map(_CODE.fullmatch, negatives)):
            codes = ", ".join(sorted(set(negatives)))
            warnings.append(
                f'"{figure.name}" holds {codes}. If that means no figure, add missing = [{codes}].'
            )
    return warnings


def _read_figures(
    line: Line, figures: tuple[Figure, ...], decimal_comma: bool, faults: list[_Faults], skips: Skips
) -> None:
    if not any(map(str.strip, line.printed)):
        line.cents = [None] * len(figures)
        skips.routine(line.number, "the row holds no amount")
        return
    for place, (figure, text) in enumerate(zip(figures, line.printed, strict=True)):
        cents = None
        try:
            cents = read_cents(text, scale=_scale(figure), decimal_comma=decimal_comma) if text else None
        except Unreadable as error:
            faults[place].note(line.number, error.cause)
            skips.fault(line.number, f"{figure.name}: {error.cause}")
            if figure.deducted_from is not None:
                line.cents[figure.deducted_from] = None
        else:
            if cents is None and text.strip():
                skips.routine(line.number, f'{figure.name}: "{text.strip()[:20]}" stands for no amount')
        orphaned = figure.deducted_from is not None and line.cents[figure.deducted_from] is None
        line.cents.append(None if orphaned else cents)


def _scale(figure: Figure) -> Decimal:
    return figure.amount.scale * METRIC_UNITS / 100 if figure.amount.metric else figure.amount.scale
