"""The stretches of a book that a period's words can mean."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from grading.claims.ledger.books import Book, Government, Keeping, Volume
from grading.claims.reading.results import Period, PeriodKind
from ledgers.vocabulary import Stage

_YEARS = (PeriodKind.FISCAL_YEAR, PeriodKind.YEAR, PeriodKind.CALENDAR_YEAR, PeriodKind.YEAR_ENDED)
# Nothing is paid on a holiday weekend, and "the end of June" is June 30.
_SLACK = timedelta(days=4)
# Snapshots are commonly a quarter apart, so a claim made this soon after one is taken to be about it.
_REPORTING_LAG = timedelta(days=92)
_MONTHS = ("Jan.", "Feb.", "March", "April", "May", "June", "July", "Aug.", "Sept.", "Oct.", "Nov.", "Dec.")
_LONGEST_RUN = 100
# Nobody means a year that starts in December 2016 by "in 2016".
_LAST_MONTH_TO_START = 10


@dataclass(frozen=True, slots=True)
class Window:
    volumes: tuple[Volume, ...]
    # "fiscal 2018", "as of Sept. 30, 2022": words that read back as this period.
    name: str
    # The fiscal years that it stands for, held or not.
    years: range
    # For a book of dated payments.
    days: tuple[date, date] | None = None
    # Which sense of "in 2018" it is. Two ends of a comparison take the same one.
    sense: int = 0
    # Why it may hold less than the words mean, and why more.
    short: str = ""
    over: str = ""
    # The words hardly point to it, so it counts only where it bears the claim out.
    minor: bool = False

    @property
    def is_whole(self) -> bool:
        return not self.short and not self.over


def day_name(day: date) -> str:
    return f"{_MONTHS[day.month - 1]} {day.day}, {day.year}"


def is_dated(period: Period | None, today: date | None) -> bool:
    """Whether the words fix a time, given the day on which they were said."""
    if period is None:
        return False
    is_relative = period.kind is PeriodKind.RELATIVE_FISCAL_YEAR
    return bool(period.year or period.last_day or (is_relative and today))


def windows(
    book: Book, period: Period | None, today: date | None, stage: Stage | None = None
) -> list[Window]:
    """With no dated period there are windows only on running totals, and on a whole register of payments."""
    found: Iterable[Window]
    if period is None or not is_dated(period, today):
        found = _undated(book, today)
    elif period.partial:
        found = []
    elif book.keeping is Keeping.RUNNING:
        found = _snapshots(book, period, today)
    elif book.keeping is Keeping.DATED:
        found = _payments(book, period, today)
    else:
        found = _yearly(book, period, today, stage)
    return [window for window in found if window.volumes]


def fiscal_years(government: Government, period: Period, today: date | None) -> list[range]:
    """The runs of fiscal years that a period can be. "In 2018" is the one that ends or starts then."""
    if period.kind is PeriodKind.RELATIVE_FISCAL_YEAR and today:
        last = government.fiscal_year_of(today) + period.offset
        return [range(last - min(period.years, _LONGEST_RUN) + 1, last + 1)]
    if period.kind in _YEARS and period.year:
        run = range(period.year, (period.last_year or period.year) + 1)[:_LONGEST_RUN]
        is_open = (
            period.kind in (PeriodKind.YEAR, PeriodKind.CALENDAR_YEAR) and government.year_end != "12-31"
        )
        return [run, range(run.start + 1, run.stop + 1)] if is_open else [run]
    if period.last_day:
        first = government.fiscal_year_of(period.first_day or period.last_day)
        return [range(first, government.fiscal_year_of(period.last_day) + 1)[:_LONGEST_RUN]]
    return []


def _run_name(run: range) -> str:
    return f"fiscal {run[0]}" + (f" through fiscal {run[-1]}" if len(run) > 1 else "")


def _runs(book: Book, period: Period, today: date | None) -> list[range]:
    runs = fiscal_years(book.government, period, today)
    if not period.since or not runs:
        return runs
    now = book.government.fiscal_year_of(today) if today else book.volumes[-1].fiscal_year
    # "Since 2015" may take in 2015 or not, and may stop short of the year under way.
    firsts, lasts = (runs[0].start, runs[0].start + 1), (now, now - 1) if today else (now,)
    return [range(first, last + 1) for first in firsts for last in lasts if first <= last]


def _near(one: date, other: date) -> bool:
    return abs(one - other) <= _SLACK


def _days_of(book: Book, volume: Volume) -> tuple[date, date]:
    return (
        (volume.starts, volume.ends)
        if volume.starts and volume.ends
        else book.government.days_of(volume.fiscal_year)
    )


def _yearly(book: Book, period: Period, today: date | None, stage: Stage | None) -> Iterator[Window]:
    runs = _runs(book, period, today)
    is_paid = stage in (Stage.DISBURSED, Stage.RECEIVED)
    if period.kind in (PeriodKind.DATES, PeriodKind.AS_OF) and not is_paid and not period.since:
        # A budget is passed before its year begins.
        runs += [range(run.stop, run.stop + 1) for run in runs]
    for sense, run in enumerate(runs):
        volumes = tuple(volume for volume in book.volumes if volume.fiscal_year in run)
        if not volumes:
            continue
        window = Window(volumes, _run_name(run), run, sense=sense, short=_missing(run, volumes))
        first, last = _days_of(book, volumes[0])[0], _days_of(book, volumes[-1])[1]
        if period.since:
            unknown = "" if today else "The claim has no date, so we cannot tell where “since” ends."
            window = replace(window, short=window.short or unknown, over=unknown)
        elif not _is_whole_years(period, first, last):
            if is_paid and period.kind is PeriodKind.DATES:
                continue
            other_days = f"Our records are for {window.name}, which is not the same stretch of days."
            window = replace(window, short=other_days, over=other_days, minor=True)
        elif period.kind is PeriodKind.YEAR and sense:
            is_barely_in = first.year != period.year or first.month > _LAST_MONTH_TO_START
            window = replace(window, minor=is_barely_in or not book.government.year_end)
        if is_paid and today and first <= today < last - _SLACK and not window.over:
            if not (book.government.year_end or volumes[-1].ends):
                # December is only our guess, and the year may have ended already.
                yield replace(window, minor=True)
            window = replace(window, over="The claim was made before the year was over.")
        yield window


def _is_whole_years(period: Period, first: date, last: date) -> bool:
    if period.kind is PeriodKind.CALENDAR_YEAR:
        return (last.month, last.day) == (12, 31)
    starts = period.first_day is None or _near(period.first_day, first)
    return starts and (period.last_day is None or _near(period.last_day, last))


def _missing(run: range, volumes: Sequence[Volume]) -> str:
    if absent := sorted(set(run) - {volume.fiscal_year for volume in volumes}):
        return f"We hold nothing for fiscal {', '.join(map(str, absent))}."
    part = next((volume for volume in volumes if volume.partial), None)
    return f"We hold only part of fiscal {part.fiscal_year}." if part else ""


def _covered(book: Book) -> list[tuple[date, date]]:
    """The unbroken stretches of days that a register's files hold."""
    stretches: list[tuple[date, date]] = []
    for first, last in sorted({volume.document.covers or _days_of(book, volume) for volume in book.volumes}):
        if stretches and first <= stretches[-1][1] + 2 * _SLACK:
            stretches[-1] = (stretches[-1][0], max(last, stretches[-1][1]))
        else:
            stretches.append((first, last))
    return stretches


