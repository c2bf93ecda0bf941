"""Questions that set one figure against another: two years, two governments or two subjects."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from operator import attrgetter

from grading.answers.composing import wording
from grading.answers.composing.drafts import Draft, Name, Part, Stated, the
from grading.answers.composing.figures import state, topic_of
from grading.answers.composing.lookups import BALANCES, Found, Lookup, fiscal
from grading.answers.concepts import Operation, Worked
from grading.answers.questions import Question
from grading.answers.results import Refused
from grading.claims.ledger.books import Government, Keeping
from grading.claims.ledger.windows import fiscal_years
from grading.claims.reading.results import Basis, FigureKind, Period
from ledgers.inflation import CPI_U


def is_about_change(question: Question) -> bool:
    is_span = any(period.since for period in question.periods) and (
        question.has("than") or not question.has("how_much")
    )
    return question.has("change", "moved") or len(question.periods) > 1 or is_span


def _require_plain_figures(question: Question) -> None:
    if question.has("share") or question.figure not in (FigureKind.LEVEL, *BALANCES):
        raise Refused("We compare amounts, and amounts per resident or pupil. Ask for each of these in turn.")


def _compared(draft: Draft, question: Question, found: Found, lookup: Lookup) -> Stated:
    """States a figure, and returns what is to be compared."""
    state(draft, question, found, lookup)
    return wording.per_head(draft, found, question.per, lookup)[0] if question.per else found.figure


def over_time(draft: Draft, question: Question, government: Government, lookup: Lookup) -> None:
    # "By what percent did it rise" asks for no share.
    _require_plain_figures(
        replace(question, cues=question.cues - {"share"}) if question.has("moved") else question
    )
    earlier, later = _two_years(question, government, lookup)
    before, after = (_compared(draft, question, found, lookup) for found in (earlier, later))
    if Basis.AFTER_INFLATION in question.topic.basis:
        if not CPI_U.keys() >= {earlier.year, later.year}:
            raise Refused("We hold no price index for one of those years.")
        years = (earlier.year, later.year)
        title = f"{before.concept.title}, in {later.year} dollars"
        value = before.value * Fraction(str(CPI_U[later.year])) / Fraction(str(CPI_U[earlier.year]))
        before = Stated(
            value, Worked(title, Operation.UNIT_CHANGE, (before.concept,), years), before.citation
        )
        draft.say("In ", Name(f"{later.year} dollars"), " the earlier figure is ", before, ".")
    else:
        draft.disclose("Dollars are as filed, with no allowance for inflation.")
    if before.value == after.value:
        draft.say("It did not change.")
        return
    rose = after.value > before.value
    gap = after.less(before, "The rise") if rose else before.less(after, "The fall")
    size: list[Part] = []
    if before.value > 0:
        size = [", or ", gap.share_of(before, "The change, as a share of the earlier figure")]
    draft.say(f"It {'rose' if rose else 'fell'} by ", gap, *size, ".")


def _two_years(question: Question, government: Government, lookup: Lookup) -> tuple[Found, Found]:
    """The two ends, from one series of figures."""
    topic = topic_of(question)
    series: dict[tuple[object, ...], dict[int, Found]] = defaultdict(dict)
    for year in lookup.years(government):
        for found in lookup.each(government, topic, fiscal(year), question.figure):
            own = found.measurement
            if found.is_whole_period and own.book.keeping is not Keeping.RUNNING:
                series[own.is_unnamed_part, *found.series][year] = found
    if not series:
        raise lookup.refusal(government, topic, None, question.figure)
    first, last = _ends(question.periods, government, lookup)
    for _, held in sorted(series.items(), key=lambda it: (it[0][0], -len(it[1]), -max(it[1]))):
        end = last or max(held)
        start = first or min(held)
        if start < end and {start, end} <= held.keys():
            return held[start], held[end]
    longest = max(series.values(), key=len)
    years = ", ".join(map(str, sorted(longest)))
    raise Refused(
        "A change needs two whole years from one source, and we do not hold both for "
        f"{the(government.name)}. "
        f"We hold this figure for fiscal {years}."
    )


def _ends(periods: Sequence[Period], government: Government, lookup: Lookup) -> tuple[int | None, int | None]:
    """The first and last fiscal year. None leaves that end to the record."""
    runs = [run for period in periods for run in fiscal_years(government, period, lookup.today)[:1]]
    years = sorted({year for run in runs for year in (run[0], run[-1])})
    if len(years) == 1:
        return (years[0], None) if periods[0].since else (years[0] - 1, years[0])
    return (years[0], years[-1]) if years else (None, None)


def between_governments(
    draft: Draft, question: Question, governments: Sequence[Government], lookup: Lookup
) -> None:
    if is_about_change(question):
        for government in governments:
            over_time(draft, question, government, lookup)
        return
    _require_plain_figures(question)
    topic, period = topic_of(question), next(iter(question.periods), None)
    options = []
    for government in governments:
        options.append(list(lookup.each(government, topic, period, question.figure)))
        if not options[-1]:
            raise lookup.refusal(government, topic, period, question.figure)
    alike = _alike(options)
    if len({found.series for found in alike}) > 1:
        draft.disclose("The figures come from different sources, which may not count the same things.")
    if len({found.year for found in alike}) > 1:
        draft.disclose("The figures are for different fiscal years.")
    figures = [(_compared(draft, question, found, lookup), found.government) for found in alike]
    if question.has("combined") and not question.has("compare", "than") and not question.per:
        concept = Worked("The total", Operation.TOTAL, tuple(figure.concept for figure, _ in figures))
        total = Stated(
            sum((figure.value for figure, _ in figures), Fraction(0)), concept, figures[0][0].citation
        )
        draft.say("Together that is ", total, ".")
        return
    figures.sort(key=lambda it: -it[0].value)
    (high, leader), (low, other) = figures[0], figures[-1]
    names = [draft.name(it.id, it.name) for it in (leader, other)]
    if leader.name == other.name:
        names = [Name(f"{name} ({it.state})") for name, it in zip(names, (leader, other), strict=True)]
    _say_gap(draft, high, low, *names)


def _alike(options: Sequence[Sequence[Found]]) -> list[Found]:
    """One for each government: of one source and year if there is such, then of one source or one year."""
    whole = [lead for lead in options[0] if lead.is_whole_period]
    tests: list[tuple[Found, Callable[[Found], object]]]
    tests = [(lead, key) for lead in whole for key in (_source_and_year, _file)]
    tests += [(lead, key) for key in (attrgetter("series"), attrgetter("stage", "year")) for lead in whole]
    for lead, key in tests:
        matched = [next((it for it in each if key(it) == key(lead)), None) for each in options]
        if all(matched):
            return [found for found in matched if found]
    firsts = [each[0] for each in options]
    if len({found.stage for found in firsts}) > 1 or not all(found.is_whole_period for found in firsts):
        raise Refused("We hold no figures for these governments that can fairly be set side by side.")
    return firsts


def _source_and_year(found: Found) -> object:
    return found.series, found.year


def _file(found: Found) -> object:
    """One year's survey holds two fiscal years, since governments end theirs on different days."""
    return found.series, found.measurement.book.is_survey and found.measurement.window.volumes[0].document


def between_subjects(draft: Draft, question: Question, government: Government, lookup: Lookup) -> None:
    _require_plain_figures(question)
    assert question.rival is not None
    period = next(iter(question.periods), None)
    topics = (question.topic, replace(question.topic, subject=question.rival))
    for topic in topics:
        lookup.best(government, topic, period)
    alike = _alike([list(lookup.each(government, topic, period)) for topic in topics])
    figures = [(_compared(draft, question, found, lookup), Name(found.topic.text)) for found in alike]
    (high, first), (low, second) = sorted(figures, key=lambda it: -it[0].value)
    _say_gap(draft, high, low, first, second)


def _say_gap(draft: Draft, high: Stated, low: Stated, higher: Name, lower: Name) -> None:
    if high.value == low.value:
        draft.say("The figures are the same.")
    else:
        draft.say("The gap is ", high.less(low, "The gap"), ": more for ", higher, " than for ", lower, ".")
