"""Works out which agency and which period a sentence means by "the city", "it", "that year" or silence."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from grading.claims.articles.passages import Passage
from grading.claims.reading.parties import can_be_same
from grading.claims.reading.periods import is_year, shifted
from grading.claims.reading.places import is_state
from grading.claims.reading.results import (
    AgencyMention,
    Assertion,
    MentionKind,
    Period,
    PeriodKind,
    SentenceType,
)

T = TypeVar("T")

# Only the last few agencies are in a reader's mind, which also keeps the work linear.
_REMEMBERED = 8
_SPEAKER = ("we", "our")


@dataclass(frozen=True, slots=True)
class _Seen(Generic[T]):
    value: T
    # The paragraph in which a figure was given for it; 0 for a passing mention.
    paragraph: int


class Agencies:
    """The nearest agency that fits comes first, and the article's own is its rival."""

    def __init__(self, passages: Sequence[Passage], *, is_chosen: bool) -> None:
        readings = [passage.reading for passage in passages]
        datelines = [reading.dateline for reading in readings if reading.dateline]
        owners = [item.agency for reading in readings for item in reading.assertions if item.about_money]
        mentions = [mention for reading in readings for mention in reading.agencies]
        named = [mention for mention in (*owners, *datelines, *mentions) if mention and _is_local(mention)]
        self._states: dict[str, set[str]] = {}
        for mention in named:
            self._states.setdefault(mention.place.casefold(), set()).update(filter(None, [mention.state]))
        # One of each type is enough to find the first that fits.
        self._first = list({mention.types: mention for mention in reversed(named)}.values())
        self._first.sort(key=named.index)
        self._is_chosen = is_chosen
        self._recent: list[_Seen[AgencyMention]] = []

    def meant_by(self, mention: AgencyMention | None, paragraph: int) -> list[AgencyMention | None]:
        """An answer that is not a name leaves it to the agency that the reader chose."""
        if mention and (mention.kind is MentionKind.NAMED or is_state(mention)):
            return [self._placed(mention)]
        own = next((other for other in self._first if _fits(mention, other) and not self._is_chosen), mention)
        own = own and self._placed(own)
        recent = next((seen for seen in self._recent if _fits(mention, seen.value)), None)
        if not recent or (mention and mention.span.text.lower() in _SPEAKER):
            return [own]
        if recent.paragraph == paragraph or (own and own.name == recent.value.name):
            return [recent.value]
        return [recent.value, own] if recent.paragraph else [own, recent.value]

    def note(self, passage: Passage, assertions: Sequence[Assertion]) -> None:
        owners = [assertion.agency for assertion in assertions if assertion.about_money]
        seen = [_Seen(owner, passage.paragraph) for owner in owners[::-1] if owner and not is_state(owner)]
        passing = [self._placed(mention) for mention in passage.reading.agencies if _is_local(mention)]
        if not seen and passing and not (self._recent and self._recent[0].value.name == passing[0].name):
            seen = [_Seen(passing[0], 0)]
        self._recent = [*seen, *self._recent][:_REMEMBERED]

    def _placed(self, mention: AgencyMention) -> AgencyMention:
        """A Springfield is the one whose state the article gives elsewhere."""
        states = self._states.get(mention.place.casefold(), set())
        return replace(mention, state=min(states)) if len(states) == 1 and not mention.state else mention


def _is_local(mention: AgencyMention) -> bool:
    return mention.kind is MentionKind.NAMED and not is_state(mention)


def _fits(vague: AgencyMention | None, other: AgencyMention) -> bool:
    if vague and vague.types and other.kind is not MentionKind.NAMED:
        return False
    return can_be_same(vague or other, other)


class Periods:
    """The last period that a figure was given for comes first, and the article's first is its rival."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        stated = (_main(passage.reading.assertions) for passage in passages)
        self._first = next((period for period in stated if period and _carries(period)), None)
        self._recent: _Seen[Period] | None = None
        self._mentioned: Period | None = None

    def meant_by(self, period: Period | None, paragraph: int) -> list[Period | None]:
        if period:
            return [self.counted(period, self._mentioned)]
        recent = self._recent
        if not recent:
            return [self._first]
        is_settled = (
            recent.paragraph == paragraph or not self._first or same_period(recent.value, self._first)
        )
        return [recent.value] if is_settled else [recent.value, self._first]

    @staticmethod
    def counted(period: Period, anchor: Period | None) -> Period:
        """ "The year before", counted from a year that is known."""
        if period.kind is not PeriodKind.MENTIONED_YEAR or not anchor or not is_year(anchor):
            return period
        return replace(shifted(anchor, period.offset), span=period.span, since=period.since)

    def note(self, passage: Passage, assertions: Sequence[Assertion]) -> None:
        if not passage.reading.periods:
            return
        years = [self.counted(period, self._mentioned) for period in passage.reading.periods]
        years = [period for period in years if is_year(period)]
        main = _main(assertions)
        self._mentioned = main if main and is_year(main) else years[-1] if years else self._mentioned
        if main and _carries(main):
            self._recent = _Seen(main, passage.paragraph)
        elif years and not assertions and passage.reading.type is SentenceType.FACTUAL and not self._recent:
            self._recent = _Seen(years[0], 0)


def _main(assertions: Sequence[Assertion]) -> Period | None:
    """A sentence that sets two years side by side is about the later."""
    periods = [a.period for a in assertions if a.period and a.about_money and a.type is SentenceType.FACTUAL]
    return max(periods, key=lambda period: (period.year or 0, period.offset), default=None)


def _carries(period: Period) -> bool:
    """One payment's day says nothing about the next figure."""
    is_a_day = period.kind is PeriodKind.DATES and period.first_day == period.last_day
    return not is_a_day and period.kind is not PeriodKind.MENTIONED_YEAR


def same_period(one: Period | None, other: Period | None) -> bool:
    if one is None or other is None:
        return one is other
    if one.year and other.year:
        return (one.year, one.last_year) == (other.year, other.last_year)
    return replace(one, span=other.span) == other
