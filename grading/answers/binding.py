"""Ties the figures of anyone's text to concepts, by the same readings that the checker tries."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from fractions import Fraction

from grading.answers.concepts import Binding, Concept, Heads, Operation, Unit, Worked
from grading.answers.describing import head_count, heads_in, line_sum
from grading.answers.results import Mentioned
from grading.answers.verifier import Quantity, scan
from grading.answers.verifier.grading import is_loosely_true
from grading.claims.articles.passages import read_passages
from grading.claims.articles.resolving import resolve
from grading.claims.checker import Checker
from grading.claims.ledger.books import Government
from grading.claims.ledger.directory import Namesakes
from grading.claims.ledger.measuring import Library, Measurement
from grading.claims.reading.results import Assertion, AssertionKind, FigureKind, SentenceType, Span
from grading.claims.rules.catalogue import Grade
from grading.claims.weighing.amounts import GAPS, ONE_LINE
from grading.claims.weighing.balances import BALANCES
from grading.claims.weighing.referents import weigh
from grading.claims.weighing.trials import Case, Trial
from ledgers.vocabulary import Stage

_MOST_NAMESAKES = 20
_PEOPLE = re.compile(r"\s+(residents|people|inhabitants|pupils|students)\b")
_PER = {FigureKind.PER_RESIDENT: Heads.RESIDENTS, FigureKind.PER_PUPIL: Heads.PUPILS}
_LEVELS = (FigureKind.LEVEL, FigureKind.ZERO, FigureKind.PER_YEAR)


@dataclass(slots=True)
class Bound:
    bindings: list[Binding] = field(default_factory=list)
    names: list[range] = field(default_factory=list)
    disclosures: dict[str, None] = field(default_factory=dict)
    agencies: dict[Mentioned, None] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class _Candidate:
    """One thing that a figure may be. The value only chooses among readings: the verifier has its own."""

    concept: Concept
    value: Fraction
    trial: Trial


def bind(text: str, checker: Checker, agency: str | None, today: date | None) -> Bound:
    chosen, bound = checker.chosen(agency), Bound()
    passages = list(read_passages(text, today, checker.gazetteer))
    for passage in passages:
        start = passage.span.start
        bound.names += [range(start + it.span.start, start + it.span.end) for it in passage.reading.agencies]
    quantities = scan(text, bound.names)
    for sentence in resolve(passages, is_agency_chosen=bool(chosen)):
        for assertion in sentence.assertions:
            span = _figure_in(assertion)
            if span is None or assertion.type is not SentenceType.FACTUAL or not assertion.about_money:
                continue
            start, end = (sentence.passage.span.start + edge for edge in (span.start, span.end))
            quantity = next((it for it in quantities if it.span.start < end and start < it.span.end), None)
            if quantity and quantity.value is not None:
                named = checker.directory.resolve(assertion.agency, chosen, sentence.passage.reading.dateline)
                bound.bindings.append(_binding(quantity, assertion, named, checker, today, bound))
    for passage in passages:
        mention = next(iter(passage.reading.agencies), None)
        meant = checker.directory.resolve(mention, chosen, passage.reading.dateline).governments
        counts = (
            it
            for it in quantities
            if it.unit is Unit.COUNT and passage.span.start <= it.span.start < passage.span.end
        )
        bound.bindings += [it for count in counts for it in _head_counts(count, text, meant, checker.shelf)]
    return bound


def _head_counts(
    count: Quantity, text: str, named: Sequence[Government], library: Library
) -> Iterator[Binding]:
    """Sources count people on different days, so a head count can be borne out and never be in conflict."""
    noun = _PEOPLE.match(text, count.span.end)
    if noun and len(named) == 1:
        heads = Heads.PUPILS if noun[1] in ("pupils", "students") else Heads.RESIDENTS
        volumes = [it for book in library.books(named[0]) for it in book.volumes if getattr(it, heads)]
        if nearest := min(volumes, key=lambda it: abs(getattr(it, heads) - count.value), default=None):
            concept = heads_in(named[0].id, named[0].name, nearest, heads)
            yield Binding(count.span.start, concept, caps=False, floors=False)


def _figure_in(assertion: Assertion) -> Span | None:
    if assertion.kind is AssertionKind.COMPARISON:
        comparison = assertion.comparison
        return comparison.span if comparison and comparison.percent is not None else None
    figure = assertion.amount or assertion.share
    return figure.span if figure and assertion.kind is AssertionKind.FIGURE else None


def _binding(
    quantity: Quantity,
    assertion: Assertion,
    named: Namesakes,
    checker: Checker,
    today: date | None,
    bound: Bound,
) -> Binding:
    position = quantity.span.start
    is_bare = assertion.stage is None and not assertion.subject.terms and not assertion.recipient
    is_worked = assertion.figure in (FigureKind.CHANGE, FigureKind.SHARE) or assertion.comparison is not None
    may_repeat = is_bare or is_worked
    if not named.governments:
        return Binding(position, None, note=named.note, may_repeat=may_repeat and not assertion.agency)
    baseline = assertion.baseline
    if baseline and baseline.agency:
        return Binding(position, None, may_repeat=True)
    governments = named.governments[:_MOST_NAMESAKES]
    verdict = weigh(
        [Case(assertion, each, assertion.period, today, checker.measurer) for each in governments]
    )
    candidates = [
        candidate
        for referent in verdict.referents
        for trial in referent.trials
        for candidate in _candidates(assertion, trial, checker.shelf)
    ]
    fitting = [it for it in candidates if it.value == quantity.value]
    fitting += [it for it in candidates if is_loosely_true(quantity, it.value)]
    is_settled = verdict.grade not in (Grade.UNSUPPORTED, Grade.AMBIGUOUS) and len(verdict.referents) == 1
    if not fitting and (not candidates or not is_settled or is_bare):
        reasons = verdict.notes or [
            ruling.explanation for ruling in verdict.referents[0].trial.finding.rulings
        ]
        return Binding(position, None, note=" ".join(reasons[-1:]), may_repeat=may_repeat)
    best = (fitting or candidates)[0]
    measurement = best.trial.measurement
    assert measurement is not None
    government = measurement.book.government
    bound.agencies[Mentioned(government.id, government.name)] = None
    bound.disclosures[f"“{quantity.span.text}” was read as: {best.concept.title}."] = None
    limit = measurement.short or measurement.over or measurement.doubt
    return Binding(
        position,
        best.concept,
        caps=not (measurement.short or measurement.doubt),
        floors=not (measurement.over or measurement.doubt),
        note=limit,
    )


def _candidates(assertion: Assertion, trial: Trial, library: Library) -> Iterator[_Candidate]:
    own, other, kind = trial.measurement, trial.other, assertion.figure
    if own is None or (trial.finding.grade is Grade.UNSUPPORTED and not own.short and not own.over):
        return

    def added(stage: Stage | None, measurement: Measurement) -> tuple[Concept, Fraction]:
        return line_sum(library, measurement, stage), Fraction(measurement.sums[stage].cents)

    def worked(operation: Operation, value: Fraction, *operands: Concept) -> _Candidate:
        title = f"the {operation} of " + " and ".join(operand.title for operand in operands)
        return _Candidate(Worked(title, operation, operands), value, trial)

    if kind in BALANCES and not other:
        yield _Candidate(*added(None, own), trial)
    elif kind in GAPS and own.sums.keys() >= set(GAPS[kind]):
        (first, more), (second, less) = (added(stage, own) for stage in GAPS[kind])
        yield worked(Operation.DIFFERENCE, more - less, first, second)
    said = trial.figure.stage if trial.figure else assertion.stage
    for stage in (stage for stage in own.sums if stage and said in (None, stage) and kind not in GAPS):
        concept, cents = added(stage, own)
        if other and stage in other.sums and other.sums[stage].cents > 0:
            base, base_cents = added(stage, other)
            if kind is FigureKind.SHARE:
                yield worked(Operation.SHARE, 100 * cents / base_cents, concept, base)
            elif trial.finding.grade.holds or (cents > base_cents) == (assertion.direction == "up"):
                pair = (concept, base) if cents > base_cents else (base, concept)
                gap = worked(Operation.DIFFERENCE, abs(cents - base_cents), *pair)
                share = worked(Operation.SHARE, 100 * gap.value / base_cents, gap.concept, base)
                yield gap if kind is FigureKind.CHANGE else share
        elif kind in _PER and (heads := head_count(library, own, _PER[kind])):
            yield worked(Operation.RATIO, cents / heads[0], concept, heads[1])
        elif kind in _LEVELS and assertion.amount and _is_plain_sum(trial, stage):
            yield _Candidate(concept, cents, trial)


def _is_plain_sum(trial: Trial, stage: Stage) -> bool:
    """Not one line picked from many, an average or an inflated figure, which labels cannot describe."""
    assert trial.measurement is not None
    is_picked = trial.measurement.cut == ONE_LINE
    return stage in trial.entries and not trial.entries[stage].step and not is_picked
