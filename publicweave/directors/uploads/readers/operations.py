"""Exports of programs (ActiveNet) and assets (Brightly). They vary, so the sender names the columns."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from functools import partial

from ledgers.errors import BadInput
from ledgers.parsed import ParsedMetric
from ledgers.tables.cells import Unreadable, is_blank, read_number
from ledgers.tables.header import column_key
from ledgers.tables.reading import open_table
from ledgers.tables.skips import Skips
from ledgers.vocabulary import FilingKind, Layout
from publicweave.directors.uploads.readers.sent import Read, Sent
from publicweave.directors.uploads.readers.tables import Choices, columns_used_as, read_table

OFFERED, FILLED, RATED, GOOD = "places_offered", "places_filled", "assets_rated", "assets_good"
USES = {OFFERED: "Places offered", FILLED: "Places filled", RATED: "Condition"}
GOOD_CONDITIONS = "New, Excellent, Very good, Good"

_HEADINGS = {
    OFFERED: r"(enroll(ment)?)?max(imum)?(enroll(ment|ees)?|size|#)?|capacity|(spots|places|seats)(offered)?",
    FILLED: r"(total|num(ber)?|#|current)?(enrolled|enrollments?|enrollees|registered|registrations|filled)",
    RATED: r"(asset|overall|current)?condition(rating|score|index|name)?",
}
_TOTAL = re.compile(r"((grand|sub|report)[ -]?)?totals?(\s*:.*| for .*)?|.+ totals?:?", re.IGNORECASE)
_CANCELLED = {"cancelled", "canceled"}
_UNRATED = {"notrated", "unrated", "notassessed"}
# Registration systems write "no limit" as zero or as a row of nines.
_NO_LIMIT = re.compile(r"0|9{3,}")
_RANGE = re.compile(r"(\d+(?:\.\d+)?)\s*(?:-|–|to)\s*(\d+(?:\.\d+)?)")

# A row's chosen cells in; each metric's value and the use of the column that gave it out.
Count = Callable[[dict[str, str]], list[tuple[str, float, str]]]


class _LeftOut(Exception):
    """A row that has no place in the sums, and why."""


def programs(sent: Sent) -> Read:
    return read_table(sent, partial(_suggest, (OFFERED, FILLED)), _convert_programs)


def assets(sent: Sent) -> Read:
    return read_table(sent, partial(_suggest, (RATED,)), _convert_assets)


def _suggest(uses: tuple[str, ...], sent: Sent, names: list[str]) -> Choices:
    fits = (
        (name, use)
        for name in reversed(names)
        for use in uses
        if re.fullmatch(_HEADINGS[use], column_key(name))
    )
    return {"uses": {name: use for use, name in {use: name for name, use in fits}.items()}}


def _convert_programs(sent: Sent, choices: Choices) -> Read:
    def count(cells: dict[str, str]) -> list[tuple[str, float, str]]:
        unlimited = column_key(cells[OFFERED]) in ("unlimited", "nolimit")
        offered, filled = None if unlimited else read_number(cells[OFFERED]), read_number(cells[FILLED])
        if offered is None or _NO_LIMIT.fullmatch(str(int(offered))):
            raise _LeftOut("the program has no limit on places")
        if filled is None:
            raise _LeftOut("no enrollment is given")
        if offered < 0 or filled < 0:
            raise Unreadable(str(min(offered, filled)), "a number of places")
        return [(OFFERED, float(offered), OFFERED), (FILLED, float(filled), FILLED)]

    return _counted(sent, choices, (OFFERED, FILLED), count)


def _convert_assets(sent: Sent, choices: Choices) -> Read:
    good = [word.strip() for word in (choices.get("good") or GOOD_CONDITIONS).split(",") if word.strip()]

    def count(cells: dict[str, str]) -> list[tuple[str, float, str]]:
        condition = cells[RATED]
        if is_blank(condition) or column_key(condition) in _UNRATED:
            raise _LeftOut("the asset is not rated")
        return [(RATED, 1, RATED), (GOOD, any(_is(condition, word) for word in good), RATED)]

    read = _counted(sent, choices, (RATED,), count)
    assert read.filing
    if not read.filing.totals[GOOD] and not choices.get("good"):
        raise BadInput("No asset has a condition such as “Good”. Say which ratings count as good.")
    read.filing.totals["good_conditions"] = ", ".join(good)
    return read


def _is(condition: str, wanted: str) -> bool:
    """Whether a cell such as "Good", "4 - Good" or "82" is this word, this number or in this range."""
    number = re.match(r"\s*(\d+(?:\.\d+)?)", condition)
    if span := _RANGE.fullmatch(wanted) or re.fullmatch(r"((\d+(?:\.\d+)?))", wanted):
        return bool(number and Decimal(span[1]) <= Decimal(number[1]) <= Decimal(span[2]))
    return column_key(wanted) in (column_key(condition), column_key(re.sub(r"[\d.]", "", condition)))


def _counted(sent: Sent, choices: Choices, uses: tuple[str, ...], count: Count) -> Read:
    names = {use: _the_column(choices, use) for use in uses}
    fiscal_year = sent.answers["fiscal_year"]
    builder = sent.builder(FilingKind.OPERATIONS, Layout.TABLE, str(fiscal_year))
    year, filing, skips = builder.year(sent.year(fiscal_year)), builder.filing, Skips()
    totals: Counter[str] = Counter()
    with open_table(sent.path, list(names.values()), sheet=sent.answers.get("sheet", "")) as table:
        places = {use: table.header.index(name) for use, name in names.items()}
        for row in table.rows:
            filing.rows_read += 1
            try:
                _refuse_totals_and_cancelled(row.cells)
                counts = count({use: row.cells[place] for use, place in places.items()})
            except _LeftOut as reason:
                skips.routine(row.number, str(reason))
            except Unreadable as error:
                skips.fault(row.number, error.cause)
            else:
                for metric, value, use in counts:
                    where = (row.number, table.sheet, names[use], places[use] + 1)
                    filing.metrics.append(ParsedMetric(year, metric, float(value), *where))
                    totals[metric] += round(value)
    if not filing.metrics:
        raise BadInput("No row can be counted with these columns.")
    return Read(replace(builder.finish(), member=table.member, skipped=skips.listed(), totals=dict(totals)))


def _the_column(choices: Choices, use: str) -> str:
    names = columns_used_as(choices, use)
    if len(names) != 1:
        raise BadInput(f"Choose one column for “{USES[use]}”.")
    return names[0]


def _refuse_totals_and_cancelled(cells: list[str]) -> None:
    filled = [cell.strip() for cell in cells if cell.strip()]
    if _TOTAL.fullmatch(filled[0]):
        raise _LeftOut("a total row")
    if _CANCELLED & {cell.casefold() for cell in filled}:
        raise _LeftOut("cancelled")
