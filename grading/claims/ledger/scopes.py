"""The sets of lines that a subject's words can mean. No amount of the claim is ever looked at."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product

from grading.claims.ledger.books import COLUMNS, Government, Heading
from grading.claims.ledger.contents import Contents, Label
from grading.claims.ledger.label_words import words
from grading.claims.ledger.matching import RECIPIENT, Fit, Match, Wording, fit, initialled, matches
from grading.claims.reading.results import Term
from ledgers.vocabulary import Measure

# The column that a word like "department" points to.
_POINTERS = {
    **dict.fromkeys(("department", "office", "bureau", "division"), ("department", "category", "program")),
    **dict.fromkeys(("program", "project", "initiative"), ("program", "description")),
    "fund": ("fund",),
    "account": ("account",),
}
_MOST_NAMESAKES = 3
_ORGANISING = frozenset({"department", "category", "program", "fund", "measure"})
_INCIDENTAL = frozenset({"fund", "account", "program", "description"})
# A source may state these beside its total. `sums` takes them only where it takes no other line.
_SUBTOTALS = frozenset(
    {Measure.GENERAL_FUND_EXPENDITURE, Measure.OPERATING_EXPENDITURE, Measure.SCHOOL_CURRENT_EXPENDITURE}
)
_MOST_PLACINGS = 32
_MOST_PAYEES = 8
_LABELS_SHOWN = 3


@dataclass(frozen=True, slots=True)
class Scope:
    headings: frozenset[Heading]
    # The same for the same reading of another year.
    key: str
    # The labels that the words were found in. None means the whole agency.
    labels: frozenset[Label] = frozenset()
    fit: Fit = Fit.WHOLE
    wording: Wording = Wording.SAME
    # The words point elsewhere, so it counts only where it bears the claim out.
    minor: bool = False

    @property
    def columns(self) -> frozenset[str]:
        return frozenset(COLUMNS[column] for column, _ in self.labels)

    @property
    def is_union(self) -> bool:
        return self.key.endswith("union")

    @property
    def organises(self) -> bool:
        """Whether it is a unit of the government, named in full."""
        return self.fit < Fit.PART and self.columns <= _ORGANISING

    @property
    def gathers(self) -> bool:
        """Whether a ledger would keep all of a thing's money here. A fund or account may hold just some."""
        return not self.labels or (self.fit < Fit.PART and not self.columns <= _INCIDENTAL)

    def names(self, column: str) -> list[str]:
        return sorted({" ".join(text.split()) for place, text in self.labels if COLUMNS[place] == column})

    @property
    def text(self) -> str:
        parts = []
        for column in COLUMNS:
            if names := self.names(column):
                more = f" and {len(names) - _LABELS_SHOWN:,} more" if len(names) > _LABELS_SHOWN else ""
                parts.append(f"{column}: {', '.join(names[:_LABELS_SHOWN])}{more}")
        return "; ".join(parts) or "all lines"


def whole_agency(volumes: Sequence[Contents]) -> Scope:
    headings = (heading for contents in volumes for heading in contents.lines)
    counted = (heading for heading in headings if not heading.memo or heading.measures & _SUBTOTALS)
    return Scope(frozenset(counted), "whole")


def united(scopes: Sequence[Scope], key: str) -> Scope:
    return Scope(
        frozenset().union(*(scope.headings for scope in scopes)),
        key,
        frozenset().union(*(scope.labels for scope in scopes)),
        max(scope.fit for scope in scopes),
        max(scope.wording for scope in scopes),
    )


@dataclass(frozen=True, slots=True)
class _Placed:
    """A heading, with the column that each term was found in."""

    heading: Heading
    fits: dict[int, Fit]
    wording: Wording


def find_scopes(
    terms: Sequence[Term],
    payee: Sequence[Term],
    volumes: Sequence[Contents],
    government: Government,
    *,
    guess: bool = False,
) -> list[Scope]:
    """One for each label column that the words fit, closely and loosely, and one for their union."""
    groups: dict[tuple[int, ...], list[_Placed]] = defaultdict(list)
    for contents in volumes:
        given = frozenset(words(" ".join((government.name, *(t.text for t in terms if t.optional)))))
        found = _found(terms, payee, contents, government.short_name, guess=guess)
        for columns, placed in _placings(found, given, contents):
            groups[columns].append(placed)
    scopes = [scope for columns in sorted(groups) for scope in _by_closeness(columns, groups[columns])]
    if not scopes:
        return [] if guess else find_scopes(terms, payee, volumes, government, guess=True)
    pointed = {column for term in terms if term.optional for column in _POINTERS.get(words(term.text)[0], ())}
    if len(groups) > 1:
        is_department = any(s.fit <= Fit.WHOLE and s.columns == {"department"} for s in scopes)
        scopes.append(replace(united(scopes, "union"), minor=is_department))
    if any(scope.fit < Fit.PART and scope.columns & pointed for scope in scopes):
        scopes = [replace(s, minor=s.is_union or not s.columns & pointed) for s in scopes]
    return scopes + _each_payee(scopes) + _each_namesake(scopes, terms) + _each_spelling(scopes, terms)


