"""Works out which period a table's amounts belong to."""

import calendar
from collections import Counter
from dataclasses import replace
from datetime import date

from ledgers.periods import fiscal_year_of
from ledgers.tables.coverage import CALENDAR_YEAR_END, year_span
from ledgers.tables.header import YEAR_MARK
from ledgers.tables.mapping import AmountColumn, Mapping
from ledgers.tables.proposing.headings import says, year_in
from ledgers.tables.proposing.profiles import ColumnProfile
from ledgers.vocabulary import Stage

_FISCAL = r"fiscal|fisc|fy|bfy|fyear|budget"
_YEAR = r"year|yr|fy|bfy|fyear|fiscal period"
_PAID_ON = r"check|chk|payment|pay|paid|pmt|warrant|disburs\w+|issued?|post\w*|trans\w*|gl|accounting|journal"
_NOT_WHEN_PAID = (
    r"start|begin|end|expir\w+|due|updated?|modified|loaded|created?|run|extract\w*|as of|cleared|void"
)
_MONTH_ENDS = tuple(
    f"{month:02d}-{calendar.monthrange(2001, month)[1]}" for month in (6, 12, 9, *range(1, 12))
)
_DAYS_OF_SLACK = 7


def with_period(
    mapping: Mapping, columns: list[ColumnProfile], titles: list[str], year_end: str, notes: list[str]
) -> Mapping:
    """`titles` are the lines above the header, the sheet's name and the file's, the most telling first."""
    if all(map(has_own_year, mapping.amounts)):
        return mapping
    years = [column for column in columns if column.years and _names_years(column)]
    by_year = max(years, key=lambda column: says(column.words, _FISCAL), default=None)
    dated = [column for column in columns if column.days and not says(column.words, _NOT_WHEN_PAID)]
    by_day = max(dated, key=lambda column: says(column.words, _PAID_ON), default=None)
    if any(has_own_year(amount) or amount.stage is Stage.AUTHORIZED for amount in mapping.amounts):
        by_day = None
    if by_day and by_year and says(by_year.words, _FISCAL):
        return _by_both(mapping, by_year, by_day, year_end)
    if by_day:
        if not year_end:
            notes.append(
                'The year end is unknown, so years are calendar years. Set year_end = "06-30" if not.'
            )
        return replace(mapping, date_column=by_day.name)
    if by_year:
        notes.append("If the latest year is not yet complete, list it in partial_years.")
        return replace(mapping, year_column=by_year.name)
    if any(map(has_own_year, mapping.amounts)):
        names = ", ".join(f'"{amount.column}"' for amount in mapping.amounts if not has_own_year(amount))
        notes.append(f"Left out, as nothing gives their year: {names}.")
        return replace(mapping, amounts=tuple(filter(has_own_year, mapping.amounts)))
    for title in titles:
        if (named := year_in(title)) and _lists_contracts(mapping, columns):
            notes.append(f'Contracts span years, so this is a snapshot. Its date is guessed from "{title}".')
            return replace(mapping, as_of=year_span(named[0], year_end or CALENDAR_YEAR_END)[1])
        if named:
            notes.append(
                f'The year, {named[0]}, is taken from "{title}". For running totals, give as_of instead.'
            )
            return replace(mapping, year=named[0])
    notes.append(
        "Nothing says which period this is. As a stand-in, it is a snapshot of today: set year or as_of."
    )
    return replace(mapping, as_of=date.today())


def has_own_year(amount: AmountColumn) -> bool:
    return bool(amount.year) or YEAR_MARK in amount.column


def _lists_contracts(mapping: Mapping, columns: list[ColumnProfile]) -> bool:
    has_terms = any(column.days and says(column.words, r"end|expir\w+") for column in columns)
    return has_terms and any(amount.stage is Stage.OBLIGATED for amount in mapping.amounts)


def _names_years(column: ColumnProfile) -> bool:
    if says(column.words, "period|month|quarter") and all(len(text) < 3 for text in column.values):
        return False
    return says(column.words, _YEAR) or all(text.upper().startswith("FY") for text in column.values)


def _by_both(mapping: Mapping, by_year: ColumnProfile, by_day: ColumnProfile, year_end: str) -> Mapping:
    """Days tell more, so they are used where some year end makes them agree with the stated years."""
    for candidate in filter(None, (year_end, *_MONTH_ENDS)) if by_day.whole else ():
        cut: Counter[int] = Counter()
        for day, count in by_day.days.items():
            cut[fiscal_year_of(day, candidate)] += count
        if cut == by_year.years and (candidate == year_end or len(cut) > 1):
            return replace(
                mapping, date_column=by_day.name, year_end="" if candidate == year_end else candidate
            )
    covers = _whole_months(min(by_day.days), max(by_day.days)) if by_day.whole else None
    return replace(mapping, year_column=by_year.name, covers=covers)


def _whole_months(first: date, last: date) -> tuple[date, date]:
    """Checks are not written every day, so a file that starts on the 3rd holds that month."""
    month_end = calendar.monthrange(last.year, last.month)[1]
    return (
        first.replace(day=1) if first.day <= _DAYS_OF_SLACK else first,
        last.replace(day=month_end) if month_end - last.day < _DAYS_OF_SLACK else last,
    )
