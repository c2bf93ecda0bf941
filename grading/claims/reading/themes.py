"""What a sentence with no figure is about, for the sentences after it to refer to."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from grading.claims.reading.results import AgencyMention, Span, Subject
from grading.claims.reading.subjects import find_subject
from grading.claims.reading.tagging import read_units
from grading.claims.reading.tokens import Sentence
from grading.claims.reading.units import at, first


@dataclass(frozen=True, slots=True)
class Theme:
    # Its grammatical subject or complement, if that is a part of a government's work.
    subject: Subject | None
    # The names in it that are no government's or person's, the last first.
    names: tuple[Span, ...]


def read_theme(text: str, agencies: Sequence[AgencyMention]) -> Theme:
    """`agencies` are those already found in the sentence."""
    sentence, known = Sentence(text, 0, len(text)), {mention.name for mention in agencies}
    units = read_units(sentence, None, lambda mention: mention.name in known)
    head = list(takewhile(lambda unit: not unit.has("acts", "auxiliary", "relative"), units))
    rest = units[len(head) :]
    # "One bright spot is the library" is about the library.
    complement = list(takewhile(lambda unit: not unit.has("acts", "break", "relative"), rest[1:]))
    parts = (head, complement) if at(rest, 0).has("auxiliary") else (head,)
    subjects = (find_subject(sentence, part) for part in parts if first(part, "topic", "name", "optional"))
    subject = next((it for it in subjects if it.terms and not it.refers_back), None)
    names = (unit for unit in units[::-1] if unit.has("name") and not unit.has("optional"))
    return Theme(subject, tuple(sentence.span(name.start, name.end) for name in names))
