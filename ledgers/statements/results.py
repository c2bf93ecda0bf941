"""What reading an audited statement gives: printed lines, the figures that they add to, and any faults."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from datetime import date
from enum import StrEnum
from typing import Any, NamedTuple, Self

from ledgers import money
from ledgers.vocabulary import Measure

# Everything that a statement can supply, in the order that a person reads it.
MEASURES = (
    Measure.TOTAL_REVENUE,
    Measure.PROPERTY_TAX,
    Measure.CHARGES,
    Measure.TOTAL_EXPENDITURE,
    Measure.CAPITAL_OUTLAY,
    Measure.PRINCIPAL,
    Measure.INTEREST,
    Measure.OTHER_DEBT_SERVICE,
    Measure.DEBT_SERVICE,
    Measure.GENERAL_FUND_EXPENDITURE,
    Measure.UNASSIGNED_BALANCE,
    Measure.UNRESTRICTED_BALANCE,
)


class Origin(StrEnum):
    TEXT = "text"
    XBRL = "xbrl"
    OCR = "ocr"


class Part(StrEnum):
    """Where in the statements a line stands."""

    REVENUE = "revenue"
    EXPENDITURE = "expenditure"
    # Total revenues, total expenditures, and the General Fund's total expenditures.
    TOTAL = "total"
    # The General Fund's fund balance, class by class, and its printed total.
    BALANCE = "balance"
    BALANCE_TOTAL = "balance_total"


class Box(NamedTuple):
    """A place on a page, as fractions of its width and height from the top left corner."""

    left: float
    top: float
    right: float
    bottom: float

    def turned(self, quarters: int) -> "Box":
        """The same place after the page is turned clockwise."""
        box = self
        for _ in range(quarters % 4):
            box = Box(1 - box.bottom, box.left, 1 - box.top, box.right)
        return box


@dataclass(frozen=True, slots=True)
class Line:
    """One printed amount. `quote` is the amount as printed; `heading` is the caption that it stands under."""

    part: Part
    label: str
    amount_cents: int
    quote: str
    page: int | None
    box: Box | None
    measures: tuple[Measure, ...] = ()
    heading: str = ""
    corrected: bool = False


@dataclass(frozen=True, slots=True)
class Figure:
    """The sum of the printed lines of one kind."""

    measure: Measure
    lines: tuple[Line, ...]

    @property
    def amount_cents(self) -> int:
        return sum(line.amount_cents for line in self.lines)

    @property
    def page(self) -> int | None:
        return self.lines[0].page

    @property
    def quote(self) -> str:
        return " + ".join(line.quote for line in self.lines)


@dataclass(frozen=True, slots=True)
class Extraction:
    """A report's governmental funds figures. Sums and the verdict are worked out from the lines."""

    origin: Origin
    fiscal_year_end: date | None = None
    # What the report calls its government, likeliest first.
    names: tuple[str, ...] = ()
    # Dollars to a printed unit: 1, or 1,000 for a statement in thousands.
    scale: int = 1
    lines: tuple[Line, ...] = ()
    # Faults that the lines alone do not show, such as a total column that is not the sum of the funds.
    doubts: tuple[str, ...] = ()

    @property
    def revenues(self) -> tuple[Line, ...]:
        return self.lines_of(Part.REVENUE)

    @property
    def expenditures(self) -> tuple[Line, ...]:
        return self.lines_of(Part.EXPENDITURE)

    @property
    def figures(self) -> dict[Measure, Figure]:
        """Only the measures that are printed."""
        found = ((measure, tuple(x for x in self.lines if measure in x.measures)) for measure in MEASURES)
        return {measure: Figure(measure, lines) for measure, lines in found if lines}

    @property
    def problems(self) -> tuple[str, ...]:
        """Why the figures are not reconciled, as sentences."""
        if not self.lines and self.doubts:
            return self.doubts
        return (*self.doubts, *self._faults())

    @property
    def reconciled(self) -> bool:
        return not self.problems

    @property
    def needs_confirmation(self) -> bool:
        """A scan's figures are a machine's reading of a picture, even when they add up."""
        return self.origin is Origin.OCR

    def lines_of(self, part: Part) -> tuple[Line, ...]:
        return tuple(line for line in self.lines if line.part is part)

    def _faults(self) -> Iterator[str]:
        if self.fiscal_year_end is None:
            yield "The fiscal year end was not found."
        figures = self.figures
        for word, measure, lines in (
            ("revenue", Measure.TOTAL_REVENUE, self.revenues),
            ("expenditure", Measure.TOTAL_EXPENDITURE, self.expenditures),
        ):
            if measure in figures:
                yield from self._footing(word, lines, figures[measure].amount_cents)
            else:
                yield f"No total of {word}s was found."
        for total in self.lines_of(Part.BALANCE_TOTAL):
            yield from self._footing("fund balance", self.lines_of(Part.BALANCE), total.amount_cents)

    def _footing(self, word: str, lines: Iterable[Line], total_cents: int) -> Iterator[str]:
        amounts = [line.amount_cents for line in lines]
        # In a scan, a dollar's difference is as likely a misread digit as rounding.
        unit_cents = 0 if self.origin is Origin.OCR else self.scale * 100
        if not foots(amounts, total_cents, unit_cents):
            added, printed = money.exact(sum(amounts)), money.exact(total_cents)
            yield f"The {word} lines add to {added}, but the printed total is {printed}."

    def to_json(self) -> dict[str, Any]:
        """Plain data that `from_json` reads back."""
        year_end = self.fiscal_year_end and self.fiscal_year_end.isoformat()
        return asdict(self) | {"fiscal_year_end": year_end}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        year_end = data["fiscal_year_end"]
        return cls(
            origin=Origin(data["origin"]),
            fiscal_year_end=date.fromisoformat(year_end) if year_end else None,
            names=tuple(data["names"]),
            scale=data["scale"],
            lines=tuple(_line_from_json(line) for line in data["lines"]),
            doubts=tuple(data["doubts"]),
        )


def foots(amounts_cents: Iterable[int], total_cents: int, unit_cents: int = 100) -> bool:
    """Whether printed amounts add to a printed total, allowing for each having been rounded on its own."""
    amounts = [amount for amount in amounts_cents if amount]
    return abs(sum(amounts) - total_cents) <= min(2, len(amounts) // 2) * unit_cents


def _line_from_json(data: dict[str, Any]) -> Line:
    typed: dict[str, Any] = {
        "part": Part(data["part"]),
        "box": Box(*data["box"]) if data["box"] else None,
        "measures": tuple(Measure(name) for name in data["measures"]),
    }
    return Line(**(data | typed))
