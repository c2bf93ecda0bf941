"""Reads one point in time: a year of any kind, a month, a day, a quarter, or one relative to today."""

import calendar
import re
from dataclasses import replace
from datetime import date, timedelta

from grading.claims.reading.numbers import small_number
from grading.claims.reading.results import Period, PeriodKind
from grading.claims.reading.tokens import Found, Sentence
from grading.claims.reading.vocabulary import Phrases

_MONTH_NAMES = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
]
_MONTHS = {name[:size]: number for number, name in enumerate(_MONTH_NAMES, 1) for size in (3, 9)} | {
    "sept": 9
}
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "last": 0, "final": 0}
_SEASONS = {"spring": (3, 6), "summer": (6, 9), "fall": (9, 12), "autumn": (9, 12)}
_YEAR_WORDS = Phrases.of(
    {
        PeriodKind.FISCAL_YEAR: [
            "fy",
            "fys",
            "f.y.",
            "sfy",
            "fye",
            "fiscal year+?",
            "budget/school/financial/academic year+",
        ],
        PeriodKind.CALENDAR_YEAR: ["cy", "calendar year+?"],
        PeriodKind.YEAR: ["year+"],
    }
)
_YEAR_EDGE = Phrases.of(
    {
        "end": ["that/which? ended/ending/ends/closed on/in?", "through/to"],
        "start": ["that/which? began/beginning/begins/started/starting/starts on/in?"],
    }
)
# Words after which four digits are a year even if a noun follows: "in 2018 police spent".
_BEFORE_A_YEAR = frozenset(
    [
        "in",
        "for",
        "of",
        "since",
        "from",
        "to",
        "and",
        "through",
        "during",
        "by",
        "between",
        "the",
        "its",
        "a",
        "an",
        "'s",
        "their",
        "than",
        "until",
    ]
)
_NUMBERED = (
    "#",
    "no",
    "number",
    "bill",
    "ordinance",
    "resolution",
    "contract",
    "suite",
    "room",
    "section",
    "route",
)


def read_point(sentence: Sentence, start: int, today: date | None) -> Found[Period] | None:
    if not sentence.is_free(start):
        return None
    return (
        _year_by_its_edge(sentence, start, today)
        or _part_of_year(sentence, start, today)
        or _day_or_month(sentence, start, today)
        or _year(sentence, start)
        or _relative_year(sentence, start, today)
    )


def _found(
    sentence: Sentence, start: int, end: int, kind: PeriodKind, year: int | None = None
) -> Found[Period]:
    return Found(start, end, Period(kind, sentence.span(start, end), year))


def _with(found: Found[Period], period: Period) -> Found[Period]:
    return Found(found.start, found.end, period)


def _days(sentence: Sentence, start: int, end: int, first: date, last: date) -> Found[Period]:
    return Found(
        start, end, Period(PeriodKind.DATES, sentence.span(start, end), first_day=first, last_day=last)
    )


def month_end(year: int, month: int) -> date:
    return date(year, month, calendar.monthrange(year, month)[1])


def _year_digits(sentence: Sentence, index: int, *, short: bool = False) -> int | None:
    word = sentence.word(index)
    if not sentence.is_free(index):
        return None
    if re.fullmatch(r"(19|20)[0-9]{2}", word):
        return int(word)
    if short and re.fullmatch(r"[0-9]{2}", word):
        return int(word) + (1900 if int(word) >= 60 else 2000)
    return None


def _year(sentence: Sentence, start: int) -> Found[Period] | None:
    named = _YEAR_WORDS.match(sentence.words, start)
    index, kind = (named[0], named[1][0]) if named else (start, PeriodKind.YEAR)
    quoted = (
        sentence.word(index) == "'"
        and sentence.is_joined(index + 1)
        and (bool(named) or not sentence.is_joined(index))
    )
    index += quoted or (bool(named) and sentence.word(index) == "-")
    year = _year_digits(sentence, index, short=quoted or kind is not PeriodKind.YEAR)
    if (
        year is None
        or sentence.word(index + 1) == "dollars"
        or (not named and not _can_be_a_year(sentence, start, index))
    ):
        return None
    end, last_year = index + 1, None
    if sentence.word(end) in ("-", "/") and sentence.is_joined(end):
        second_at = sentence.skip(end + 1, "'")
        second = _year_digits(sentence, second_at, short=True)
        if (
            second == year + 1
            and kind is not PeriodKind.CALENDAR_YEAR
            and sentence.word(start + 1) != "years"
        ):
            end, year, kind = second_at + 1, second, PeriodKind.FISCAL_YEAR
        elif second and second > year:
            end, last_year = second_at + 1, second
        elif sentence.is_number(second_at):
            return None
    if not named and (after := _YEAR_WORDS.match(sentence.words, end)):
        end, kind = after[0], kind if after[1][0] is PeriodKind.YEAR else after[1][0]
    return Found(start, end, Period(kind, sentence.span(start, end), year, last_year))


