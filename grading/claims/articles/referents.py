"""Works out which agency and which period a sentence means by "the city", "it", "that year" or silence."""

from collections.abc import Iterator, Sequence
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
# In paragraphs: how far on a headline's "city" may be named, how long the opening is, and how soon a
# name or a year that is not spoken of again is forgotten.
_AHEAD = 4
_OPENING = 6
_FORGOTTEN = 12
# A name within so many characters of a sentence's start is what the sentence is about.
_OPENS_WITHIN = 16
_TURNED_TO = -1
_SPEAKER = ("we", "our")


@dataclass(frozen=True, slots=True)
class _Seen(Generic[T]):
    value: T
    # The paragraph in which a figure was given for it; 0 for a passing mention, or `_TURNED_TO`.
    paragraph: int


class Agencies:
    """The nearest agency that fits comes first, and the article's own is its rival."""

    def __init__(self, passages: Sequence[Passage], *, is_chosen: bool) -> None:
        self._states: dict[str, set[str]] = {}
        # The first of each type, since "the city" and "the county" each have their own.
        firsts: dict[object, _Seen[AgencyMention]] = {}
        for passage, mention in _introduced(passages):
            self._states.setdefault(mention.place.casefold(), set()).update(filter(None, [mention.state]))
            firsts.setdefault(mention.types, _Seen(mention, passage.paragraph))
        self._first = [] if is_chosen else list(firsts.values())
        self._recent: list[_Seen[AgencyMention]] = []
        self._last_spoken_of = 0
        # The last paragraph in which the text itself gives each some money, by name or as "the city".
        self._with_money: dict[str, int] = {}

    def is_in_view(self, mention: AgencyMention | None, paragraph: int) -> bool:
        if mention is None or not mention.name:
            return True
        return mention.name in self._with_money and paragraph <= self._with_money[mention.name] + _OPENING

    def meant_by(self, mention: AgencyMention | None, paragraph: int) -> list[AgencyMention | None]:
        """An answer that is not a name leaves it to the agency that the reader chose."""
        if mention and (mention.kind is MentionKind.NAMED or is_state(mention)):
            return [self._placed(mention)]
        if not (mention and mention.types) and paragraph > self._last_spoken_of + _FORGOTTEN:
            return [mention]
        known = (seen.value for seen in self._first if seen.paragraph <= paragraph + _AHEAD)
        own = next((self._placed(other) for other in known if _fits(mention, other)), mention)
        recent = next((seen for seen in self._recent if _fits(mention, seen.value)), None)
        if not recent or (mention and mention.span.text.lower() in _SPEAKER):
            return [own]
        if recent.paragraph == paragraph or (own and own.name == recent.value.name):
            return [recent.value]
        return [recent.value, own] if recent.paragraph else [own, recent.value]

    def note(self, passage: Passage, assertions: Sequence[Assertion]) -> None:
        owners = [assertion.agency for assertion in assertions if assertion.about_money]
        for written, meant in zip(passage.reading.assertions, assertions, strict=True):
            if meant.agency and meant.about_money and is_explicit(written.agency):
                self._with_money[meant.agency.name] = passage.paragraph
        seen = [_Seen(owner, passage.paragraph) for owner in owners[::-1] if owner and not is_state(owner)]
        passing = [self._placed(mention) for mention in passage.reading.agencies if _is_local(mention)]
        if not seen and passing and not (self._recent and self._recent[0].value.name == passing[0].name):
            seen = [_Seen(passing[0], _TURNED_TO if passing[0].span.start < _OPENS_WITHIN else 0)]
        self._recent = [*seen, *self._recent][:_REMEMBERED]
        if passing or any(mention.types and not is_state(mention) for mention in passage.reading.agencies):
            self._last_spoken_of = passage.paragraph

    def _placed(self, mention: AgencyMention) -> AgencyMention:
        """A Springfield is the one whose state the article gives elsewhere."""
        states = self._states.get(mention.place.casefold(), set())
        return replace(mention, state=min(states)) if len(states) == 1 and not mention.state else mention


