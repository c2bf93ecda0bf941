"""What a measurement cannot show about one assertion."""

import re
from dataclasses import replace

from grading.claims.ledger.matching import Fit, Wording
from grading.claims.ledger.measuring import Measurement
from grading.claims.ledger.topics import Topic
from grading.claims.reading.results import Assertion, FigureKind, Hedge
from grading.claims.rules.catalogue import CLOSE, LOOSE
from grading.claims.rules.facts import Limits
from grading.claims.weighing.trials import Case
from ledgers.vocabulary import Stage

_SMALL_CENTS = 10_000_00
_FAR_LARGER = 2000
# How many times smaller than a record a part of it may be taken to be, and a sliver.
_PART, _SLIVER = 5, 50
_WORDS_QUOTED = 6
_GRANTED = re.compile(
    r"\b(was|were|been|being|is|got)\s+(\w+\s+)?(allo[ct]|award|grant|appropriat)|\b(allocation|award|allotment|share)\b",
    re.IGNORECASE,
)


def is_allocation(measurement: Measurement) -> bool:
    total = measurement.sums.get(Stage.AUTHORIZED)
    return total is not None and total.lines[0].allocation


def was_granted(assertion: Assertion) -> bool:
    """ "Was allocated $5 million" is the whole grant; "allocated $5 million" may be any part of it."""
    return assertion.payer is not None or _GRANTED.search(assertion.quote.text) is not None


def stage_in(assertion: Assertion, measurement: Measurement) -> Stage | None:
    """ "Awarded" and "allocated" both name an allocation's stage."""
    is_award = assertion.stage is Stage.OBLIGATED and was_granted(assertion)
    return Stage.AUTHORIZED if is_award and is_allocation(measurement) else assertion.stage


def limits_of(
    case: Case, measurement: Measurement, stage: Stage | None, topic: Topic | None = None
) -> Limits:
    topic = topic or case.topic
    stages = [stage] if stage in measurement.sums else measurement.sums
    reasons = (case.measurer.unusable(measurement, topic, each) for each in stages)
    more, less = case.extent
    limits = Limits(
        measurement.short or more,
        measurement.over or less,
        case.misgiving or _label_doubt(case.assertion, measurement) or _out_of_scale(case, measurement),
        next(filter(None, reasons), ""),
        survey=measurement.book.is_survey,
        narrowed=bool(measurement.scope.labels),
    )
    if (
        stage is Stage.AUTHORIZED
        and topic.subject.terms
        and topic.subject.terms[-1].text in ("revenue", "levy")
    ):
        unsure = "We cannot tell that these lines are the budget for money coming in."
        limits = replace(limits, doubt=unsure)
    return (
        _for_allocation(case.assertion, measurement, stage, limits) if is_allocation(measurement) else limits
    )


def _label_doubt(assertion: Assertion, measurement: Measurement) -> str:
    """Lines that we may have missed can only add to a level, so they cannot excuse one that is too low."""
    total, amount = measurement.sums.get(assertion.stage), assertion.amount
    is_sure_part = measurement.scope.wording is not Wording.GUESSED and assertion.figure is FigureKind.LEVEL
    if is_sure_part and total and amount and amount.hedge is not Hedge.LESS_THAN:
        return measurement.doubt if (amount.high_cents or amount.cents or 0) > total.cents else ""
    return measurement.doubt


def _out_of_scale(case: Case, measurement: Measurement) -> str:
    """A level far from the record at every stage is more often about something else than it is wrong."""
    assertion, scope = case.assertion, measurement.scope
    cents = (assertion.amount.high_cents or assertion.amount.cents or 0) if assertion.amount else 0
    sizes = [abs(total.cents) for total in measurement.sums.values() if total.cents]
    if assertion.figure is not FigureKind.LEVEL or case.is_corrected or cents <= 0 or not sizes:
        return ""
    if max(sizes) > _FAR_LARGER * cents and (cents <= _SMALL_CENTS or min(sizes) > _FAR_LARGER * cents):
        return "An amount so small may be a rate or a price, and not the whole."
    if any(_is_decimal_slip(cents, size) for size in sizes):
        return ""
    if any(abs(cents - size) <= LOOSE * size for size in sizes):
        return ""
    at_stage = measurement.sums.get(assertion.stage)
    # What comes before a statement sets its scene, and seldom narrows it.
    left = [span.text for span in assertion.leftovers if span.start >= assertion.quote.start]
    if left and _PART * cents < (abs(at_stage.cents) if at_stage else min(sizes)):
        words = " ".join(left[:_WORDS_QUOTED])
        return (
            f"The sentence says more than we could place (“{words}”), and so small an amount may be a part."
        )
    is_sliver = cents > (_PART if scope.fit is Fit.PART else _SLIVER) * max(sizes)
    others = (
        other.scope for other in case.measurements() if other.book == measurement.book and not other.minor
    )
    if is_sliver and not any(other.gathers for other in (scope, *others)):
        return "The lines that bear these words are so small that the money may be kept under another name."
    return ""


def _is_decimal_slip(cents: int, record: int) -> bool:
    """Millions for billions, or a point out of place."""
    smaller, larger = sorted((cents, record))
    return any(abs(larger - smaller * 10**places) <= CLOSE * larger for places in (1, 2, 3))


def _for_allocation(
    assertion: Assertion, measurement: Measurement, stage: Stage | None, limits: Limits
) -> Limits:
    limits = replace(limits, allocation=True)
    if measurement.is_unnamed_part and not was_granted(assertion):
        return replace(limits, unusable=f"We hold only its {measurement.book.only[0]} allocation.")
    if stage not in (Stage.AUTHORIZED, None) or measurement.is_unnamed_part:
        return limits
    # An allocation does not grow after its day, as spending does.
    part = (
        ""
        if was_granted(assertion)
        else "The record is the whole allocation, and the claim may be about a part."
    )
    return replace(limits, short="", over=part)


def together(one: Limits, other: Limits) -> Limits:
    """A gap in either operand can move the result either way."""
    gap = one.short or one.over or other.short or other.over
    unusable = one.unusable or other.unusable
    return replace(
        one,
        short=gap,
        over=gap,
        doubt=one.doubt or other.doubt,
        unusable=unusable,
        survey=one.survey or other.survey,
    )
