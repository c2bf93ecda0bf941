"""What a measurement cannot show about one assertion."""

import re
from dataclasses import replace

from grading.claims.ledger.matching import Wording
from grading.claims.ledger.measuring import Measurement
from grading.claims.ledger.topics import Topic
from grading.claims.reading.results import Assertion, FigureKind, Hedge
from grading.claims.rules.facts import Limits
from grading.claims.weighing.trials import Case
from ledgers.vocabulary import Stage

_SMALL_CENTS = 10_000_00
_FAR_LARGER = 2000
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
    limits = Limits(
        measurement.short,
        measurement.over,
        case.misgiving or _label_doubt(case.assertion, measurement) or _too_small(case, measurement),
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


def _too_small(case: Case, measurement: Measurement) -> str:
    """Nobody mistakes millions for "$9": it is a rate, a price or one person's bill that we misread."""
    amount = case.assertion.amount
    cents = (amount.high_cents or amount.cents or 0) if amount else 0
    is_level = case.assertion.figure is FigureKind.LEVEL and not case.is_corrected
    if is_level and 0 < cents <= _SMALL_CENTS and measurement.size > _FAR_LARGER * cents:
        return "An amount so small may be a rate or a price, and not the whole."
    return ""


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