def _introduced(passages: Sequence[Passage]) -> Iterator[tuple[Passage, AgencyMention]]:
    """Agencies that the article may be about: first those whose money it gives, then those that it names."""
    for passage in passages:
        if passage.paragraph <= _OPENING:
            owners = [assertion.agency for assertion in passage.reading.assertions if assertion.about_money]
            yield from ((passage, owner) for owner in owners if owner and _is_local(owner))
            dateline, mentions = passage.reading.dateline, passage.reading.agencies
            if dateline and any(it.kind is MentionKind.GENERIC and _fits(it, dateline) for it in mentions):
                yield passage, dateline
    for passage in passages:
        reading = passage.reading
        owners = [assertion.agency for assertion in reading.assertions]
        for mention in filter(None, (reading.dateline, *reading.agencies)):
            # A bare name far down a text, with no money beside it, may be any capitalised word.
            is_sure = passage.paragraph <= _OPENING or mention.types or mention.state or mention in owners
            if _is_local(mention) and is_sure:
                yield passage, mention


def is_explicit(mention: AgencyMention | None) -> bool:
    return mention is not None and (mention.kind is MentionKind.NAMED or bool(mention.types))


def _is_local(mention: AgencyMention) -> bool:
    return mention.kind is MentionKind.NAMED and not is_state(mention)


def _fits(vague: AgencyMention | None, other: AgencyMention) -> bool:
    if vague and vague.types and other.kind is not MentionKind.NAMED:
        return False
    return can_be_same(vague or other, other)


class Periods:
    """The last period that a figure was given for comes first, and the article's first is its rival."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        stated = ((_main(passage.reading.assertions), passage.paragraph) for passage in passages)
        self._first = next(
            (_Seen(period, place) for period, place in stated if period and _carries(period)), None
        )
        self._recent: _Seen[Period] | None = None
        self._mentioned: Period | None = None
        # The earliest year of the last sentence that gave any, which "back then" means.
        self.earlier: Period | None = None

    def meant_by(self, period: Period | None, paragraph: int) -> list[Period | None]:
        if period:
            return [self.counted(period, self._mentioned)]
        first, recent = self._first, self._recent
        if not recent:
            is_near = first and first.paragraph <= paragraph + _AHEAD
            return [first.value if first and is_near else None]
        if paragraph > recent.paragraph + _FORGOTTEN:
            return [None]
        is_settled = not first or recent.paragraph == paragraph or same_period(recent.value, first.value)
        return [recent.value, first.value] if first and not is_settled else [recent.value]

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
        self.earlier = min(years, key=lambda year: (year.year or 9999, year.offset), default=self.earlier)
        main = _main(assertions)
        self._mentioned = main if main and is_year(main) else years[-1] if years else self._mentioned
        if main and _carries(main):
            self._recent = _Seen(main, passage.paragraph)
        elif years and not assertions and passage.reading.type is SentenceType.FACTUAL and not self._recent:
            self._recent = _Seen(years[0], passage.paragraph)


def _main(assertions: Sequence[Assertion]) -> Period | None:
    """A sentence that sets two years side by side is about the later."""
    periods = [a.period for a in assertions if a.period and a.about_money and a.type is SentenceType.FACTUAL]
    if len({period.year is None for period in periods}) > 1:
        # "Last year" and "2014" cannot be ordered here, and the main figure is given first.
        return periods[0]
    return max(periods, key=lambda period: (period.year or 0, period.offset), default=None)


def _carries(period: Period) -> bool:
    """One payment's day says nothing about the next figure."""
    is_a_day = period.kind is PeriodKind.DATES and period.first_day == period.last_day
    is_so_far = period.kind is PeriodKind.AS_OF and not period.last_day
    return not (is_a_day or is_so_far) and period.kind is not PeriodKind.MENTIONED_YEAR


def same_period(one: Period | None, other: Period | None) -> bool:
    if one is None or other is None:
        return one is other
    if one.year and other.year:
        return (one.year, one.last_year) == (other.year, other.last_year)
    return replace(one, span=other.span) == other
