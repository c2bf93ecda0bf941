"""One agency on its own, before any peer is looked at: its ratios, gaps and doubts."""

from typing import NamedTuple

from grading.cohorts.engine.formulas import Formula
from grading.cohorts.engine.measures import OPERATING, Measures, measure, suspicions
from grading.cohorts.engine.pillars import Pillar, Scorecard
from grading.cohorts.engine.subjects import POPULATION, Subject

_SIZED_BY_POPULATION = frozenset({"county", "municipality", "township"})


class Reading(NamedTuple):
    """A pillar's value, or the gap in its place. With neither, the pillar does not apply."""

    pillar: Pillar
    formula: Formula
    value: float | None
    gap: str


class Member(NamedTuple):
    """All that ranking needs to know of an agency: a value or None for each pillar."""

    key: str
    kind: str
    state: str
    size: float | None
    values: tuple[float | None, ...]


class Assessment(NamedTuple):
    subject: Subject
    measures: Measures
    readings: tuple[Reading, ...]
    suspicions: tuple[str, ...]
    member: Member


def size_basis(scorecard: Scorecard, kind: str) -> str:
    """The metric or measure by which agencies of this kind are sorted into quintiles."""
    return scorecard.sized_by or (POPULATION if kind in _SIZED_BY_POPULATION else OPERATING)


def assess(scorecard: Scorecard, subject: Subject) -> Assessment:
    measures = measure(subject.figures)
    readings = tuple([_read(pillar, subject, measures) for pillar in scorecard.pillars])
    basis = size_basis(scorecard, subject.kind)
    size = measures.usable(basis) if basis == OPERATING else subject.metrics.get(basis)
    values = tuple([reading.value for reading in readings])
    member = Member(subject.key, subject.kind, subject.state, size if size and size > 0 else None, values)
    return Assessment(subject, measures, readings, suspicions(measures, subject.neighbours), member)


def _read(pillar: Pillar, subject: Subject, measures: Measures) -> Reading:
    if subject.kind in pillar.not_for:
        return Reading(pillar, pillar.formula, None, "")
    for formula in pillar.formulas:
        if formula.fits(measures, subject.metrics):
            break
    else:
        formula = pillar.formula
    result = formula.work_out(measures, subject.metrics)
    if isinstance(result, str):
        return Reading(pillar, formula, None, result)
    return Reading(pillar, formula, result, "")
