"""Which year, and which of several namesakes: tries each, and gives a grade only if it does not matter."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from grading.claims.ledger.books import Keeping
from grading.claims.ledger.windows import is_dated
from grading.claims.reading.results import AssertionKind, FigureKind, Period, PeriodKind
from grading.claims.rules.bearing import no_record
from grading.claims.rules.catalogue import Grade
from grading.claims.rules.facts import Footing, Ruling
from grading.claims.weighing.amounts import KINDS
from grading.claims.weighing.balances import balances
from grading.claims.weighing.changes import COMPARED, changes, comparisons
from grading.claims.weighing.gaps_in_record import nothing_held, unanswerable
from grading.claims.weighing.shares import shares
from grading.claims.weighing.trials import Case, Trial, standing

_WEIGHERS = KINDS | {
    FigureKind.CHANGE: changes,
    FigureKind.SHARE: shares,
    FigureKind.DEBT: balances,
    FigureKind.BALANCE: balances,
}


@dataclass(frozen=True, slots=True)
class Referent:
    """One government in one period, with its readings, kindest first."""

    case: Case
    trials: tuple[Trial, ...]

    @property
    def trial(self) -> Trial:
        return self.trials[0]

    @property
    def grade(self) -> Grade:
        return self.trial.finding.grade


@dataclass(frozen=True, slots=True)
class Verdict:
    grade: Grade
    # The first gave the grade, unless that is ambiguous.
    referents: tuple[Referent, ...]
    notes: tuple[str, ...] = ()


def weigh(cases: Sequence[Case]) -> Verdict:
    """`cases` differ only in their government."""
    if len(cases) > 1 and not cases[0].topic.is_whole:
        fitting = [case for case in cases if case.measurer.has_labels(case.government, case.topic)]
        if len(fitting) == 1:
            verdict = _for_one(fitting[0])
            taken = fitting[0].government.named.description
            note = f"Took {taken}, the only one of that name whose records fit the words."
            return replace(verdict, notes=(note, *verdict.notes))
    verdicts = [_for_one(case) for case in cases]
    if len(verdicts) == 1:
        return verdicts[0]
    grades = {verdict.grade for verdict in verdicts}
    referents = [
        r for v in verdicts for r in (v.referents if v.grade is Grade.AMBIGUOUS else v.referents[:1])
    ]
    if len(grades) == 1 and Grade.AMBIGUOUS not in grades:
        note = f"{len(cases)} governments bear that name, and the claim gets the same grade for each."
        return Verdict(grades.pop(), tuple(referents), (note,))
    return Verdict(Grade.AMBIGUOUS, _kindest_first(referents), (f"{len(cases)} governments bear that name.",))


def _tried(case: Case) -> Referent | None:
    is_comparison = case.assertion.kind is AssertionKind.COMPARISON
    trials = standing(list(comparisons(case) if is_comparison else _WEIGHERS[case.assertion.figure](case)))
    return Referent(case, tuple(trials)) if trials else None


def _settled(referent: Referent, *notes: str) -> Verdict:
    return Verdict(referent.grade, (referent,), notes)


def _lacking(case: Case, reason: str) -> Verdict:
    assertion = case.assertion
    is_comparison = assertion.kind is AssertionKind.COMPARISON or assertion.figure is FigureKind.CHANGE
    return _settled(Referent(case, (Trial(no_record(reason, is_comparison=is_comparison)),)))


def _for_one(case: Case) -> Verdict:
    kinds = COMPARED if case.assertion.kind is AssertionKind.COMPARISON else tuple(_WEIGHERS)
    if reason := unanswerable(case.assertion, kinds):
        return _lacking(case, reason)
    if is_dated(case.period, case.today):
        referent = _tried(case)
        return _settled(referent) if referent else _lacking(case, nothing_held(case))
    return _undated(case)


def _in_year(case: Case, year: int) -> Case:
    return replace(case, period=Period(PeriodKind.FISCAL_YEAR, case.assertion.quote, year))


def _undated(case: Case) -> Verdict:
    running = _tried(replace(case, period=None))
    if running and running.grade.holds:
        return _settled(running)
    books = case.measurer.library.books(case.government)
    years = sorted(
        {v.fiscal_year for book in books if book.keeping is not Keeping.RUNNING for v in book.volumes}
    )
    if verdict := _by_date(case, years):
        return verdict
    side = case.assertion.baseline
    start = side.period.year if side and side.period and side.period.year else 0
    latest = case.government.fiscal_year_of(case.today) + 1 if case.today else years[-1] if years else 0
    yearly = [
        found for year in years[::-1] if start < year <= latest and (found := _tried(_in_year(case, year)))
    ]
    bearing = [referent for referent in yearly if referent.trial.finding.footing is not Footing.NONE]
    if running and (not yearly or _stands_alone(running, bearing)):
        return _settled(running)
    if not yearly:
        return _lacking(case, nothing_held(case))
    return _across_years(bearing or yearly)


def _stands_alone(running: Referent, yearly: Sequence[Referent]) -> bool:
    """A running total needs no year, if it is the very money that the words name and no year fits better."""
    own = running.trial.measurement
    if own is None or own.book.keeping is not Keeping.RUNNING:
        return False
    is_named = not own.is_unnamed_part or "recipient" in own.scope.columns
    return is_named and not any(referent.grade.holds for referent in yearly)


def _by_date(case: Case, years: Sequence[int]) -> Verdict | None:
    """A claim with no year may be about the one in which it was made, or the last one finished."""
    if not case.today:
        return None
    now = case.government.fiscal_year_of(case.today)
    side = case.assertion.baseline
    runs_to_now = bool(side and is_dated(side.period, case.today))
    recent = [found for year in (now, now - 1) if year in years and (found := _tried(_in_year(case, year)))]
    # A year still under way cannot shield "since 2012" from the last whole one.
    whole = [r for r in recent if "R9" not in r.trial.finding.codes] or recent
    best = next(iter(_kindest_first(whole)), None)
    if best and best.trial.measurement and (best.grade.holds or runs_to_now):
        return _settled(
            best, f"The claim gives no year, so its date was used: {best.trial.measurement.window.name}."
        )
    if runs_to_now:
        return _lacking(
            case, f"We lack a whole figure for one end of the comparison, which runs to fiscal {now}."
        )
    return None


def _kindest_first(referents: Sequence[Referent]) -> tuple[Referent, ...]:
    return tuple(sorted(referents, key=lambda referent: referent.grade.severity))


def _across_years(referents: Sequence[Referent]) -> Verdict:
    grades = {referent.grade for referent in referents}
    wrong_stage = [referent for referent in referents if "R2" in referent.trial.finding.codes]
    names = [r.trial.measurement.window.name for r in referents if r.trial.measurement]
    if len(grades) == 1 and (Grade.MISLEADING not in grades or len(wrong_stage) == len(referents)):
        each = (
            f"{names[0]}, the only period on record"
            if len(names) == 1
            else "each period on record, to the same grade"
        )
        return Verdict(
            grades.pop(), tuple(referents), (f"The claim gives no year, so it was read against {each}.",)
        )
    if any(grade.holds for grade in grades) or (wrong_stage and len(grades) > 1):
        return Verdict(Grade.AMBIGUOUS, _kindest_first(referents), ("The claim gives no year.",))
    latest = next((referent for referent in referents if referent.grade is Grade.MISLEADING), referents[0])
    span = names[0] if len(names) == 1 else f"{names[-1]} to {names[0]}"
    reason = (
        f"The claim gives no year, and fits none on record ({span}). The year meant may be one that we lack."
    )
    finding = replace(latest.trial.finding, rulings=(Ruling("R1", Grade.UNSUPPORTED, reason),))
    return Verdict(
        Grade.UNSUPPORTED, (Referent(latest.case, (replace(latest.trial, finding=finding),)), *referents)
    )
