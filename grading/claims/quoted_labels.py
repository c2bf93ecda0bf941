"""Reads a claim again with the ledger's own labels kept whole.

A label can hold anything: a dash that would end a clause, a year, a town's name, a word like "Revenue".
The reader knows no ledger, so each such label is hidden behind one plain word while it reads.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, fields, is_dataclass, replace
from string import ascii_lowercase
from typing import Any

from grading.claims.ledger.books import Government, Volume
from grading.claims.ledger.contents import Label
from grading.claims.ledger.label_words import LEGAL_FORMS, words
from grading.claims.ledger.matching import RECIPIENT
from grading.claims.ledger.measuring import Library
from grading.claims.reading import term_for
from grading.claims.reading.results import Reading, Span, Term
from ledgers.vocabulary import FilingKind

_ALIKE = str.maketrans("‐–—’", "---'")
_LEGAL_ENDING = re.compile(rf"(?:,? (?:{'|'.join(LEGAL_FORMS)})\.?)+$")
_SHORTEST = 4
_LATEST = 2
# The reader takes these as a basis, and loses nothing by it.
_BASES = frozenset(words("general corporate fund"))


@dataclass(frozen=True, slots=True)
class _Quoted:
    span: Span
    is_payee: bool


def labels_at_hand(library: Library, government: Government, reading: Reading) -> Iterator[Label]:
    """Those of its own ledgers, in the years that the text mentions or else the latest."""
    years = {period.year or (period.last_day.year if period.last_day else 0) for period in reading.periods}
    for book in library.books(government):
        if book.kind is FilingKind.LEDGER:
            mentioned: Sequence[Volume] = [v for v in book.volumes if v.fiscal_year in years]
            for volume in mentioned or book.volumes[-_LATEST:]:
                yield from library.contents(volume).headings


def read_again(reading: Reading, labels: Iterable[Label], read: Callable[[str], Reading]) -> Reading | None:
    """None when the text quotes no label that the first reading broke up."""
    quoted = list(_broken_up(reading, labels))[: len(ascii_lowercase)]
    text, terms = reading.text, {}
    for letter, each in zip(ascii_lowercase, quoted, strict=False):
        stand_in = "zq".ljust(len(each.span.text), letter)
        terms[stand_in] = _terms(each.span.text)
        shown = stand_in.capitalize() if each.is_payee else stand_in
        text = text[: each.span.start] + shown + text[each.span.end :]
    return replace(_restored(read(text), reading.text, terms), text=reading.text) if quoted else None


def _plain(text: str) -> str:
    return " ".join(text.lower().translate(_ALIKE).split())


def _broken_up(reading: Reading, labels: Iterable[Label]) -> Iterator[_Quoted]:
    text, whole = reading.text.translate(_ALIKE), _plain(reading.text)
    found: dict[str, bool] = {}
    for column, label in labels:
        name = _LEGAL_ENDING.sub("", _plain(label)) if column == RECIPIENT else _plain(label)
        if len(name) >= _SHORTEST and name in whole:
            found[name] = found.get(name, True) and column == RECIPIENT
    taken = [assertion.amount.span for assertion in reading.assertions if assertion.amount]
    for name in sorted(found, key=lambda name: (-len(name), name)):
        for match in re.finditer(rf"(?<!\w){re.escape(name)}(?!\w)", text, re.IGNORECASE):
            span = Span(*match.span(), reading.text[match.start() : match.end()])
            is_free = all(span.end <= other.start or other.end <= span.start for other in taken)
            is_name = " " in name or (span.text[0].isupper() and span.start > 0)
            if is_free and is_name and not name.isdigit():
                taken.append(span)
                if not _was_read(reading, span):
                    yield _Quoted(span, found[name])


def _was_read(reading: Reading, span: Span) -> bool:
    said = set(words(span.text)) - LEGAL_FORMS
    for assertion in reading.assertions:
        payee = assertion.recipient.text if assertion.recipient else ""
        if said <= _BASES or said <= set(words(assertion.subject.text)) or said <= set(words(payee)):
            return True
    # With no other government in the sentence, it is the one that the claim is about.
    return len(reading.agencies) == 1 and reading.agencies[0].span == span


def _terms(label: str) -> tuple[Term, ...]:
    terms = tuple(term_for(word) for word in re.findall(r"[^\W_]+(?:'\w+)?", _plain(label)) if words(word))
    return tuple(Term(term.text) for term in terms) if all(term.optional for term in terms) else terms


def _restored(value: Any, text: str, terms: dict[str, tuple[Term, ...]]) -> Any:
    """The same reading, with the labels back in its spans and terms."""
    if isinstance(value, Span):
        return replace(value, text=text[value.start : value.end])
    if isinstance(value, tuple):
        each = (
            terms.get(x.text, (x,)) if isinstance(x, Term) else (_restored(x, text, terms),) for x in value
        )
        return tuple(item for items in each for item in items)
    if is_dataclass(value) and not isinstance(value, type):
        return replace(
            value, **{f.name: _restored(getattr(value, f.name), text, terms) for f in fields(value)}
        )
    return value