def _can_be_a_year(sentence: Sentence, start: int, index: int) -> bool:
    before, after = sentence.word(start - 1), sentence.word(index + 1)
    if (
        before in _NUMBERED
        or after == "s"
        or (before == "-" and sentence.is_joined(start) and sentence.is_number(start - 2))
    ):
        return False
    counts = after in (
        "people",
        "employees",
        "workers",
        "residents",
        "students",
        "jobs",
        "homes",
        "units",
        "officers",
        "miles",
        "acres",
    )
    return not counts or before == "in"


def _day_number(sentence: Sentence, index: int) -> tuple[int, int | None]:
    word = sentence.word(index)
    if not (sentence.is_free(index) and word.isdigit() and len(word) <= 2 and 1 <= int(word) <= 31):
        return index, None
    return index + 1 + (sentence.word(index + 1) in ("st", "nd", "rd", "th")), int(word)


def _numeric_day(sentence: Sentence, start: int) -> Found[Period] | None:
    written = "".join(sentence.words[start : start + 5])
    if match := re.fullmatch(r"((?:19|20)[0-9]{2})-([0-9]{2})-([0-9]{2})", written):
        year, month, day = map(int, match.groups())
    elif match := re.fullmatch(r"([0-9]{1,2})/([0-9]{1,2})/[0-9]{2,4}", written):
        year, month, day = _year_digits(sentence, start + 4, short=True) or 0, int(match[1]), int(match[2])
    else:
        return None
    try:
        return _days(sentence, start, start + 5, date(year, month, day), date(year, month, day))
    except ValueError:
        return None


def _day_or_month(sentence: Sentence, start: int, today: date | None) -> Found[Period] | None:
    if sentence.is_number(start) and (numeric := _numeric_day(sentence, start)):
        return numeric
    index, day = _day_number(sentence, start)
    index = (
        sentence.skip(index, "of")
        if day
        else sentence.skip(index, "last", "this", "early", "late", "mid", "-")
    )
    name = sentence.word(index)
    month = _MONTHS.get(name)
    if not month or (
        name in ("may", "march", "mar")
        and not sentence.is_capitalized(index)
        and not sentence.is_number(index + 1)
    ):
        return None
    end = index + 1
    if day is None:
        end, day = _day_number(sentence, end)
    year_at = sentence.skip(end, ",", "of")
    if year := _year_digits(sentence, year_at):
        end = year_at + 1
    elif today and sentence.word(year_at) in ("last", "this") and sentence.word(year_at + 1) == "year":
        end, year = year_at + 2, today.year - (sentence.word(year_at) == "last")
    elif day is None and index == start and sentence.word(start - 1) not in _BEFORE_A_YEAR:
        return None
    else:
        year = _year_in_view(sentence, end, month, today)
    if year is None:
        return _found(sentence, start, end, PeriodKind.DATES)
    last = month_end(year, month)
    if day:
        last = last.replace(day=min(day, last.day))
    return _days(sentence, start, end, last if day else last.replace(day=1), last)


def _year_in_view(sentence: Sentence, end: int, month: int, today: date | None) -> int | None:
    """The year of a month that has none: that of the month it runs to, or else its latest occurrence."""
    other = _MONTHS.get(sentence.word(end + 1))
    if other and sentence.word(end) in ("and", "to", "through", "-", "until"):
        year_at = sentence.skip(_day_number(sentence, end + 2)[0], ",", "of")
        if year := _year_digits(sentence, year_at):
            return year - (month > other)
    return today.year - (month > today.month) if today else None


def _year_by_its_edge(sentence: Sentence, start: int, today: date | None) -> Found[Period] | None:
    """ "The year that ended June 30, 2015", "the 12 months through June 2018"."""
    named = _YEAR_WORDS.match(sentence.words, start)
    index = named[0] if named else start
    if small_number(sentence.word(start)) == 12 and sentence.word(start + 1) == "months":
        index = start + 2
    edge = _YEAR_EDGE.match(sentence.words, sentence.skip(index, ",")) if index > start else None
    if not edge:
        return None
    if (point := _day_or_month(sentence, edge[0], today)) and point.value.first_day and point.value.last_day:
        last = point.value.last_day
        if edge[1][0] == "start":
            first = point.value.first_day
            last = date(first.year + 1, first.month, 1) + timedelta(days=first.day - 2)
        found = _found(sentence, start, point.end, PeriodKind.YEAR_ENDED, last.year)
        return _with(found, replace(found.value, last_day=last))
    if (
        edge[1][0] == "end"
        and sentence.word(index) not in ("to", "through")
        and (year := _year_digits(sentence, edge[0]))
    ):
        return _found(sentence, start, edge[0] + 1, PeriodKind.FISCAL_YEAR, year)
    return None


