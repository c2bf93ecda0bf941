"""A survey's money and count columns, where a negative number is a code and never a figure."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from ledgers.errors import BadInput
from ledgers.parsed import FilingBuilder, ParsedFiling, ParsedLabel
from ledgers.tables.cells import Unreadable, read_cents, read_number
from ledgers.tables.reading import Table
from ledgers.tables.rows import NumberCell, Row
from ledgers.vocabulary import Measure, Stage

_WHOLES = {Measure.TOTAL_REVENUE, Measure.TOTAL_EXPENDITURE}
_LOWEST_CODE = -9
_THOUSANDS_POINT = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_LARGEST_COUNT = 2**31 - 1


@dataclass(frozen=True, slots=True)
class Line:
    """One money column."""

    column: str
    account: str
    stage: Stage | None
    measures: tuple[Measure, ...] = ()
    # Columns whose value starts with I when the amount is imputed, and is M when a zero means missing.
    flags: tuple[str, ...] = ()
    memo: bool = False
    payer: str = ""
    # Subtracted from its measures.
    deducted: bool = False
    # A file without this column is refused.
    required: bool = False
    # The measures stand without it, where the survey could not tell it apart.
    separable: bool = False


@dataclass(frozen=True, slots=True)
class _Placed:
    line: Line
    index: int
    flags: tuple[int, ...]
    label: ParsedLabel


class Lines:
    """Turns each row's money columns into records. A measure with a missing part is left unknown."""

    def __init__(self, lines: Sequence[Line], table: Table, builder: FilingBuilder) -> None:
        header, self._builder = table.header, builder
        self._placed: list[_Placed] = []
        self._absent: set[Measure] = set()
        self._labels: dict[tuple[int, frozenset[Measure]], int] = {}
        for line in lines:
            index = header.index(line.column) if line.required else header.find(line.column)
            if index is None:
                self._absent.update(() if line.separable else line.measures)
                continue
            flags = tuple(found for name in line.flags if (found := header.find(name)) is not None)
            self._placed.append(_Placed(line, index, flags, _label(line, table, index)))
        supplied = (measure for placed in self._placed for measure in placed.line.measures)
        builder.filing.measures = tuple(m for m in dict.fromkeys(supplied) if m not in self._absent)

    def record(self, row: Row, year: int) -> None:
        found, unknown = [], set(self._absent)
        for place, placed in enumerate(self._placed):
            flags = [row.cells[index].strip()[:1].upper() for index in placed.flags]
            cents = read_dollars(row.cells[placed.index], placed.line.column)
            if cents is None or (not cents and "M" in flags):
                unknown.update(() if placed.line.separable else placed.line.measures)
            elif cents or not placed.line.deducted:
                found.append((place, -cents if placed.line.deducted else cents, "I" in flags))
        lacking = frozenset(unknown)
        for place, cents, imputed in found:
            line = self._placed[place].line
            if not line.deducted or not lacking.issuperset(line.measures):
                label = self._label_without(place, lacking)
                self._builder.record(year, label, cents, row.number, imputed=imputed)

    def _label_without(self, place: int, unknown: frozenset[Measure]) -> int:
        if (place, unknown) not in self._labels:
            label = self._placed[place].label
            counted = tuple(measure for measure in label.measures if measure not in unknown)
            # Part of a whole that is not known must not pass for the whole.
            memo = label.memo or bool(_WHOLES & unknown & set(label.measures))
            self._labels[place, unknown] = self._builder.label(replace(label, measures=counted, memo=memo))
        return self._labels[place, unknown]


def _label(line: Line, table: Table, index: int) -> ParsedLabel:
    return ParsedLabel(
        line.stage,
        line.measures,
        code=line.column,
        account=line.account,
        payer=line.payer,
        memo=line.memo or line.deducted,
        sheet=table.sheet,
        column=table.header.names[index],
        column_number=index + 1,
        multiplier=-1 if line.deducted else 1,
    )


def read_dollars(text: str, column: str) -> int | None:
    """In cents. None for a blank or a code."""
    if _THOUSANDS_POINT.fullmatch(text) and not isinstance(text, NumberCell):
        raise BadInput(f'{column}: "{text}" may use a point to mark thousands; load the file as published')
    try:
        cents = read_cents(text)
    except Unreadable as error:
        raise BadInput(f"{column}: {error.cause}") from None
    return None if cents is None or _LOWEST_CODE * 100 <= cents < 0 else cents


def read_quantity(text: str, column: str) -> Decimal | None:
    """A count of people or things. None for a blank or a code."""
    try:
        number = read_number(text)
    except Unreadable as error:
        raise BadInput(f"{column}: {error.cause}") from None
    if number is not None and number > _LARGEST_COUNT:
        raise BadInput(f"{column}: {text[:30]} is too large to be a count")
    return None if number is None or number < 0 else number


def read_count(text: str, column: str) -> int | None:
    quantity = read_quantity(text, column)
    return None if quantity is None else round(quantity)


def totals_of(filing: ParsedFiling) -> dict[str, int]:
    """What a person compares with the publisher's own tables."""
    records, totals = filing.records, {"governments": len(filing.entities)}
    for measure in (Measure.TOTAL_REVENUE, Measure.TOTAL_EXPENDITURE):
        counted = {index for index, label in enumerate(filing.labels) if measure in label.measures}
        pairs = zip(records.label.tolist(), records.cents.tolist(), strict=True)
        totals[f"{measure}_cents"] = sum(cents for label, cents in pairs if label in counted)
    return totals
