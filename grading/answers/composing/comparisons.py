"""Questions that set one figure against another: two governments or two subjects."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from operator import attrgetter

from grading.answers.composing import series
from grading.answers.composing.drafts import Draft, Name, Stated, added_up
from grading.answers.composing.figures import compared, require_plain_figures, topic_of
from grading.answers.composing.lookups import Found, Lookup
from grading.answers.questions import Question
from grading.answers.results import Refused
from grading.claims.ledger.books import Government


def between_governments(
    draft: Draft, question: Question, governments: Sequence[Government], lookup: Lookup
) -> None:
    if len(question.stages) > 1:
        raise Refused("We compare governments by one figure at a time. Ask for each of these in turn.")
    if series.is_asked(question):
        for government in governments:
            series.answer(draft, question, government, lookup)
        return
    require_plain_figures(question)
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
    figures = [(compared(draft, question, found, lookup), found.government) for found in alike]
    if question.has("combined") and not question.has("compare", "than") and not question.per:
        draft.say("Together that is ", added_up([figure for figure, _ in figures]), ".")
        return
    figures.sort(key=lambda it: -it[0].value)
    (high, leader), (low, other) = figures[0], figures[-1]
    names = [draft.name(it.id, it.name) for it in (leader, other)]
    if leader.name == other.name:
        names = [Name(f"{name} ({it.state})") for name, it in zip(names, (leader, other), strict=True)]
    _say_gap(draft, question, high, low, *names)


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
    require_plain_figures(question)
    assert question.rival is not None
    period = next(iter(question.periods), None)
    topics = (question.topic, replace(question.topic, subject=question.rival))
    for topic in topics:
        lookup.best(government, topic, period)
    alike = _alike([list(lookup.each(government, topic, period)) for topic in topics])
    figures = [(compared(draft, question, found, lookup), Name(found.topic.text)) for found in alike]
    (high, first), (low, second) = sorted(figures, key=lambda it: -it[0].value)
    _say_gap(draft, question, high, low, first, second)


def _say_gap(draft: Draft, question: Question, high: Stated, low: Stated, higher: Name, lower: Name) -> None:
    if high.value == low.value:
        draft.say("The figures are the same.")
    else:
        draft.say("The gap is ", high.less(low, "The gap"), ": more for ", higher, " than for ", lower, ".")
    if question.has("times") and high.value > low.value > 0:
        draft.say("The larger is ", high.share_of(low, "The larger over the smaller"), " of the smaller.")
