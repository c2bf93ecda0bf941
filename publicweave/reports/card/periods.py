"""One fiscal year of an agency as its card shows it, graded or not."""

from dataclasses import dataclass
from datetime import date

from grading.cohorts.engine.grades import Refusal
from grading.cohorts.engine.measures import (
    OPERATING,
    REVENUE,
    TOTAL_REVENUE,
    TOTAL_SPENDING,
    measure,
)
from grading.cohorts.engine.subjects import ENROLMENT, POPULATION
from grading.cohorts.reading import GradeView, InputView
from grading.cohorts.reading.trace import Inputs
from ledgers.models import EntityYear, Filing
from publicweave.reports.card.lines import Line, figures_of


@dataclass(frozen=True, slots=True)
class Period:
    """One source's figures for the year. `hold` says why they await review."""

    fiscal_year: int
    ends: date | None
    partial: bool
    hold: str
    filing: Filing
    inputs: Inputs
    grade: GradeView | None

    @classmethod
    def graded(cls, grade: GradeView) -> "Period":
        year = grade.row.year
        return cls(grade.fiscal_year, year.ends, year.partial, year.hold, grade.filing, grade.inputs, grade)

    @classmethod
    def ungraded(cls, year: EntityYear, lines: list[Line]) -> "Period":
        inputs = Inputs(measure(figures_of(year, lines)), head_counts(year), year.pk, {})
        return cls(year.fiscal_year, year.ends, year.partial, year.hold, year.filing, inputs, None)

    @property
    def letter(self) -> str:
        return self.grade.letter if self.grade else ""

    @property
    def filed(self) -> bool:
        """A source's row of zeros means that nothing was filed, so it is shown as unknown."""
        if self.grade and self.grade.refusal is Refusal.NOTHING_FILED:
            return False
        return any(figure.cents for figure in self.inputs.measures.figures.values())

    def figure(self, *names: str) -> InputView | None:
        """The first of these measures that is known."""
        known = next((name for name in names if name in self.inputs.measures.figures), None)
        return self.inputs[known] if known and self.filed else None

    @property
    def revenue(self) -> InputView | None:
        return self.figure(TOTAL_REVENUE, REVENUE)

    @property
    def spending(self) -> InputView | None:
        return self.figure(TOTAL_SPENDING, OPERATING)

    @property
    def people(self) -> InputView | None:
        """Pupils where the source counts them, and otherwise residents."""
        counted = (name for name in (ENROLMENT, POPULATION) if self.inputs.metrics.get(name))
        return next((self.inputs[name] for name in counted), None)


def head_counts(year: EntityYear) -> dict[str, float]:
    counts = {POPULATION: year.population, ENROLMENT: year.enrolment}
    return {name: count for name, count in counts.items() if count is not None}
