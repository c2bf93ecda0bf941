"""Tries a claimed amount as what it is: a level, a rate, a gap between two stages, or a balance."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction

from grading.claims.ledger.books import Keeping, Line
from grading.claims.ledger.measuring import Measurement, nearest_count
from grading.claims.ledger.sums import Sum
from grading.claims.reading.results import Amount, Basis, FigureKind
from grading.claims.rules.facts import STAGE_WORDS, Entry, Evidence, Figure, Limits
from grading.claims.rules.figures import judge_figure
from grading.claims.weighing.limits import limits_of, stage_in, together
from grading.claims.weighing.trials import Case, Trial
from ledgers.inflation import LATEST_YEAR, in_dollars_of
from ledgers.money import exact
from ledgers.vocabulary import Stage

Entries = dict[Stage | None, Entry]

# Each gap is its first stage less its second.
GAPS = {
    FigureKind.SURPLUS: (Stage.RECEIVED, Stage.DISBURSED),
    FigureKind.DEFICIT: (Stage.DISBURSED, Stage.RECEIVED),
    FigureKind.OVERRUN: (Stage.DISBURSED, Stage.AUTHORIZED),
    FigureKind.UNSPENT: (Stage.AUTHORIZED, Stage.DISBURSED),
}
# Among more lines than this, some line is near any amount.
_FEW_LINES = 25
ONE_LINE = "the one line nearest the claim"


def figure_of(amount: Amount, stage: Stage | None) -> Figure:
    high = None if amount.high_cents is None else Fraction(amount.high_cents)
    return Figure(Fraction(amount.cents or 0), amount.hedge, high, stage)


def staged(measurement: Measurement) -> dict[Stage, Sum]:
    """Its sums in the order that money moves, without its balances."""
    return {stage: measurement.sums[stage] for stage in Stage if stage in measurement.sums}


def _tried(
    case: Case, measurement: Measurement, entries: Entries, limits: Limits | None = None
) -> Iterator[Trial]:
    if entries and case.assertion.amount:
        stage = stage_in(case.assertion, measurement)
        figure = figure_of(case.assertion.amount, stage)
        evidence = Evidence(entries, limits or limits_of(case, measurement, stage))
        yield Trial(judge_figure(figure, evidence), measurement, figure=figure, entries=entries)


def levels(case: Case) -> Iterator[Trial]:
    for measurement in case.measurements():
        sums = staged(measurement)
        entries: Entries = {stage: Entry(Fraction(total.cents), total.count) for stage, total in sums.items()}
        if Basis.AFTER_INFLATION in case.assertion.basis:
            entries = _in_todays_dollars(case, measurement, entries)
        yield from _tried(case, measurement, entries)
        if case.assertion.single and measurement.scope.labels:
            yield from _one_line(case, measurement)


def _in_todays_dollars(case: Case, measurement: Measurement, entries: Entries) -> Entries:
    year, now = measurement.window.years[-1], min(case.today.year if case.today else LATEST_YEAR, LATEST_YEAR)
    adjusted = {stage: in_dollars_of(int(entry.value), year, now) for stage, entry in entries.items()}
    return {
        stage: Entry(
            Fraction(cents), entries[stage].lines, f"In {now} dollars (CPI-U) that is {exact(cents)}"
        )
        for stage, cents in adjusted.items()
        if cents is not None
    }


def _one_line(case: Case, measurement: Measurement) -> Iterator[Trial]:
    """ "A $5 million contract with Acme" is true if any one of Acme's contracts is for that much."""
    rows: dict[tuple[int, int], dict[Stage | None, list[Line]]] = {}
    for stage, total in staged(measurement).items():
        for line in total.lines:
            rows.setdefault((line.volume, line.position), {}).setdefault(stage, []).append(line)
    if (
        len(rows) < 2
        or not case.assertion.amount
        or (len(rows) > _FEW_LINES and not case.assertion.recipient)
    ):
        return
    figure = figure_of(case.assertion.amount, case.assertion.stage)

    def gap(row: dict[Stage | None, list[Line]]) -> tuple[float, int]:
        amounts = [
            sum(line.cents for line in lines) for stage, lines in row.items() if figure.stage in (None, stage)
        ]
        return min((float(figure.gap(Fraction(cents))) for cents in amounts), default=float("inf")), -sum(
            amounts
        )

    sums = {stage: Sum.of(lines) for stage, lines in min(rows.values(), key=gap).items()}
    one = replace(measurement, sums=sums, minor=True, cut=ONE_LINE)
    yield from _tried(
        case, one, {stage: Entry(Fraction(total.cents), total.count) for stage, total in sums.items()}
    )


