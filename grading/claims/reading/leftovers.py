"""Finds the words of a sentence that none of its assertions accounts for."""

from collections.abc import Iterator, Sequence
from functools import cache

from grading.claims.reading.pieces import Piece
from grading.claims.reading.results import Assertion, Span
from grading.claims.reading.tokens import Sentence
from grading.claims.reading.units import Unit
from grading.claims.reading.vocabulary import word_file, word_set

# The frame of any statement about money.
_FRAME = (
    *("determiner", "preposition", "conjunction", "auxiliary", "that", "contrast", "break", "versus", "than"),
    *("filler", "whole", "stage", "basis", "verb", "attribution", "person", "used"),
)


@cache
def listed(name: str) -> frozenset[str]:
    """The "partitive" or the "remeasuring" words, which count as left over whatever else they are."""
    return word_set(word_file("figures")[name])


def leftovers(
    sentence: Sentence, pieces: Sequence[Piece], assertions: Sequence[Assertion]
) -> tuple[Span, ...]:
    read = [span for assertion in assertions for span in _parts(assertion) if span]
    units = (unit for piece in pieces if not _is_set_apart(piece) for unit in (piece.opener, *piece.units))
    spans = (sentence.span(unit.start, unit.end) for unit in units if _may_matter(unit))
    return tuple(span for span in spans if not any(span.is_within(other) for other in read))


def _is_set_apart(piece: Piece) -> bool:
    return piece.is_cause or (piece.is_attribution and not piece.opener.has("subordinator"))


def _may_matter(unit: Unit) -> bool:
    is_listed = unit.text in listed("partitive") or unit.text in listed("remeasuring")
    return is_listed or (unit.value is None and not unit.has("edge", *_FRAME))


def _parts(assertion: Assertion) -> Iterator[Span | None]:
    yield from (assertion.recipient, assertion.payer, *assertion.subject.phrases)
    for subject in (assertion.whole, assertion.baseline.subject if assertion.baseline else None):
        yield from subject.phrases if subject else ()