def _months_named(sentence: Sentence, start: int) -> tuple[int, int, int] | None:
    """The end of "third quarter", "Q3", "first six months" or "summer", with its first and last month."""
    word = sentence.word(start)
    if word in _SEASONS:
        return start + 1, *_SEASONS[word]
    if word == "q" and sentence.word(start + 1) in ("1", "2", "3", "4"):
        quarter = int(sentence.word(start + 1))
        return start + 2, quarter * 3 - 2, quarter * 3
    if word not in _ORDINALS:
        return None
    index = sentence.skip(start + 1, "-")
    count = small_number(sentence.word(index))
    index += count is not None
    months = {"quarter": 3, "half": 6, "month": 1}.get(sentence.word(index).removesuffix("s"), 0) * (
        count or 1
    )
    last = _ORDINALS[word] * months or 12
    return (index + 1, last - months + 1, last) if months and months <= last <= 12 else None


def _part_of_year(sentence: Sentence, start: int, today: date | None) -> Found[Period] | None:
    months = _months_named(sentence, start)
    if not months:
        return None
    index = sentence.skip(months[0], "of", "the")
    whole = _year(sentence, index) or _relative_year(sentence, index, today)
    if not whole:
        return None
    year = whole.value.year
    if year and whole.value.kind is not PeriodKind.FISCAL_YEAR:
        return _days(sentence, start, whole.end, date(year, months[1], 1), month_end(year, months[2]))
    return Found(start, whole.end, replace(whole.value, span=sentence.span(start, whole.end), partial=True))


_FROM_TODAY = Phrases.of(
    {
        0: ["this", "current"],
        -1: ["last", "this? past", "most recent", "latest", "just ended/completed"],
        1: ["next", "coming", "upcoming"],
    }
)
_FROM_MENTION = Phrases.of(
    {
        0: ["that same?", "same"],
        -1: ["previous", "prior", "preceding"],
        1: ["following", "the next", "subsequent"],
    }
)


def _count_of_years(sentence: Sentence, start: int) -> tuple[int, int, PeriodKind] | None:
    """The end, number and kind of "three fiscal years", "a decade" or "year"."""
    count = small_number(sentence.word(start))
    index = start + (count is not None or sentence.word(start) == "a")
    if sentence.word(index) in ("decade", "decades"):
        return index + 1, 10 * (count or 1), PeriodKind.YEAR
    named = _YEAR_WORDS.match(sentence.words, index)
    if not named or not sentence.word(named[0] - 1).startswith(("year", "fy")) or (count or 0) > 100:
        return None
    if count is None and sentence.word(named[0] - 1) == "years":
        return None
    return named[0], count or 1, named[1][0]


def _relative_year(sentence: Sentence, start: int, today: date | None) -> Found[Period] | None:
    mention = _FROM_MENTION.match(sentence.words, start)
    lead = mention or _FROM_TODAY.match(sentence.words, start)
    counted = _count_of_years(sentence, lead[0] if lead else start)
    if not counted:
        return None
    end, years, kind = counted
    from_mention = bool(mention)
    if lead:
        offset = lead[1][0] * (years if lead[1][0] > 0 else 1)
    elif sentence.word(end) in ("ago", "earlier", "before", "prior", "later", "after"):
        if sentence.word(end) in ("before", "after") and sentence.word(end + 1) in (
            "the",
            "a",
            "it",
            "he",
            "she",
        ):
            return None
        from_mention = sentence.word(end) != "ago" and sentence.word(end + 1) != "last"
        offset = (
            -2
            if sentence.word(end + 1) == "last"
            else years
            if sentence.word(end) in ("later", "after")
            else -years
        )
        end, years = sentence.skip(end + 1, "last") + (sentence.word(end + 1) == "that"), 1
    elif years > 1 and sentence.word(start - 1) in ("over", "in", "across", "for", "within", "just"):
        return Found(start, end, Period(PeriodKind.RELATIVE_YEAR, sentence.span(start, end), years=years))
    else:
        return None
    span = sentence.span(start, end)
    if from_mention:
        return Found(start, end, Period(PeriodKind.MENTIONED_YEAR, span, offset=offset, years=years))
    if kind is PeriodKind.FISCAL_YEAR or not today:
        relative = (
            PeriodKind.RELATIVE_FISCAL_YEAR if kind is PeriodKind.FISCAL_YEAR else PeriodKind.RELATIVE_YEAR
        )
        return Found(start, end, Period(relative, span, offset=offset, years=years))
    last = today.year + offset
    return Found(start, end, Period(kind, span, last - years + 1, last if years > 1 else None))
