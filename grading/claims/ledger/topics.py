"""What an assertion is about, and how those words sit with a book that holds one part of the money."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from grading.claims.ledger.books import Book
from grading.claims.ledger.contents import Contents
from grading.claims.ledger.label_words import (
    GENERIC,
    LEGAL_FORMS,
    PADDING,
    PAYMENTS,
    PURCHASES,
    telling,
    words,
)
from grading.claims.ledger.matching import Fit, Wording
from grading.claims.ledger.scopes import Scope, find_scopes, united, whole_agency
from grading.claims.reading import term_for
from grading.claims.reading.results import Basis, Subject, Term
from ledgers.vocabulary import AgencyType, Stage

_FEDERAL = ("federal", "treasury", "congress", "fed", "washington", "us")
_FEDERAL_STREAMS = ("arpa", "rescue", "cares", "esser", "cdbg")
_OWN_WORK = {AgencyType.SCHOOL_DISTRICT: "education school", AgencyType.LIBRARY: "library"}
_MONEY = frozenset({"money", "fund", "funding", "dollar", "aid", "grant"})


@dataclass(frozen=True, slots=True)
class Topic:
    """With no subject, payee or payer it is the whole agency."""

    subject: Subject = field(default_factory=Subject)
    recipient: str = ""
    payer: str = ""
    basis: frozenset[Basis] = frozenset()
    stage: Stage | None = None
    # The assertion's own words, in which a book's `only` may be named.
    quote: str = ""
    # Words beside the subject that may narrow it further.
    beside: tuple[str, ...] = ()

    @property
    def is_whole(self) -> bool:
        return not (self.subject.terms or self.subject.refers_back or self.recipient or self.payer)

    @property
    def text(self) -> str:
        return " and ".join(filter(None, (self.recipient, self.subject_text))) or self.payer

    @property
    def subject_text(self) -> str:
        return ", ".join(phrase.text for phrase in self.subject.phrases) or self.subject.text


def scopes_in(book: Book, topic: Topic, volumes: Sequence[Contents]) -> list[Scope]:
    if topic.subject.refers_back and not topic.recipient:
        return []
    payee = _name_terms(topic.recipient)
    terms = () if topic.subject.refers_back else _with_initials_joined(topic.subject.terms)
    payer = () if _is_publisher(book, topic) else _payer_terms(topic.payer)

    def search(subject: Sequence[Term], key: str = "") -> list[Scope]:
        found = []
        for place, left in enumerate(_left_for_labels(book, topic, [*subject, *payer])):
            if payee or not all(term.optional for term in left):
                scopes = find_scopes(left, payee, volumes, book.government)
            else:
                scopes = [whole_agency(volumes)]
            found += [replace(scope, key=f"{key}{place} {scope.key}") for scope in scopes]
        return found

    scopes = search(terms)
    # In "equipment and services", the second word is not the whole agency.
    parts = [[s for s in search(part.terms) if s.labels and not s.minor] for part in topic.subject.parts]
    if parts and all(parts):
        nearest = [min(part, key=lambda scope: (not scope.organises, scope.fit)) for part in parts]
        both = [united(nearest, "parts"), united([s for part in parts for s in part], "parts union")]
        # "Building and Safety" is one department, where the ledger has one of that name.
        is_one_name = any(len(s.labels) == 1 and s.columns == {"department"} and s.organises for s in scopes)
        scopes += [] if is_one_name else both
    for word in topic.beside:
        if any(set(words(word)) & contents.labels.keys() for contents in volumes):
            scopes += [replace(scope, minor=True) for scope in search([*terms, Term(word)], f"{word} ")]
    bare = [term for term in terms if not (term.is_action or PADDING.issuperset(words(term.text)))]
    if (
        all(scope.minor for scope in scopes)
        and len(bare) < len(terms)
        and not all(term.optional for term in bare)
    ):
        scopes += [replace(scope, minor=True) for scope in search(bare, "bare ")]
    if payee and terms and not scopes:
        # A ledger seldom describes a payee's work in a reporter's words.
        scopes = [replace(scope, minor=True) for scope in search((), "payee ")]
    return [scope for scope in scopes or _payees_named(book, topic, volumes) if scope.headings]


def _payees_named(book: Book, topic: Topic, volumes: Sequence[Contents]) -> Iterator[Scope]:
    """The firm in "did business with Acme Paving", which only a ledger can tell from any other name."""
    for name in (phrase.text for phrase in topic.subject.phrases if phrase.text[0].isupper()):
        for scope in find_scopes((), _name_terms(name), volumes, book.government):
            if scope.columns == {"recipient"} and scope.fit <= Fit.WHOLE and scope.wording is Wording.SAME:
                yield replace(scope, key=f"{name} {scope.key}", minor=True)


def _with_initials_joined(terms: Sequence[Term]) -> tuple[Term, ...]:
    joined: list[Term] = []
    for is_letter, group in groupby(terms, lambda term: len(term.text) == 1 and term.text.isalpha()):
        run = list(group)
        joined += [Term("".join(term.text for term in run))] if is_letter else run
    return tuple(term for term in joined if words(term.text))


def _name_terms(name: str) -> list[Term]:
    said = [word for word in words(name) if word not in LEGAL_FORMS]
    needed = [word for word in said if word not in ("department", "office")]
    return [term_for(word) if len(needed) == 1 else Term(word) for word in needed or said]


def _payer_terms(payer: str) -> list[Term]:
    said = [word for word in words(payer) if word not in ("us", "government", "department")]
    if not said or said in (["fed"], ["congress"], ["federal"]):
        return [term_for("federal")] if payer else []
    return [Term(word) for word in said]


def _is_publisher(book: Book, topic: Topic) -> bool:
    """Whether the payer needs no label: it published the book, or the claim names its stream of money."""
    payer, publisher = set(words(topic.payer)), set(words(book.volumes[0].document.publisher))
    is_federal = bool(payer.intersection(_FEDERAL)) and bool(publisher.intersection(_FEDERAL))
    names_one_stream = names_stream(book, topic) and "grant" not in words(book.only[0])
    return bool(book.only) and (is_federal or names_one_stream or telling(list(payer)) <= publisher)


def _left_for_labels(book: Book, topic: Topic, terms: Sequence[Term]) -> Iterator[list[Term]]:
    """The terms that a label must match. Those naming the book or the government itself may need none."""
    stream = {word for phrase in book.only for word in words(phrase)}
    government = book.government
    own = set(words(f"{government.name} {government.subtype} {_OWN_WORK.get(government.type, '')}"))
    if government.type in (AgencyType.MUNICIPALITY, AgencyType.COUNTY, AgencyType.TOWNSHIP):
        # Oak Park's parks are not the whole village.
        said = {word for term in terms for word in words(term.text)}
        own = own if telling(words(government.short_name)) <= said else own & GENERIC
    is_named = names_stream(book, topic)
    if is_named:
        stream |= {"federal", *_MONEY}
    elif not stream.isdisjoint(_FEDERAL_STREAMS):
        stream.add("federal")
    outside_stream = [term for term in terms if not _is_among(term, stream)]
    left = [term for term in outside_stream if not _is_among(term, own)]
    options = [outside_stream, left] if is_named else [list(terms), outside_stream, left]
    yield from (option for place, option in enumerate(options) if option not in options[:place])


def _is_among(term: Term, known: set[str]) -> bool:
    spellings = (words(spelling) for spelling in (term.text, *term.alternatives))
    return not term.optional and any(said and telling(said) <= known for said in spellings)


def names_stream(book: Book, topic: Topic) -> bool:
    """Whether the words say that they are about the one part of the money that the book holds."""
    spellings = [spelling for term in topic.subject.terms for spelling in (term.text, *term.alternatives)]
    said = set(words(" ".join((topic.quote, *spellings))))
    return any(
        set(words(phrase)) - {"money", "fund", "plan", "act"} <= said for phrase in book.only if words(phrase)
    )


def holds_all_of(book: Book, topic: Topic, scope: Scope) -> bool:
    """Whether a claim on this scope can be about no money but the book's."""
    if not book.only or names_stream(book, topic):
        return True
    kinds = {word for phrase in book.only for word in words(phrase)}
    if kinds & (PAYMENTS | PURCHASES):
        return "recipient" in scope.columns and kinds <= PAYMENTS
    projects = scope.names("program") or scope.names("description")
    needed = [term for term in topic.subject.terms if not term.optional]
    return bool(projects) and (scope.fit <= Fit.WHOLE or (len(projects) == 1 and len(needed) > 1))
