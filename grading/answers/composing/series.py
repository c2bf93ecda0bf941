"""Questions about one figure through the years: its change, its run, and its highest or lowest year."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from grading.answers.composing import wording
from grading.answers.composing.drafts import Draft, Name, Part, Stated, added_up, the
from grading.answers.composing.figures import compared, require_plain_figures, topic_of
from grading.answers.composing.lookups import Found, Lookup, fiscal
from grading.answers.concepts import Operation, Worked
from grading.answers.questions import Question
from grading.answers.results import Refused
from grading.claims.ledger.books import Government, Keeping
from grading.claims.ledger.windows import fiscal_years
from grading.claims.reading.results import Basis, FigureKind, Period

_MOST_LISTED = 25
_AS_FILED = "Dollars are as filed, with no allowance for inflation."

# One source's figures, counted in one way, by fiscal year.
Series = Mapping[int, Found]


def is_asked(question: Question) -> bool:
    is_run = any(period.last_year for period in question.periods)
    return _is_about_change(question) or is_run or question.has("which_year", "by_year", "mean")


def _is_about_change(question: Question) -> bool:
    is_span = any(period.since for period in question.periods) and (
        question.has("than") or not question.has("how_much", "mean")
    )
    return question.has("change", "moved") or len(question.periods) > 1 or is_span


def answer(draft: Draft, question: Question, government: Government, lookup: Lookup) -> None:
    # "By what percent did it rise" asks for no share.
    require_plain_figures(
        replace(question, cues=question.cues - {"share"}) if question.has("moved") else question
    )
    run = _run(question, government, lookup)
    if question.has("which_year"):
        _extreme_year(draft, question, run, lookup)
    elif _is_about_change(question) and not question.has("mean"):
        _change(draft, question, run, lookup)
    else:
        _each_year(draft, question, run, lookup)


def _run(question: Question, government: Government, lookup: Lookup) -> list[Found]:
    """The years asked for, oldest first, from the longest series that has both ends."""
    every = _every_series(question, government, lookup)
    first, last = _ends(question.periods, government, lookup)
    for held in every:
        start, end = first or min(held), last or max(held)
        if start < end and {start, end} <= held.keys():
            return [held[year] for year in sorted(held) if start <= year <= end]
    if first and last and (surveyed := _by_survey_year(question, government, lookup, every, (first, last))):
        return surveyed
    longest = max(every, key=len)
    years = ", ".join(map(str, sorted(longest)))
    raise Refused(
        f"That needs two whole years from one source, and we do not hold both for {the(government.name)}. "
        f"We hold this figure for fiscal {years}."
    )


def _every_series(question: Question, government: Government, lookup: Lookup) -> list[Series]:
    topic = topic_of(question)
    series: dict[tuple[object, ...], dict[int, Found]] = defaultdict(dict)
    for year in lookup.years(government):
        for found in lookup.each(government, topic, fiscal(year), question.figure):
            own = found.measurement
            if found.is_whole_period and own.book.keeping is not Keeping.RUNNING:
                series[own.is_unnamed_part, *found.series][year] = found
    if not series:
        raise lookup.refusal(government, topic, None, question.figure)
    return [held for _, held in sorted(series.items(), key=lambda it: (it[0][0], -len(it[1]), -max(it[1])))]


def _ends(periods: Sequence[Period], government: Government, lookup: Lookup) -> tuple[int | None, int | None]:
    """The first and last fiscal year. None leaves that end to the record."""
    runs = [run for period in periods for run in fiscal_years(government, period, lookup.today)[:1]]
    years = sorted({year for run in runs for year in (run[0], run[-1])})
    if len(years) == 1:
        return (years[0], None) if periods[0].since else (years[0] - 1, years[0])
    return (years[0], years[-1]) if years else (None, None)


def _by_survey_year(
    question: Question, government: Government, lookup: Lookup, every: Sequence[Series], ends: Sequence[int]
) -> list[Found]:
    """A plain year can name the survey that holds the fiscal year before it."""
    plain = [replace(period, year=year, last_year=None) for year in ends for period in question.periods[:1]]
    both = [next(lookup.each(government, topic_of(question), it, question.figure), None) for it in plain]
    start, end = both
    if not (start and end and start.year < end.year and start.series == end.series):
        return []
    held = next((it for it in every if end.year in it and it[end.year].series == end.series), {})
    return (
        [start, *(held[year] for year in sorted(held) if start.year < year < end.year), end] if held else []
    )


def _change(draft: Draft, question: Question, run: Sequence[Found], lookup: Lookup) -> None:
    earlier, later = run[0], run[-1]
    before, after = (compared(draft, question, found, lookup) for found in (earlier, later))
    if Basis.AFTER_INFLATION in question.topic.basis:
        before = wording.in_dollars_of(later.year, before, earlier.year)
        draft.say("In ", Name(f"{later.year} dollars"), " the earlier figure is ", before, ".")
    else:
        draft.disclose(_AS_FILED)
    if before.value == after.value:
        draft.say("It did not change.")
    else:
        rose = after.value > before.value
        gap = after.less(before, "The rise") if rose else before.less(after, "The fall")
        size: list[Part] = []
        if before.value > 0:
            size = [", or ", gap.share_of(before, "The change, as a share of the earlier figure")]
        draft.say(f"It {'rose' if rose else 'fell'} by ", gap, *size, ".")
    if question.has("by_year") and len(run) > 2:
        _list(draft, run, _figures(draft, question, run, lookup))


def _each_year(draft: Draft, question: Question, run: Sequence[Found], lookup: Lookup) -> None:
    figures = _figures(draft, question, run, lookup)
    if question.has("mean"):
        concept = Worked("The mean of the years", Operation.MEAN, tuple(it.concept for it in figures))
        mean = Stated(added_up(figures).value / len(run), concept, figures[-1].citation)
        draft.say("The average of the years below is ", mean, ".")
    compared(draft, question, run[-1], lookup)
    _list(draft, run, figures)
    if (
        question.figure is FigureKind.LEVEL
        and question.periods
        and not (question.per or question.has("mean"))
    ):
        if run[-1].year - run[0].year == len(run) - 1:
            draft.say("Together that is ", added_up(figures), ".", new_line=True)
        else:
            draft.say("We do not hold every year between, so we give no total.", new_line=True)


def _extreme_year(draft: Draft, question: Question, run: Sequence[Found], lookup: Lookup) -> None:
    is_lowest = question.has("lowest", "worst")
    figures = _figures(draft, question, run, lookup)
    _, found = (min if is_lowest else max)(zip(figures, run, strict=True), key=lambda it: it[0].value)
    compared(draft, question, found, lookup)
    span = Name(f"from fiscal {run[0].year} to fiscal {run[-1].year}")
    draft.say(
        f"That is the {'lowest' if is_lowest else 'highest'} of the years that this source has ", span, "."
    )
    _list(draft, run, figures)


def _figures(draft: Draft, question: Question, run: Sequence[Found], lookup: Lookup) -> list[Stated]:
    """What is to be set side by side: for each head, or in the last year's dollars, if that was asked."""
    figures = [
        wording.per_head(draft, it, question.per, lookup)[0] if question.per else it.figure for it in run
    ]
    if missing := sorted(set(range(run[0].year, run[-1].year)) - {it.year for it in run}):
        draft.disclose(f"This source has no usable figure for fiscal {', '.join(map(str, missing))}.")
    if Basis.AFTER_INFLATION not in question.topic.basis:
        draft.disclose(_AS_FILED)
        return figures
    draft.disclose(f"The years listed are in {run[-1].year} dollars.")
    return [
        wording.in_dollars_of(run[-1].year, it, found.year) for it, found in zip(figures, run, strict=True)
    ]


def _list(draft: Draft, run: Sequence[Found], figures: Sequence[Stated]) -> None:
    draft.say("The latest years:" if len(run) > _MOST_LISTED else "By year:")
    for found, figure in list(zip(run, figures, strict=True))[-_MOST_LISTED:]:
        draft.say(Name(f"Fiscal {found.year}"), ": ", figure, ".", new_line=True)
