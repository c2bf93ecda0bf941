"""Puts a scope into words for a sentence: the claim's own where they are exact, and else the ledger's."""

import re
from collections.abc import Iterator

from grading.claims.ledger.label_words import LEGAL_FORMS, words
from grading.claims.ledger.matching import Fit
from grading.claims.ledger.measuring import Measurement
from grading.claims.ledger.scopes import Scope
from grading.claims.reading.results import Assertion

_TAKES_ARTICLE = re.compile(
    r"^(department|office|bureau|division)\b|\b(department|dept\.?|office|fund|program|project|center|zoo|jail|"
    r"defender|attorney|sheriff|bridge|board|commission)$",
    re.IGNORECASE,
)
_CODE = re.compile(r"^[\d.\s-]+(?=[A-Za-z])")
_IN_CAPITALS = re.compile(r"llc|llp|lp|pc|pllc|usa|[^aeiouy]+|[a-z]{1,2}")
_IN_LOWER_CASE = ("and", "of", "the", "for", "to", "in", "on", "at")


def subjects(assertion: Assertion, measurement: Measurement) -> Iterator[str]:
    """Best first. An empty one stands for the whole agency, or for all that a payee was paid."""
    scope = measurement.scope
    if scope.columns <= {"recipient"}:
        yield ""
        return
    stream = {word for phrase in measurement.book.only for word in words(phrase)} | {"money", "fund"}
    phrases = [p for p in assertion.subject.phrases if not set(words(p.text)) <= stream]
    if len(phrases) == 1:
        opens_sentence = phrases[0].start == assertion.quote.start and phrases[0].text[1:].islower()
        own = phrases[0].text.lower() if opens_sentence else phrases[0].text
    else:
        own = " ".join(t.text for t in assertion.subject.terms if not set(words(t.text)) <= stream)
    options = (with_article(own), _from_labels(scope))
    is_exact = len(phrases) == 1 and not scope.minor and (scope.fit < Fit.PART or len(scope.labels) > 1)
    is_shortened = any(
        len(word) <= 3 for _, text in scope.labels for word in text.split()[:1] if word.isalpha()
    )
    yield from dict.fromkeys(
        filter(None, options if is_exact or (is_shortened and not scope.minor) else options[::-1])
    )
    if "recipient" in scope.columns:
        yield ""


def with_article(name: str) -> str:
    return f"the {name}" if _TAKES_ARTICLE.search(name) and not name.lower().startswith("the ") else name


def _from_labels(scope: Scope) -> str:
    """ "Overtime Sworn in the Police Department". Empty if a column has several labels."""
    parts: list[str] = []
    for column in ("account", "description", "program", "department", "category", "fund"):
        names = {_cased(_CODE.sub("", name)) for name in scope.names(column)}
        if len(names) > 1:
            return ""
        parts += map(with_article, names)
    return " in ".join(dict.fromkeys(parts))


def _cased(label: str) -> str:
    def word(match: re.Match[str]) -> str:
        if match[0] in _IN_LOWER_CASE and match.start():
            return match[0]
        is_initials = _IN_CAPITALS.fullmatch(match[0]) and match[0] not in ("co", "st", *_IN_LOWER_CASE)
        return match[0].upper() if is_initials else match[0].capitalize()

    return re.sub(r"[a-z]+(?:'[a-z]+)?", word, label.lower()) if label.isupper() else label


def payee_of(measurement: Measurement) -> str:
    """Its name, or the words that all of several names have."""
    names = [_cased(name) for name in measurement.scope.names("recipient")]
    if len(names) < 2:
        return "".join(names)
    shortest, *others = sorted((re.findall(r"[^\s,/]+", name) for name in names), key=len)
    shared = (word for word in shortest if all(word.lower() in map(str.lower, name) for name in others))
    return " ".join(word for word in shared if word.lower().rstrip(".") not in LEGAL_FORMS)
