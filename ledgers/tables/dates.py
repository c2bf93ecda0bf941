"""Days and fiscal years, as they are typed and as spreadsheets print them."""

import calendar
import re
from collections.abc import Iterable
from datetime import date, timedelta

from ledgers.tables.cells import Unreadable, is_blank, unwrap

FIRST_YEAR, LAST_YEAR = 1900, 2100
_LONGEST = 80

_MONTH_NAMES = "january february march april may june july august september october november december"
_MONTHS = {
    name[:length]: number for number, name in enumerate(_MONTH_NAMES.split(), 1) for length in (3, 4, 9)
}
_WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?\s+")
_TIME = re.compile(
    r"(?:[t\s,:]|\sat\s)+\d{1,2}:\d\d(:\d\d([.,]\d+)?)?\s*([ap]\.?m\.?)?\s*(z|[a-z]{3,4})?([-+]\d\d(:?\d\d)?)?$"
)
_ORDINAL = re.compile(r"(?<=\d)(st|nd|rd|th)\b( of\b)?")
_PARTS = re.compile(r"([a-z]+|\d{1,4})[-/.,\s]*([a-z]+|(?<!\d)\d{1,2})[-/.,\s']*((?<!\d)\d{1,4})\.?")
# Spreadsheets count days from here. Five digits from 20000 reach from 1954 to 2064.
_SERIAL_EPOCH = date(1899, 12, 30)
_SERIAL = re.compile(r"([2-5]\d{4})([.,]\d+)?")
_COMPACT = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)(t?\d{6}z?)?")
_YEAR_WORDS = re.compile(
    r"(fiscal|financial|budget|school|calendar|year|ended|ending|[sf]?fye?|[csb]y)[\s.:_-]*"
)
_YEAR_SPAN = re.compile(r"((?:19|20)\d\d|\d\d)(?:\s*(?:[-/_]|to)?\s*((?:19|20)?\d\d))?")


def read_date(text: str, *, day_first: bool = False) -> date | None:
    """None for a blank or a placeholder. Raises Unreadable for anything else that is not a day."""
    if is_blank(text):
        return None
    if len(text.strip()) > _LONGEST:
        raise Unreadable(text, "a date")
    bare = _bare(text)
    if serial := _SERIAL.fullmatch(bare):
        return _SERIAL_EPOCH + timedelta(days=int(serial[1]))
    try:
        year, month, day = _year_month_day(bare, day_first)
        found = date(_full_year(year), _MONTHS.get(month) or int(month), int(day))
    except ValueError:
        raise Unreadable(text, "a date") from None
    if not FIRST_YEAR < found.year < LAST_YEAR:
        raise Unreadable(text, "a likely date")
    return found


def puts_day_first(texts: Iterable[str]) -> bool | None:
    """Whether a column writes 31/01/2024. None when its dates read both ways, with different results."""
    month_led = day_led = doubtful = 0
    for text in texts:
        one_way, other_way = _date_or_none(text, False), _date_or_none(text, True)
        month_led += bool(one_way and not other_way)
        day_led += bool(other_way and not one_way)
        doubtful += one_way != other_way
    return None if doubtful and not month_led and not day_led else day_led > month_led


def read_fiscal_year(text: str) -> int | None:
    """The year in which a fiscal year ends: 2017 for "2017", "FY17", "2016-17" or "6/30/2017"."""
    if is_blank(text):
        return None
    if len(text.strip()) > _LONGEST:
        raise Unreadable(text, "a fiscal year")
    bare = _YEAR_WORDS.sub("", unwrap(text).casefold()).strip()
    digits = re.sub(r"['’,]|[.,]0+$", "", re.sub(r"^(\d)[.\s](?=\d{3}$)|[.,]0+$", r"\1", bare))
    year = _end_of_span(digits) or _year_of_last_day(bare)
    if year is None or not FIRST_YEAR < year < LAST_YEAR:
        raise Unreadable(text, "a fiscal year")
    return year


def _end_of_span(digits: str) -> int | None:
    if re.fullmatch(r"(19[5-9]|20\d)\d", digits):
        return int(digits)
    span = _YEAR_SPAN.fullmatch(digits)
    if not span:
        return None
    first = _full_year(span[1])
    if not span[2]:
        return first
    return next((year for year in (first + 1, first) if str(year).endswith(span[2])), None)


def _year_of_last_day(bare: str) -> int | None:
    """For "June 30, 2017" or "July 2016 - June 2017". A day within a year does not say which year that is."""
    last = re.split(r"\s(?:-|to|through)\s", bare)[-1].strip()
    if (month := re.fullmatch(r"([a-z]+)\.?,? (\d{4})", last)) and month[1] in _MONTHS:
        return int(month[2])
    day = _date_or_none(last, False) or _date_or_none(last, True)
    if day is None or last.isdigit():
        return None
    # Data portals store a bare year as its first of January.
    is_boundary = day.day == calendar.monthrange(day.year, day.month)[1] or (day.month, day.day) == (1, 1)
    return day.year if is_boundary else None


def _bare(text: str) -> str:
    return _ORDINAL.sub("", _TIME.sub("", _WEEKDAY.sub("", " ".join(unwrap(text).casefold().split()))))


def _year_month_day(bare: str, day_first: bool) -> tuple[str, str, str]:
    if compact := _COMPACT.fullmatch(bare):
        return compact[1], compact[2], compact[3]
    parts = _PARTS.fullmatch(bare)
    if not parts:
        raise ValueError(bare)
    first, second, third = parts.groups()
    if first.isdigit() and len(first) == 4:
        return first, second, third
    if second.isalpha() or (day_first and first.isdigit()):
        return third, second, first
    return third, first, second


def _full_year(digits: str) -> int:
    year = int(digits)
    return year if len(digits) != 2 else year + (2000 if year < 60 else 1900)


def _date_or_none(text: str, day_first: bool) -> date | None:
    try:
        return read_date(text, day_first=day_first)
    except Unreadable:
        return None
