"""Puts a reader's own words in the place of what was read, and gives the reading back in such words."""

from dataclasses import replace
from datetime import date
from enum import StrEnum
from typing import TypeVar

from grading.claims.reading import read, read_amounts, read_periods, read_proportions, read_subject
from grading.claims.reading.periods import ends
from grading.claims.reading.results import (
    Assertion,
    AssertionKind,
    FigureKind,
    Period,
    SentenceType,
    Side,
    Span,
    Subject,
    Term,
)
from grading.claims.results import Correction
from ledgers.errors import BadInput
from ledgers.vocabulary import Stage

_Choice = TypeVar("_Choice", bound=StrEnum)
LONGEST_PART = 300


def corrected(assertion: Assertion, correction: Correction, today: date | None) -> Assertion:
    """Every part but the agency, which the directory settles. BadInput names a part that cannot be read."""
    for name in Correction.__slots__:
        if len(getattr(correction, name) or "") > LONGEST_PART:
            raise BadInput(f"the {name} is longer than the limit of {LONGEST_PART} characters")
    if correction.subject is not None and correction.subject != subject_words(assertion):
        assertion = replace(assertion, subject=_subject(correction.subject), about_money=True)
    if correction.recipient is not None:
        name = correction.recipient.strip()
        assertion = replace(assertion, recipient=Span(0, len(name), name) if name else None)
    if correction.stage is not None:
        stage = _one_of(Stage, correction.stage, "stage") if correction.stage else None
        assertion = replace(assertion, stage=stage, about_money=assertion.about_money or stage is not None)
    if correction.amount is not None and correction.amount != amount_words(assertion):
        assertion = _with_amount(assertion, correction.amount)
    if correction.figure:
        assertion = replace(assertion, figure=_one_of(FigureKind, correction.figure, "kind of figure"))
    if correction.baseline is not None and correction.baseline != baseline_words(assertion):
        side = replace(assertion.baseline or Side(), period=_period(correction.baseline, today))
        assertion = replace(assertion, baseline=side)
    if correction.period is not None and correction.period != period_words(assertion.period):
        assertion = _with_period(assertion, _period(correction.period, today))
    return assertion


def subject_words(assertion: Assertion) -> str:
    return assertion.subject.text


def period_words(period: Period | None) -> str:
    """Both ends of "from 2012 to 2018" keep the span of the whole run, so each is named afresh."""
    if period is None:
        return ""
    again = next(iter(read_periods(f"in {period.span.text}")), None)
    if (
        period.year
        and not period.last_year
        and (again is None or again.last_year or again.year != period.year)
    ):
        return f"fiscal {period.year}" if "fiscal" in period.kind else str(period.year)
    return period.span.text


def baseline_words(assertion: Assertion) -> str:
    return period_words(assertion.baseline.period if assertion.baseline else None)


def amount_words(assertion: Assertion) -> str:
    said = assertion.amount or assertion.share or assertion.comparison
    return said.span.text if said else ""


def _one_of(choices: type[_Choice], text: str, what: str) -> _Choice:
    try:
        return choices(text.strip().casefold())
    except ValueError:
        raise BadInput(f"“{text}” is not a {what}; choose one of {', '.join(choices)}") from None


def _subject(text: str) -> Subject:
    subject = read_subject(text)
    if text.strip() and not subject.terms:
        # Words that read as nothing must not widen the claim to the whole agency.
        return Subject((Term(text.strip().casefold()),), (Span(0, len(text), text),))
    return subject


def _period(text: str, today: date | None) -> Period | None:
    found = read_periods(text, today) or read_periods(f"in {text}", today)
    if text.strip() and not found:
        raise BadInput(
            f"“{text}” is not a period that we can read; try “fiscal 2018” or “as of June 30, 2022”"
        )
    return found[0] if found else None


def _with_period(assertion: Assertion, period: Period | None) -> Assertion:
    is_movement = assertion.kind is AssertionKind.COMPARISON or assertion.figure is FigureKind.CHANGE
    if is_movement and period and (pair := ends(period)):
        return replace(
            assertion, period=pair[1], baseline=replace(assertion.baseline or Side(), period=pair[0])
        )
    return replace(assertion, period=period)


def _with_amount(assertion: Assertion, text: str) -> Assertion:
    assertion = replace(assertion, about_money=True, type=SentenceType.FACTUAL)
    if not text.strip():
        return replace(assertion, amount=None, share=None)
    if assertion.kind is AssertionKind.COMPARISON:
        verb = "fell" if assertion.direction == "down" else "rose"
        for sentence in (f"Spending {text}.", f"Spending {verb} {text}."):
            if said := next((a for a in read(sentence).assertions if a.comparison and a.direction), None):
                return replace(assertion, comparison=said.comparison, direction=said.direction)
    elif shares := read_proportions(text):
        return replace(assertion, figure=FigureKind.SHARE, share=shares[0], amount=None)
    elif amounts := read_amounts(text) or read_amounts(f"${text.strip()}"):
        kind = (
            FigureKind.LEVEL if assertion.figure in (FigureKind.SHARE, FigureKind.ZERO) else assertion.figure
        )
        return replace(assertion, figure=kind, amount=amounts[0], share=None)
    raise BadInput(f"“{text}” is not an amount that we can read; try “$4.2 million” or “12 percent”")