def _divided(measurement: Measurement, divisor: int, unit: str) -> Entries:
    entries: Entries = {}
    for stage, total in staged(measurement).items():
        each = Fraction(total.cents, divisor)
        step = f"{exact(total.cents)} {STAGE_WORDS[stage]} ÷ {divisor:,} {unit} = {exact(round(each))}"
        entries[stage] = Entry(each, total.count, step)
    return entries


def per_year(case: Case) -> Iterator[Trial]:
    for trial in levels(case):
        measurement = trial.measurement
        if measurement is None or measurement.book.keeping is Keeping.RUNNING:
            continue
        days = measurement.window.days
        years = max(1, round((days[1] - days[0]).days / 365)) if days else len(measurement.window.years)
        yield from _tried(case, measurement, _divided(measurement, years, "years")) if years > 1 else [trial]


def head_count(case: Case, measurement: Measurement) -> tuple[int, str] | None:
    """The count of residents or pupils, and its unit in words."""
    is_pupils = case.assertion.figure is FigureKind.PER_PUPIL
    heads, unit = ("enrolment", "pupils") if is_pupils else ("population", "residents")
    if not (volume := nearest_count(case.measurer.library, measurement, heads)):
        return None
    is_own_year = volume.fiscal_year == measurement.window.years[-1]
    return getattr(volume, heads), unit if is_own_year else f"{unit} (the count of {volume.fiscal_year})"


def per_head(case: Case) -> Iterator[Trial]:
    for measurement in case.measurements():
        if not (heads := head_count(case, measurement)):
            continue
        limits = limits_of(case, measurement, case.assertion.stage)
        if len(measurement.window.years) > 1 or "count of" in heads[1]:
            unsure = "We hold no head count for that very period."
            limits = replace(limits, doubt=unsure)
        yield from _tried(case, measurement, _divided(measurement, *heads), limits)


def gaps(case: Case) -> Iterator[Trial]:
    first, second = GAPS[case.assertion.figure]
    for measurement in case.measurements():
        sums = measurement.sums
        if first not in sums or second not in sums or not case.assertion.amount:
            continue
        cents = sums[first].cents - sums[second].cents
        operands = (f"{exact(sums[stage].cents)} {STAGE_WORDS[stage]}" for stage in (first, second))
        entry = Entry(
            Fraction(cents),
            sums[first].count + sums[second].count,
            f"{' − '.join(operands)} = {exact(cents)}",
        )
        limits = together(limits_of(case, measurement, first), limits_of(case, measurement, second))
        figure = replace(figure_of(case.assertion.amount, None), needs_stage=False)
        finding = judge_figure(figure, Evidence({None: entry}, limits))
        yield Trial(
            replace(finding, stages=(None, first, second)), measurement, figure=figure, entries={None: entry}
        )


KINDS: dict[FigureKind, Callable[[Case], Iterator[Trial]]] = {
    FigureKind.LEVEL: levels,
    FigureKind.ZERO: levels,
    FigureKind.PER_YEAR: per_year,
    FigureKind.PER_RESIDENT: per_head,
    FigureKind.PER_PUPIL: per_head,
    **dict.fromkeys(GAPS, gaps),
}