def _register(book: Book, first: date, last: date, name: str = "", sense: int = 0) -> Window:
    government, covered = book.government, _covered(book)
    years = range(government.fiscal_year_of(first), government.fiscal_year_of(last) + 1)
    is_held = any(start <= last and first <= end for start, end in covered)
    spans = {volume: _days_of(book, volume) for volume in book.volumes if is_held}
    volumes = tuple(volume for volume, (start, end) in spans.items() if start <= last and first <= end)
    is_whole = any(start - _SLACK <= first and last <= end + _SLACK for start, end in covered)
    is_whole |= bool(name and volumes and len(volumes) == len(years)) and all(
        not volume.partial and first <= spans[volume][0] and spans[volume][1] <= last for volume in volumes
    )
    held = " and ".join(f"{day_name(start)} to {day_name(end)}" for start, end in covered)
    days = f"on {day_name(first)}" if first == last else f"between {day_name(first)}, and {day_name(last)}"
    short = "" if is_whole else f"We hold only the payments of {held}."
    return Window(volumes, name or days, years, (first, last), sense, short)


def _payments(book: Book, period: Period, today: date | None) -> Iterator[Window]:
    government, covered = book.government, _covered(book)
    if period.since:
        first = period.first_day or government.days_of(fiscal_years(government, period, today)[0][0])[0]
        window = _register(book, first, today or covered[-1][1])
        yield window if today else replace(window, short=window.short or _ends_on(covered[-1][1]))
    elif period.kind is PeriodKind.AS_OF and period.last_day:
        year_start = government.days_of(government.fiscal_year_of(period.last_day))[0]
        unknown = "The claim does not say when its count begins."
        for first in dict.fromkeys((year_start, period.last_day.replace(month=1, day=1), covered[0][0])):
            if first <= period.last_day:
                yield replace(_register(book, first, period.last_day), short=unknown, over=unknown)
    elif period.kind is PeriodKind.DATES and period.first_day and period.last_day:
        yield _register(book, period.first_day, period.last_day)
    else:
        yield from _payment_years(book, period, today)


