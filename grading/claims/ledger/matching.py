"""Finds the labels that one term of a subject names, and how well it names them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise
from weakref import WeakKeyDictionary

from grading.claims.ledger.books import COLUMNS
from grading.claims.ledger.contents import Contents, Label
from grading.claims.ledger.label_words import (
    GENERIC,
    INITIALS,
    LEGAL_FORMS,
    may_shorten,
    segments,
    spells,
    telling,
    words,
)
from grading.claims.reading.results import Term

DEPARTMENT = COLUMNS.index("department")
RECIPIENT = COLUMNS.index("recipient")
_LONGEST_INITIALS = 6
_MOST_REMEMBERED = 50


class Wording(IntEnum):
    """How a label comes to stand for a term."""

    SAME = 0
    # Another name for the same thing: "law enforcement" for "police".
    OTHER_NAME = 1
    # It looks like an abbreviation that no list knows.
    GUESSED = 2


class Fit(IntEnum):
    """How much of a label the words name."""

    EXACT = 0
    # "Police" in "3100 Police Department"
    WHOLE = 1
    # "Sanitation" in "Public Works - Sanitation"
    SEGMENT = 2
    # "Overtime" in "Casework Overtime"
    PART = 3


@dataclass(frozen=True, slots=True)
class Match:
    wording: Wording
    # The label's words that the term accounts for.
    covers: frozenset[str]


_MATCHED: WeakKeyDictionary[Contents, dict[tuple[Term, str, bool], dict[Label, Match]]] = WeakKeyDictionary()


def matches(term: Term, contents: Contents, government: str, *, guess: bool = False) -> dict[Label, Match]:
    """Remembered for as long as the volume is, since each rereading of a sentence asks again."""
    known = _MATCHED.setdefault(contents, {})
    if (found := known.get((term, government, guess))) is None:
        if len(known) >= _MOST_REMEMBERED:
            known.clear()
        found = known[term, government, guess] = _matches(term, contents, government, guess=guess)
    return dict(found)


def _matches(term: Term, contents: Contents, government: str, *, guess: bool) -> dict[Label, Match]:
    spellings = [words(spelling) for spelling in (term.text, *term.alternatives)]
    covers = frozenset(word for said in spellings for word in (*said, "".join(said)))
    found = dict(_guesses(spellings[0], contents, government)) if guess else {}
    for place, said in reversed(list(enumerate(spellings))):
        match = Match(Wording.OTHER_NAME if place else Wording.SAME, covers)
        found |= dict.fromkeys(_holding(said, contents), match)
    return found


def _holding(said: Sequence[str], contents: Contents) -> set[Label]:
    if not said:
        return set()
    # "Public safety" is not any safety, and "debt service" not any debt. "Rescue plan" may be a rescue fund.
    needed = set(said) - {"plan", "act"} or set(said)
    each = set.intersection(*(contents.labels.get(word, set()) for word in needed))
    return each | contents.labels.get("".join(said), set())


def _guesses(said: Sequence[str], contents: Contents, government: str) -> Iterator[tuple[Label, Match]]:
    if not said:
        return
    forms = [
        [it for it in contents.words_by_initial.get(word[0], ()) if it == word or may_shorten(it, word)]
        for word in said
    ]
    held = [set().union(*(contents.labels[printed] for printed in options)) for options in forms]
    shortened = Match(Wording.GUESSED, frozenset(printed for options in forms for printed in options))
    yield from ((label, shortened) for label in set.intersection(*held))
    if len(said) == 1 and len(said[0]) <= _LONGEST_INITIALS:
        for label in contents.headings:
            name = words(label[1])
            if len(name) > 1 and label[0] in (DEPARTMENT, RECIPIENT) and spells(said[0], name, government):
                yield label, Match(Wording.GUESSED, frozenset(name))


def initialled(terms: Sequence[Term], contents: Contents, government: str) -> Iterator[tuple[Label, range]]:
    """Departments that a ledger gives by their initials, each with the run of terms that spells it out."""
    for label in contents.headings:
        if label[0] != DEPARTMENT or not (parts := segments(label[1])) or len(parts[0]) > 1:
            continue
        initials = label[1].split()[0].casefold().partition("‐")[0].replace(".", "")
        if len(initials) > _LONGEST_INITIALS or not label[1][: len(initials)].isupper():
            continue
        names = _names_for(initials, label, contents, government)
        for start in range(len(terms)):
            for end in range(start + 1, len(terms) + 1):
                run = [word for term in terms[start:end] for word in words(term.text)]
                others = terms[start].alternatives if end == start + 1 else ()
                is_named = any(telling(said) in names for said in (run, *map(words, others)))
                # Once CFD is known for Fire, it is not Finance too.
                is_open = not names or any(name <= set(run) or name >= telling(run) for name in names)
                if is_named or (is_open and len(run) > 1 and spells(initials, run, government)):
                    yield label, range(start, end)


def _names_for(initials: str, label: Label, contents: Contents, government: str) -> set[frozenset[str]]:
    """What a list, or the department's own programs, say that the initials stand for."""
    own = "".join(word[0] for word in words(government))
    listed = INITIALS.get(initials) or INITIALS.get(initials.removeprefix(own), "")
    programs = {words(heading.program) for heading in contents.headings[label]}
    names = [name for name in programs if len(name) > 1 and spells(initials, name, government)]
    return {telling(name) - set(words(government)) for name in (*names, words(listed)) if name}


def fit(label: str, covered: frozenset[str], contents: Contents) -> Fit:
    """`covered` holds the words of the claim, and those of the government's name."""

    def is_named(printed: Sequence[str]) -> bool:
        joined = {word for pair in pairwise(printed) if "".join(pair) in covered for word in pair}
        left = set(printed) - covered - joined - GENERIC - LEGAL_FORMS
        return bool(joined or covered.intersection(printed)) and all(word.isdigit() for word in left)

    names = contents.names_of(label)
    if any(covered.issuperset(words(name)) for name in names):
        return Fit.EXACT
    if any(is_named(words(name)) for name in names):
        return Fit.WHOLE
    is_segment = any(is_named(segment) for name in names for segment in segments(name))
    return Fit.SEGMENT if is_segment else Fit.PART
