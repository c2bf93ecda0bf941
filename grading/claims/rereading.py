"""Other ways in which a figure may lean on the rest of its sentence.

The reader settles on one, and grammar alone cannot always tell. A figure that fails on it is tried on
these too. They change only what was borrowed or left unsaid, never the figure's own words.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from grading.claims.reading.parties import can_be_same
from grading.claims.reading.periods import shifted
from grading.claims.reading.results import (
    AgencyMention,
    Assertion,
    AssertionKind,
    MentionKind,
    Reading,
    Side,
    Subject,
)
from grading.claims.reading.subjects import joined
from grading.claims.results import CheckedAssertion

_MOST_NEIGHBOURS = 3
# A far bound is true of nearly any wider set of lines, so it proves no reading.
_CLOSE_FITS = frozenset({"R5", "R6", "R7", "R8"})


def other_readings(assertion: Assertion, reading: Reading) -> Iterator[Assertion]:
    if assertion.baseline == Side():
        # Nothing was found to set it against, so the year before was assumed.
        unused = [it for it in reading.periods if all(it != each.period for each in reading.assertions)]
        yield from (replace(assertion, baseline=Side(period)) for period in unused)
    if assertion.kind is not AssertionKind.FIGURE:
        return
    others = [it for it in reading.assertions if it.kind is AssertionKind.FIGURE and it != assertion]
    phrases = assertion.subject.phrases
    if phrases and not any(phrase.is_within(assertion.quote) for phrase in phrases):
        yield replace(assertion, subject=Subject())
    nearest = sorted(others, key=lambda it: abs(it.quote.start - assertion.quote.start))
    for other in nearest[:_MOST_NEIGHBOURS]:
        if (subject := joined(other.subject, assertion.subject)).terms != assertion.subject.terms:
            yield replace(assertion, subject=subject)
    if assertion.period is None and len(reading.periods) == 1:
        if reading.periods[0].year and re.match(r"(up |down )?from ", assertion.quote.text):
            # "Slipped to $5 million in 2018 from $6 million"
            yield replace(assertion, period=shifted(reading.periods[0], -1))
        else:
            yield replace(assertion, period=reading.periods[0])


def bears_out(checked: CheckedAssertion) -> bool:
    return checked.grade.holds and {rule.code for rule in checked.rules} <= _CLOSE_FITS


def only_name(assertion: Assertion, reading: Reading) -> AgencyMention | None:
    """The one government that the sentence names, if "we" or "the council" could be it."""
    named = {it.name: it for it in reading.agencies if it.kind is MentionKind.NAMED}
    own = assertion.agency
    if len(named) != 1 or (own and own.kind is MentionKind.NAMED):
        return None
    (mention,) = named.values()
    rival = assertion.baseline.agency if assertion.baseline else None
    taken = filter(
        None,
        (assertion.recipient, assertion.payer, rival.span if rival else None, *assertion.subject.phrases),
    )
    is_free = not any(mention.span.is_within(span) for span in taken)
    return mention if is_free and can_be_same(own or mention, mention) else None