def _placings(
    found: Sequence[dict[Label, Match]], given: frozenset[str], contents: Contents
) -> Iterator[tuple[tuple[int, ...], _Placed]]:
    """`given` holds the words that a label may have besides the terms'."""
    if not found or not all(found):
        return
    fewest = min(found, key=lambda labels: sum(len(contents.headings[label]) for label in labels))
    fits: dict[tuple[str, frozenset[str]], Fit] = {}
    for heading in {heading for label in fewest for heading in contents.headings[label]}:
        own = list(enumerate(heading.labels))
        options = [[(label, labels[label]) for label in own if label in labels] for labels in found]
        for choice in islice(product(*options), _MOST_PLACINGS):
            covered: dict[Label, frozenset[str]] = {}
            for label, match in choice:
                covered[label] = covered.get(label, given) | match.covers
            for (_, text), said in covered.items():
                if (text, said) not in fits:
                    fits[text, said] = fit(text, said, contents)
            by_column = {column: fits[text, said] for (column, text), said in covered.items()}
            wording = max(match.wording for _, match in choice)
            yield tuple(label[0] for label, _ in choice), _Placed(heading, by_column, wording)


def _found(
    terms: Sequence[Term], payee: Sequence[Term], contents: Contents, government: str, *, guess: bool
) -> list[dict[Label, Match]]:
    """The labels that each term needing one can stand for."""
    found = [{} if term.optional else matches(term, contents, government, guess=guess) for term in terms]
    for label, run in initialled(terms, contents, government):
        for place in run:
            found[place].setdefault(label, Match(Wording.OTHER_NAME, frozenset(words(label[1])[:1])))
    paid = [matches(term, contents, government, guess=guess) for term in payee]
    in_own_column = [{label: m for label, m in labels.items() if label[0] == RECIPIENT} for labels in paid]
    if paid and set.intersection(*map(set, in_own_column)):
        paid = in_own_column
    elif shorter := _shorter_names(payee, in_own_column):
        paid = [shorter]
    return [labels for term, labels in zip(terms, found, strict=True) if not term.optional] + paid


def _shorter_names(payee: Sequence[Term], found: Sequence[dict[Label, Match]]) -> dict[Label, Match]:
    """Payees that a ledger gives by the start of their names: "CORIZON INC" for "Corizon Health"."""
    said = frozenset(word for term in payee for word in words(term.text))
    first = found[0] if found else {}
    return {
        label: Match(Wording.GUESSED, said)
        for label in first
        if fit(label[1], said, Contents(())) <= Fit.WHOLE
    }


def _by_closeness(columns: tuple[int, ...], group: list[_Placed]) -> Iterator[Scope]:
    best = {column: min(placed.fits[column] for placed in group) for column in columns}
    for limit in Fit:
        kept = [p for p in group if all(p.fits[column] <= max(limit, best[column]) for column in columns)]
        yield from _scope(kept, f"{columns} {limit.name}")
    yield from _scope([placed for placed in group if placed.wording is Wording.SAME], f"{columns} same words")


def _scope(kept: Sequence[_Placed], key: str) -> Iterable[Scope]:
    if kept:
        yield Scope(
            frozenset(placed.heading for placed in kept),
            key,
            frozenset((column, placed.heading.labels[column]) for placed in kept for column in placed.fits),
            max(fit for placed in kept for fit in placed.fits.values()),
            min(placed.wording for placed in kept),
        )


def _each_payee(scopes: Sequence[Scope]) -> list[Scope]:
    """ "Cigna" may be any one of the firms that bear the name, as well as all of them."""
    widest = max((s for s in scopes if "recipient" in s.columns), key=lambda s: len(s.headings), default=None)
    payees = sorted(text for column, text in widest.labels if column == RECIPIENT) if widest else []
    if not widest or not 1 < len(payees) <= _MOST_PAYEES:
        return []
    return [_under_one_label(widest, (RECIPIENT, payee)) for payee in payees]


def _each_namesake(scopes: Sequence[Scope], terms: Sequence[Term]) -> list[Scope]:
    """ "Juvenile probation" may be either of two departments whose names begin so, as well as both."""
    said = tuple(word for term in terms if not term.optional for word in words(term.text))
    for scope in scopes if len(said) > 1 else ():
        is_of_few = scope.columns == {"department"} and 1 < len(scope.labels) <= _MOST_NAMESAKES
        if is_of_few and all(words(text)[: len(said)] == said for _, text in scope.labels):
            return [_under_one_label(scope, label) for label in sorted(scope.labels)]
    return []


def _each_spelling(scopes: Sequence[Scope], terms: Sequence[Term]) -> list[Scope]:
    """A claim that quotes one label in full may mean it alone, and not its near-copies too."""
    said = {word for term in terms for word in words(term.text)}
    found: dict[Label, Scope] = {}
    for scope in scopes if len(said) > 1 else ():
        if len(scope.columns) == 1 and len(scope.labels) > 1:
            found |= {label: scope for label in scope.labels if set(words(label[1])) == said}
    return [_under_one_label(found[label], label) for label in sorted(found)]


def _under_one_label(scope: Scope, label: Label) -> Scope:
    column, text = label
    return replace(
        scope,
        headings=frozenset(heading for heading in scope.headings if heading.labels[column] == text),
        key=f"{COLUMNS[column]} {text}",
        labels=frozenset(other for other in scope.labels if other[0] != column or other == label),
        minor=True,
    )
