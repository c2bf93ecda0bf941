"""Lays an article out as sentences, each read alone, and finds its headline, its lead and its date."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial
from itertools import pairwise

from grading.claims.articles.wording import find_cues
from grading.claims.reading import read_amounts, read_periods, read_sentence, split_sentences
from grading.claims.reading.lexicon import tags_of
from grading.claims.reading.results import AgencyMention, Gazetteer, Reading, SentenceType, Span

_UNGRADED_KINDS = (SentenceType.PREDICTION, SentenceType.OPINION, SentenceType.ANECDOTE)
_FULL_SENTENCE = re.compile(r"""[.!?]["'”’)\]*_]*$""")
_DASH = re.compile(r"—|\s[–-]+\s")
_WORD_AND_NOUN = re.compile(r"([A-Z][a-z]+) ([a-z]+)(?<!ed)\b")
_LONGEST_HEADLINE = 200
_LEAD_SENTENCES = 2
_LINES_WITH_A_DATE = 8


@dataclass(frozen=True, slots=True)
class Passage:
    """One sentence. Its reading's spans count from its own start."""

    span: Span
    paragraph: int
    reading: Reading
    cues: Mapping[str, Span]

    @property
    def is_claim(self) -> bool:
        return bool(self.reading.assertions) or (self.reading.type in _UNGRADED_KINDS and not self.is_order)

    @property
    def is_order(self) -> bool:
        """It addresses a machine."""
        return "signal.aimed_at_machines" in self.cues

    @property
    def is_heading(self) -> bool:
        return len(self.span.text) <= _LONGEST_HEADLINE and not _FULL_SENTENCE.search(self.span.text)

    def place(self, span: Span) -> Span:
        """A span of the sentence, as a span of the article."""
        return Span(self.span.start + span.start, self.span.start + span.end, span.text)


def read_passages(text: str, today: date | None, gazetteer: Gazetteer) -> Iterator[Passage]:
    paragraph, is_placed = 0, False
    for earlier, span in pairwise([Span(0, 0, ""), *split_sentences(text)]):
        paragraph += not paragraph or "\n" in text[earlier.end : span.start]
        knows = partial(_is_known, gazetteer, text, span.text) if is_placed else gazetteer
        reading = read_sentence(span.text, Span(0, len(span.text), span.text), today, knows)
        is_placed |= bool(reading.dateline) or any(mention.name for mention in reading.agencies)
        yield Passage(span, paragraph, reading, find_cues(text, span))


def _is_known(gazetteer: Gazetteer, text: str, sentence: str, mention: AgencyMention) -> bool:
    """In a story about Los Angeles, "Brush clearance cost $5" is not about Brush, Colorado."""
    opening = _WORD_AND_NOUN.match(sentence)
    is_doubtful = opening and mention.span.text == opening[1] and not tags_of(opening[2])
    return gazetteer(mention) and not (is_doubtful and text.count(mention.span.text) == 1)


def find_opening(passages: Sequence[Passage]) -> tuple[list[Passage], list[Passage]]:
    """The headline with its subheads, and the lead. Words aimed at machines cannot displace either."""
    orders = {passage.paragraph for passage in passages if passage.is_order}
    story = [passage for passage in passages if passage.paragraph not in orders or passage.reading.assertions]
    body = next((place for place, passage in enumerate(story) if not _is_front_matter(passage)), len(story))
    lead = [
        passage
        for passage in story[body : body + _LEAD_SENTENCES]
        if passage.paragraph == story[body].paragraph
    ]
    # A text with no full stops, such as a list, has one headline and not many.
    return [passage for passage in story[:body] if passage.is_claim][:_LEAD_SENTENCES], lead


def _is_front_matter(passage: Passage) -> bool:
    return passage.is_heading or (not passage.reading.assertions and passage.span.text.startswith("By "))


def find_date(text: str) -> date | None:
    """The day that a byline, a dateline or a line of its own gives near the top."""
    lines = [line for line in text[:3000].splitlines() if line.strip()]
    for line in lines[:_LINES_WITH_A_DATE]:
        opening = _DASH.split(line)[0] if _FULL_SENTENCE.search(line) else line
        is_label = len(opening) <= 100 and (len(opening.split()) <= 7 or not _FULL_SENTENCE.search(opening))
        if not is_label or read_amounts(opening):
            continue
        for period in read_periods(opening):
            is_whole_date = (
                re.search(r"\d{4}|/\d\d?/", period.span.text) and period.first_day == period.last_day
            )
            if is_whole_date and period.first_day:
                return period.first_day
    return None
