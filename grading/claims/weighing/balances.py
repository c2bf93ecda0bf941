"""Tries a claim about debt owed or money in reserve. A balance has no stage."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from grading.claims.ledger.label_words import words
from grading.claims.ledger.measuring import Measurement
from grading.claims.ledger.scopes import Scope
from grading.claims.ledger.sums import Sum, Sums
from grading.claims.ledger.windows import windows
from grading.claims.reading.results import FigureKind, Subject
from grading.claims.rules.facts import Entry, Evidence, Limits
from grading.claims.rules.figures import judge_figure
from grading.claims.weighing.amounts import Entries, figure_of
from grading.claims.weighing.trials import Case, Trial
from ledgers.vocabulary import Measure

_LONG, _SHORT = Measure.LONG_DEBT_CLOSING, Measure.SHORT_DEBT_CLOSING
# Each reading: its name, the measures that it adds, and the word that singles it out.
_DEBTS = (
    ("long-term debt", {_LONG}, "long"),
    ("long-term and short-term debt", {_LONG, _SHORT}, ""),
    ("short-term debt", {_SHORT}, "short"),
    ("long-term debt at the start of the year", {Measure.LONG_DEBT_OPENING}, "long"),
)
_RESERVES = (
    ("unassigned fund balance", {Measure.UNASSIGNED_BALANCE}, "unassigned"),
    ("unrestricted fund balance", {Measure.UNRESTRICTED_BALANCE}, "unrestricted"),
)
_SAID_OF_ANY = frozenset(words("debt term outstanding bond bonded fund balance reserve general owed total"))

BALANCES = (FigureKind.DEBT, FigureKind.BALANCE)


def is_about_debt(subject: Subject) -> bool:
    said = set(words(subject.text))
    return "debt" in said and said <= _SAID_OF_ANY | {"long", "short"}


def balances_of(case: Case, *, debt: bool) -> Iterator[Measurement]:
    said = set(words(case.assertion.subject.text)) - _SAID_OF_ANY
    kinds = [kind for kind in (_DEBTS if debt else _RESERVES) if said <= {kind[2]}]
    if case.assertion.recipient:
        return
    for book in case.measurer.library.books(case.government):
        for window in windows(book, case.period, case.today):
            for volume in (v for v in window.volumes if len(window.years) == 1 and v.document.has_measures):
                held = case.measurer.library.contents(volume).lines
                for name, measures, _ in kinds:
                    headings = frozenset(heading for heading in held if heading.measures & measures)
                    if lines := [line for heading in headings for line in held[heading]]:
                        minor = window.minor or "start" in name or (measures == {_SHORT} and not said)
                        own = replace(window, volumes=(volume,))
                        sums: Sums = {None: Sum.of(lines)}
                        yield Measurement(
                            book, own, Scope(headings, name), name, "", sums, minor, own.short, own.over
                        )


def balance_limits(case: Case, measurement: Measurement) -> Limits:
    hold = measurement.window.volumes[0].hold
    unusable = f"We are holding these figures back: {hold}" if hold else ""
    if measurement.book.is_survey and measurement.sums[None].is_imputed:
        unusable = "The survey's figure is its own estimate, and not one that the agency reported."
    return Limits(measurement.short, measurement.over, unusable, survey=measurement.book.is_survey)


def balances(case: Case) -> Iterator[Trial]:
    if not case.assertion.amount:
        return
    is_debt = case.assertion.figure is FigureKind.DEBT
    figure = replace(figure_of(case.assertion.amount, None), needs_stage=False)
    said = set(words(case.assertion.quote.text))
    for measurement in balances_of(case, debt=is_debt):
        limits = balance_limits(case, measurement)
        if not is_debt and not said & {"unassigned", "unrestricted"}:
            limits = replace(limits, short="Reserves can mean more than the balance that we hold.")
        elif is_debt and said & {"bond", "bonded", "general"}:
            limits = replace(limits, over="The record counts every kind of debt, and the claim may mean one.")
        total = measurement.sums[None]
        entries: Entries = {None: Entry(Fraction(total.cents), total.count)}
        yield Trial(
            judge_figure(figure, Evidence(entries, limits)), measurement, figure=figure, entries=entries
        )
