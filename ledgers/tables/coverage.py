"""Which fiscal years a table holds whole."""

from datetime import date, timedelta

from ledgers.periods import year_ending
from ledgers.tables.mapping import Mapping

CALENDAR_YEAR_END = "12-31"
# With no `covers`, the first and last payment stand in, and payments are not made every day.
_QUIET_SPELL = timedelta(days=14)


def year_span(fiscal_year: int, year_end: str) -> tuple[date, date]:
    month, day = map(int, year_end.split("-"))
    return year_ending(fiscal_year, month, day)


def is_part_year(mapping: Mapping, fiscal_year: int, year_end: str, held: tuple[date, date] | None) -> bool:
    """`held` is the first and last day of the table, where those are known."""
    if fiscal_year in mapping.partial_years:
        return True
    if held is None:
        return False
    starts, ends = year_span(fiscal_year, year_end)
    slack = timedelta() if mapping.covers else _QUIET_SPELL
    return held[0] > starts + slack or held[1] < ends - slack
