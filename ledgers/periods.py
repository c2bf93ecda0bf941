"""Fiscal years as dates."""

import calendar
from datetime import date, timedelta


def year_ending(year: int, month: int, day: int) -> tuple[date, date]:
    """The first and last day of the twelve months that end on that day. February 28 means the month's end."""

    def in_year(number: int) -> date:
        last = calendar.monthrange(number, month)[1]
        return date(number, month, last if month == 2 and day >= 28 else min(day, last))

    return in_year(year - 1) + timedelta(days=1), in_year(year)


def fiscal_year_of(day: date, year_end: str) -> int:
    """The fiscal year, named by its end, that holds a day. `year_end` is like "06-30"."""
    month, last = map(int, year_end.split("-"))
    return day.year if day <= year_ending(day.year, month, last)[1] else day.year + 1
