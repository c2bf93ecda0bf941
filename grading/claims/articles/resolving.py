"""Makes each sentence stand alone, by filling in what it leaves to the text around it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from grading.claims.articles.passages import Passage
from grading.claims.articles.referents import Agencies, Periods, is_explicit
from grading.claims.articles.subjects import Subjects
from grading.claims.checker import as_department
from grading.claims.ledger.directory import is_department
from grading.claims.reading.results import Assertion, AssertionKind, MentionKind, Period, Side, Span
from grading.claims.results import Check

_SINCE = re.compile(r"\bsince\b", re.IGNORECASE)
_OTHER_TIME = re.compile(r"\b(?:(?:earlier|former) year|back then|at (?:the|that) time)\b", re.IGNORECASE)
_ENDING = re.compile(r"['’]\w+")


@dataclass(frozen=True, slots=True)
class Resolved:
    """A sentence's assertions with their gaps filled, and the other ways in which they could be."""

    passage: Passage
    assertions: tuple[Assertion, ...]
    # Other scopes that the words allow. The kindest is graded.
    second_scope: tuple[Assertion, ...]
    last_scope: tuple[Assertion, ...]
    # Another agency or period that could be meant. A kinder grade there makes the claim ambiguous.
    other_agency: tuple[Assertion, ...]
    other_period: tuple[Assertion, ...]
    # With no period filled in, since a running total needs none.
    undated: tuple[Assertion, ...]


def resolve(passages: Sequence[Passage], *, is_agency_chosen: bool) -> Iterator[Resolved]:
    agencies, periods, subjects = (
        Agencies(passages, is_chosen=is_agency_chosen),
        Periods(passages),
        Subjects(),
    )
    for passage in passages:
        ways = [
            _ways(assertion, passage, agencies, periods, subjects) for assertion in passage.reading.assertions
        ]
        resolved = Resolved(passage, *(tuple(way[place] for way in ways) for place in range(6)))
        for thread in (agencies, periods, subjects):
            thread.note(passage, resolved.assertions)
        if passage.is_claim:
            yield resolved


def _ways(
    assertion: Assertion, passage: Passage, agencies: Agencies, periods: Periods, subjects: Subjects
) -> tuple[Assertion, ...]:
    """One assertion for each of `Resolved`'s fields, in their order."""
    if start := _unsaid_start(assertion, passage, periods):
        assertion = replace(assertion, baseline=Side(start))
    owners = agencies.meant_by(assertion.agency, passage.paragraph)
    if owners[0] and not owners[0].name and is_department(owners[0]):
        # "The library system", in an article that names no library, is the city's.
        parents = agencies.meant_by(None, passage.paragraph)
        if parents[0]:
            assertion, owners = replace(as_department(assertion), agency=None), parents
    scopes = subjects.meant_by(assertion, passage)
    is_cause = assertion.kind is AssertionKind.CAUSE
    if (
        is_cause
        and not is_explicit(assertion.agency)
        and not agencies.is_in_view(owners[0], passage.paragraph)
    ):
        # No figure would show that a name met in passing was the wrong guess.
        owners = [assertion.agency]
    own = scopes[0].period
    times = (
        [own] if not own and "thread.present" in passage.cues else periods.meant_by(own, passage.paragraph)
    )
    if not own and periods.earlier and _OTHER_TIME.search(passage.span.text):
        times = [periods.earlier, *times[:1]]
    times = times[-1:] if start else times
    return (
        _dated(replace(scopes[0], agency=owners[0]), times[0]),
        _dated(replace(scopes[:2][-1], agency=owners[0]), times[0]),
        _dated(replace(scopes[-1], agency=owners[0]), times[0]),
        _dated(replace(scopes[0], agency=owners[-1]), times[0]),
        _dated(replace(scopes[0], agency=owners[0]), times[-1]),
        _dated(replace(scopes[0], agency=owners[0]), own and times[0]),
    )


def _unsaid_start(assertion: Assertion, passage: Passage, periods: Periods) -> Period | None:
    """ "It has since doubled" starts from the year last named."""
    if assertion.baseline != Side() or passage.reading.periods or not _SINCE.search(passage.span.text):
        return None
    last_named = periods.meant_by(None, passage.paragraph)[0]
    return last_named and replace(last_named, since=True)


def _dated(assertion: Assertion, period: Period | None) -> Assertion:
    baseline = assertion.baseline
    if baseline and baseline.period:
        earlier = Periods.counted(baseline.period, period)
        # "Since 2015" does not end in a year that was last named, if that is 2015 or before.
        if not assertion.period and period and period.year and earlier.year and period.year <= earlier.year:
            period = None
        baseline = replace(baseline, period=earlier)
    return replace(assertion, period=period, baseline=baseline)


def standalone(passage: Passage, graded: Sequence[Assertion], check: Check) -> str:
    """The sentence, with what was filled in set in square brackets."""
    text = passage.span.text
    inserted: dict[int, str] = {}
    added: list[str] = []

    def gloss(words: Span | None, meaning: str) -> None:
        if not words:
            added.append(meaning)
        elif meaning not in inserted.values():
            # After the whole of "we're" or "the city's".
            ending = _ENDING.match(text, words.end)
            inserted[ending.end() if ending else words.end] = meaning

    for written, meant, checked in zip(passage.reading.assertions, graded, check.assertions, strict=False):
        agency = checked.agency.name if checked.agency else meant.agency and meant.agency.name
        if agency and not (written.agency and written.agency.kind is MentionKind.NAMED):
            gloss(written.agency.span if written.agency else None, agency)
        if meant.subject != written.subject or meant.recipient != written.recipient:
            gloss(None, checked.recipient or checked.subject or meant.subject.text)
        is_numbered = written.period and any(character.isdigit() for character in written.period.span.text)
        if meant.period and checked.period and not is_numbered and checked.period.lower() not in text.lower():
            gloss(written.period.span if written.period else None, checked.period)
    for place in sorted(inserted, reverse=True):
        text = f"{text[:place]} [{inserted[place]}]{text[place:]}"
    unsaid = [meaning for meaning in dict.fromkeys(added) if meaning and meaning not in inserted.values()]
    return f"{text} [{'; '.join(unsaid)}]" if unsaid else text
