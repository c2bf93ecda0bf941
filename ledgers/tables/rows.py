"""A row of any table, whatever kind of file it came from."""

from typing import NamedTuple


class Row(NamedTuple):
    # The line on which the row starts, or its row in the sheet, counted from 1.
    number: int
    cells: list[str]


class NumberCell(str):
    """A workbook cell that holds a true number, so its point is a decimal point in any country."""

    __slots__ = ()
