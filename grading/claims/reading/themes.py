"""What a sentence with no figure is about, for the sentences after it to refer to."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from grading.claims.reading.results import AgencyMention, Span, Subject
from grading.claims.reading.subjects import find_subject
from grading.claims.reading.tagging import read_units
from grading.claims.reading.tokens import Sentence
from grading.claims.reading.units import first


@dataclass(frozen=True, slots=True)
class Theme:
    # Its grammatical subject, if that is a part of a government's work.
    subject: Subject | None
    # The last name in it that is no government's or person's.
    name: Span | None


def read_theme(text: str, agencies: Sequence[AgencyMention]) -> Theme:
    """`agencies` are those already found in the sentence."""
    sentence, known = Sentence(text, 0, len(text)), {mention.name for mention in agencies}
    units = read_units(sentence, None, lambda mention: mention.name in known)
    head = list(takewhile(lambda unit: not unit.has("acts", "auxiliary", "relative"), units))
    is_work = len(head) < len(units) and first(head, "topic", "name", "optional")
    subject = find_subject(sentence, head) if is_work else Subject()
    name = first([unit for unit in units[::-1] if not unit.has("optional")], "name")
    return Theme(
        subject if subject.terms and not subject.refers_back else None,
        sentence.span(name.start, name.end) if name else None,
    )