def _payment_years(book: Book, period: Period, today: date | None) -> Iterator[Window]:
    government, runs = book.government, _runs(book, period, today)
    if period.kind in (PeriodKind.YEAR, PeriodKind.CALENDAR_YEAR) and government.year_end not in (
        "",
        "12-31",
    ):
        first, last = runs[0][0], runs[0][-1]
        name = f"calendar {first}" + (f" through calendar {last}" if last > first else "")
        yield _register(book, date(first, 1, 1), date(last, 12, 31), name, sense=2)
        runs = runs if period.kind is PeriodKind.YEAR else []
    for sense, run in enumerate(runs if government.year_end else runs[:1]):
        days = government.days_of(run[0])[0], government.days_of(run[-1])[1]
        yield _register(book, *days, _run_name(run), sense)


def _ends_on(day: date) -> str:
    return f"Our records stop at {day_name(day)}."


def _snapshot(book: Book, day: date) -> Window:
    year = book.government.fiscal_year_of(day)
    volumes = tuple(volume for volume in book.volumes if volume.as_of == day)
    return Window(volumes, f"as of {day_name(day)}", range(year, year + 1))


def _snapshot_days(book: Book) -> list[date]:
    """Latest first."""
    return sorted({volume.as_of for volume in book.volumes if volume.as_of}, reverse=True)


def _snapshots(book: Book, period: Period, today: date | None) -> Iterator[Window]:
    taken = _snapshot_days(book)
    if period.since:
        unknown = "A running total does not say when its count begins."
        yield from (replace(window, short=unknown, over=unknown) for window in _undated(book, today))
    elif period.kind in (PeriodKind.AS_OF, PeriodKind.DATES) and (last := period.last_day):
        allowed = _REPORTING_LAG if last == today else _SLACK
        for day in [day for day in taken if day <= last + _SLACK][:1]:
            window = replace(_snapshot(book, day), short=_ends_on(day) if last - day > allowed else "")
            if period.first_day is None:
                yield window
            elif period.first_day <= day:
                yield replace(window, over=_EARLIER_YEARS)
    else:
        for sense, run in enumerate(_runs(book, period, today)):
            first, last = book.government.days_of(run[0])[0], book.government.days_of(run[-1])[1]
            for day in [day for day in taken if first <= day <= last][:1]:
                window = replace(_snapshot(book, day), sense=sense)
                # A snapshot of the year's last day is that year's report.
                yield (
                    window if _near(day, last) else replace(window, short=_ends_on(day), over=_EARLIER_YEARS)
                )


_EARLIER_YEARS = "Our record is a running total, which may take in earlier money."


def _undated(book: Book, today: date | None) -> Iterator[Window]:
    if book.keeping is Keeping.DATED:
        covered = _covered(book)
        unknown = "The claim does not say which days it counts."
        yield replace(_register(book, covered[0][0], covered[-1][1]), short=unknown, over=unknown)
    taken = _snapshot_days(book)
    earlier = [day for day in taken if today is None or day <= today]
    for place, day in enumerate(earlier or taken[-1:]):
        window = replace(_snapshot(book, day), minor=place > 0)
        if today and today - day > _REPORTING_LAG:
            window = replace(window, short=_ends_on(day))
        yield window if earlier else replace(window, over=f"Our first record is of {day_name(day)}.")
