"""A person's corrections. Each must be printed in the file, and the result is reconciled afresh."""

from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

from rapidfuzz.distance import Levenshtein

from ledgers import money
from ledgers.errors import BadInput
from ledgers.statements import wording
from ledgers.statements.results import Extraction, Line, Origin, Part
from ledgers.statements.verbatim import Printed, printings
from ledgers.vocabulary import Measure

_PARTS = {
    Measure.TOTAL_REVENUE: Part.TOTAL,
    Measure.TOTAL_EXPENDITURE: Part.TOTAL,
    Measure.GENERAL_FUND_EXPENDITURE: Part.TOTAL,
    Measure.PROPERTY_TAX: Part.REVENUE,
    Measure.CHARGES: Part.REVENUE,
    Measure.UNASSIGNED_BALANCE: Part.BALANCE,
    Measure.UNRESTRICTED_BALANCE: Part.BALANCE,
}


def correct_figure(
    path: Path, extraction: Extraction, measure: Measure, amount_cents: int | None, page: int | None
) -> Extraction:
    """Sets a figure to a printed amount, or with None says that the statement has no such line.

    An amount that is one of the lines already read, or the sum of neighbouring ones, moves the measure to
    those lines. Any other takes the place of the figure's lines, and the statement must still add up.
    """
    figure = extraction.figures.get(measure)
    if amount_cents == (figure.amount_cents if figure else None):
        return extraction
    part = _PARTS.get(measure, Part.EXPENDITURE)
    if amount_cents is None:
        return _moved(extraction, measure, ())
    if part is not Part.TOTAL and (chosen := _adding_to(extraction, part, measure, amount_cents, page)):
        return _moved(extraction, measure, chosen)
    if figure is None:
        both = (
            (measure, Measure.UNRESTRICTED_BALANCE) if measure is Measure.UNASSIGNED_BALANCE else (measure,)
        )
        blank = Line(part, "", 0, "", None, None, both)
        return replace(
            extraction, lines=(*extraction.lines, _reread(path, extraction, blank, amount_cents, page))
        )
    first, *rest = figure.lines
    new = _reread(path, extraction, first, amount_cents, page)
    return replace(
        extraction, lines=tuple(new if x is first else x for x in extraction.lines if x not in rest)
    )


def correct_line(
    path: Path, extraction: Extraction, index: int, amount_cents: int, page: int | None
) -> Extraction:
    """Replaces the amount of `extraction.lines[index]`."""
    lines = list(extraction.lines)
    if amount_cents != lines[index].amount_cents:
        lines[index] = _reread(path, extraction, lines[index], amount_cents, page)
    return replace(extraction, lines=tuple(lines))


def add_line(
    path: Path, extraction: Extraction, part: Part, label: str, amount_cents: int, page: int | None
) -> Extraction:
    """Adds a revenue, expenditure or fund balance line that the reader missed."""
    measures = {
        Part.REVENUE: wording.revenue_measures(label, ()),
        Part.EXPENDITURE: wording.expenditure_measures([(label, ())])[0],
        Part.BALANCE: wording.balance_measures(label, ()),
    }[part]
    line = _reread(path, extraction, Line(part, label, 0, "", None, None, measures), amount_cents, page)
    return replace(extraction, lines=(*extraction.lines, line))


def _adding_to(
    extraction: Extraction, part: Part, measure: Measure, cents: int, page: int | None
) -> list[Line]:
    """Neighbouring lines on the page that add to the amount and count toward no rival measure."""
    lines = [line for line in extraction.lines_of(part) if line.page == page or line.page is None]
    for length in range(1, len(lines) + 1):
        for run in (lines[start : start + length] for start in range(len(lines) - length + 1)):
            free = part is Part.BALANCE or all(set(line.measures) <= {measure} for line in run)
            if free and sum(line.amount_cents for line in run) == cents:
                return run
    return []


def _moved(extraction: Extraction, measure: Measure, chosen: Iterable[Line]) -> Extraction:
    def marked(line: Line) -> Line:
        if (line in chosen) == (measure in line.measures):
            return line
        return replace(line, measures=tuple(sorted({*line.measures} ^ {measure})), corrected=True)

    return replace(extraction, lines=tuple(map(marked, extraction.lines)))


def _reread(path: Path, extraction: Extraction, line: Line, cents: int, page: int | None) -> Line:
    places = printings(path, page, cents, extraction.scale)
    if not places and extraction.origin is Origin.OCR and page == line.page:
        places = _misread(line, Decimal(cents) / 100 / extraction.scale)
    if not places:
        where = f"on page {page}" if page else "in the file"
        raise BadInput(
            f"{money.exact(cents)} is not printed {where}. Give the amount as the statement has it."
        )
    place = min(places, key=lambda place: _distance(place, line))
    label = line.label or place.label or line.measures[0].replace("_", " ").capitalize()
    return replace(
        line,
        label=label,
        amount_cents=cents,
        quote=place.quote,
        page=place.page,
        box=place.box,
        corrected=True,
    )


def _misread(line: Line, printed: Decimal) -> list[Printed]:
    """A machine would misread the same digit again, so a person's near reading of that spot stands."""
    quote = f"({-printed:,f})" if printed < 0 else f"{printed:,f}"
    near = Levenshtein.distance(quote.replace(",", ""), line.quote.replace(",", "")) <= 2
    return [Printed(line.page, quote, line.box)] if near else []


def _distance(place: Printed, line: Line) -> float:
    """Of several printings, prefer the one nearest to the line's old place, or else the rightmost."""
    if not place.box:
        return 0
    if not line.box or line.page != place.page:
        return -place.box.right
    return abs(place.box.right - line.box.right) + 3 * abs(place.box.top - line.box.top)
