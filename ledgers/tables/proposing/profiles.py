"""What each column of a table holds."""

import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cached_property
from itertools import islice
from typing import TypeVar

from ledgers.tables.cells import Unreadable, is_blank, read_number
from ledgers.tables.dates import puts_day_first, read_date, read_fiscal_year
from ledgers.tables.proposing.headings import words_of
from ledgers.tables.reading import Table

_Value = TypeVar("_Value")
_MOST_DISTINCT = 5_000
_MOST_COLUMNS = 500
_BATCH_ROWS = 1_000
_CELLS_TRIED = 50
_SAMPLES = 3


@dataclass(frozen=True)
class ColumnProfile:
    # What a mapping calls it: its heading, or "column 7" where that is blank or used twice.
    name: str
    heading: str
    # How often each text stands in it, placeholders aside.
    values: Counter[str]
    # False when it had too many different values for all to be counted.
    whole: bool

    @property
    def samples(self) -> tuple[str, ...]:
        return tuple(text[:80] for text in islice(self.values, _SAMPLES))

    @cached_property
    def words(self) -> str:
        return words_of(self.heading)

    @cached_property
    def numbers(self) -> Counter[Decimal]:
        """Empty unless most cells are numbers; `days` and `years` likewise."""
        return self._read(read_number) or self._read(lambda text: read_number(text, decimal_comma=True))

    @cached_property
    def days(self) -> Counter[date]:
        if self.numbers and not re.search(r"\b(date|dt|day)\b", self.words):
            return Counter()
        day_first = bool(puts_day_first(islice(self.values, 10 * _CELLS_TRIED)))
        return self._read(lambda text: read_date(text, day_first=day_first))

    @cached_property
    def years(self) -> Counter[int]:
        return self._read(read_fiscal_year)

    @cached_property
    def printed_as_money(self) -> bool:
        marked = sum(bool(re.search(r"\$|\d,\d{3}\b|\d[.,]\d\d\)?$", text)) for text in self.values)
        return marked > len(self.values) / 4

    @cached_property
    def is_prose(self) -> bool:
        """Whether it holds words, and not codes, links or flags."""
        wordy = sum(
            count
            for text, count in self.values.items()
            if sum(map(str.isalpha, text)) > max(1, sum(map(str.isdigit, text))) and "://" not in text
        )
        return wordy > self.values.total() / 2 and not self.days

    def _read(self, read: Callable[[str], _Value | None]) -> Counter[_Value]:
        found: Counter[_Value] = Counter()
        for tried, (text, count) in enumerate(self.values.items()):
            if tried == _CELLS_TRIED and not found:
                break
            with suppress(Unreadable):
                if (value := read(text)) is not None:
                    found[value] += count
        return found if found.total() >= 0.7 * self.values.total() else Counter()


def profile_columns(table: Table) -> tuple[list[ColumnProfile], int]:
    """Each column that holds anything, and the number of rows."""
    headings = table.header.names[:_MOST_COLUMNS]
    counts: list[Counter[str]] = [Counter() for _ in headings]
    rows = 0
    while batch := [row.cells for row in islice(table.rows, _BATCH_ROWS)]:
        rows += len(batch)
        for count, cells in zip(counts, zip(*batch, strict=False), strict=False):
            if len(count) < _MOST_DISTINCT:
                count.update(cells)
    profiles = []
    for index, (heading, count) in enumerate(zip(headings, counts, strict=True)):
        values: Counter[str] = Counter()
        for text, times in count.items():
            if not is_blank(text):
                values[text.strip()] += times
        if values:
            profiles.append(
                ColumnProfile(table.header.name_of(index), heading, values, count.total() == rows)
            )
    return profiles, rows
