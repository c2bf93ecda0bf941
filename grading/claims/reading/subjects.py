"""Reads what the money was for. Filler goes, and every word that could narrow the scope stays."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from grading.claims.reading.lexicon import FUNCTION_WORDS, is_function_word, tags_of
from grading.claims.reading.results import Span, Subject, Term
from grading.claims.reading.tokens import Sentence
from grading.claims.reading.units import Unit, after, at, before
from grading.claims.reading.vocabulary import Phrases, word_file, word_set

_NOT_SUBJECT = (
    "acts",
    "filler",
    "whole",
    "rate",
    "person",
    "period",
    "amount",
    "proportion",
    "multiple",
    "break",
    "used",
    "participle",
)
_CUES = (
    "stage.noun",
    "direction.noun",
    "direction.comparative",
    "direction.superlative",
    "basis",
    "prediction",
    "opinion",
    "anecdote",
    "denial",
    "cause",
    "attribution",
)
_FOR = ("on", "for", "toward", "towards", "into", "at")
_SOME = ("a", "an", "one", "some", "several")
_INITIALS = {"pd": "police", "fd": "fire"}


@cache
def _everyday() -> Phrases[tuple[str, ...]]:
    subjects = word_file("subjects")["subjects"]
    return Phrases(
        (name, tuple(subject["ledger"]))
        for subject in subjects
        for name in (*subject["ledger"], *subject["everyday"])
    )


@cache
def _listed(name: str) -> frozenset[str]:
    return word_set(word_file("subjects")[name])


def term_for(text: str) -> Term:
    """A word or phrase in lower case, with the other names that ledgers have for it."""
    words = text.replace("-", " ").replace("'s", " 's").split()
    found = _everyday().match(words, 0)
    names = found[1][0] if found and found[0] == len(words) else ()
    # "LAPD", "CFD"
    if not names and 3 <= len(text) <= 5 and text[-2:] in _INITIALS:
        names = (_INITIALS[text[-2:]], *term_for(_INITIALS[text[-2:]]).alternatives)
    return Term(text, tuple(name for name in names if name != text), text in _listed("optional"))


def _terms(sentence: Sentence, start: int, end: int) -> Iterator[Term]:
    index = start
    while index < end:
        found = _everyday().match(sentence.words, index, end)
        stop = found[0] if found else index + 1
        text = " ".join(word for word in sentence.words[index:stop] if word != "-").replace(" '", "'")
        is_noise = not text[:1].isalnum() or is_function_word(text) or text in ("inc", "llc", "co", "corp")
        if found or not is_noise:
            optional = "basis.operating" in tags_of(text) or "stage.noun.obligated" in tags_of(text)
            yield Term(text, optional=True) if optional else term_for(text)
        index = stop


def _narrows(units: Sequence[Unit], index: int) -> bool:
    unit = units[index]
    earlier, later = before(units, index, "determiner", "filler"), at(units, index + 1)
    if unit.has("used"):
        return False
    if unit.has("name", "excluding") or (unit.has("topic", "money", "optional") and not unit.has("acts")):
        return True
    if unit.has("acts"):
        # A verb that no list knows describes the noun before it: "roads damaged by floods".
        return (
            unit.has("word")
            and earlier.has("word", "topic")
            and later.has("preposition")
            and any(other.has("amount") for other in units[:index])
        )
    if unit.has("stage.noun") and not unit.has("stage.noun.none", "stage.noun.disbursed"):
        is_bought = at(units, index - 1).text in _FOR and not unit.has("stage.noun.authorized")
        return is_bought or (
            later.has("optional") and later.text.startswith(("office", "department", "division", "bureau"))
        )
    if unit.has("agency"):
        return False
    if unit.has("also_bought") and (earlier.text in _FOR or at(units, index - 1).has("topic")):
        return True
    # A ledger may have a unit called "Fire Operations".
    if unit.text == "operations":
        return at(units, index - 1).has("topic")
    return not unit.has(*FUNCTION_WORDS, *_NOT_SUBJECT, *_CUES, "verb")


def without_purpose(units: Sequence[Unit]) -> list[Unit]:
    """Drops "to fight crime" where a subject is already named, and otherwise only the verb."""
    kept: list[Unit] = []
    named = False
    for index, unit in enumerate(units):
        if unit.has("purpose") and at(units, index - 1).text == "to":
            if named and unit.has("purpose.aim"):
                return kept + [other for other in units[index:] if other.has("period")]
            continue
        named = (named or _narrows(units, index)) and not unit.has("amount")
        kept.append(unit)
    return kept


def find_subject(sentence: Sentence, units: Sequence[Unit]) -> Subject:
    # Each phrase is a list of the things that "and" joins in it.
    phrases: list[list[list[Unit]]] = []
    is_open = False
    for index, unit in enumerate(units):
        if _narrows(units, index):
            if not is_open:
                phrases.append([[]])
            phrases[-1][-1].append(unit)
            is_open = True
        elif is_open and unit.has("conjunction", "comma"):
            phrases[-1].append([])
        elif unit.has("preposition", "acts", "auxiliary", "amount", "period") and (
            not is_open or phrases[-1][-1]
        ):
            is_open = False
    spans = tuple(_span(sentence, [unit for item in phrase for unit in item]) for phrase in phrases)
    read = [[_item_terms(sentence, item) for item in phrase if item] for phrase in phrases]
    terms = _distinct([term for phrase in read for item in phrase for term in item])
    if terms and all(term.optional for term in terms):
        return Subject((Term(spans[0].text.lower()),), spans, refers_back=True)
    return Subject(terms, spans, _parts(read, spans), refers_back=not terms and _points_back(units))


def _item_terms(sentence: Sentence, units: list[Unit]) -> list[Term]:
    """ "A park" and "road projects" are only a part of what Parks or Highways spend."""
    terms = _terms_of(sentence, units)
    named = [term for term in terms if not term.optional]
    if (
        len(named) != 1
        or not units[0].has("topic")
        or units[0].has("money")
        or sentence.is_capitalized(units[0].start)
    ):
        return terms
    is_one_of_many = sentence.word(units[0].start - 1) in _SOME and sentence.word(units[0].start - 2) in _FOR
    is_works = terms[-1].text in ("project", "projects") and "arpa" not in named[0].alternatives
    if is_works:
        return [*terms[:-1], Term(terms[-1].text)]
    is_named_body = terms[-1].text in ("department", "force", "office", "system", "fund")
    return (
        [Term(f"{sentence.word(units[0].start - 1)} {named[0].text}")]
        if is_one_of_many and not is_named_body
        else terms
    )


def _terms_of(sentence: Sentence, units: list[Unit]) -> list[Term]:
    return [
        replace(term, is_action=unit.has("action"))
        for unit in units
        for term in ([Term(unit.text)] if unit.has("excluding") else _terms(sentence, unit.start, unit.end))
    ]


def _span(sentence: Sentence, units: list[Unit]) -> Span:
    return sentence.span(min(unit.start for unit in units), max(unit.end for unit in units))


def _distinct(terms: Sequence[Term]) -> tuple[Term, ...]:
    return tuple(dict.fromkeys(terms))


def _points_back(units: Sequence[Unit]) -> bool:
    # What was "wasted", or paid to "him", is never the agency's whole spending.
    if any(unit.text in ("wasted", "squandered", "him", "them") for unit in units):
        return True
    return any(
        unit.text in _FOR
        and after(units, index).text in ("it", "them", "that", "this")
        and not after(units, index + 1).has("word", "topic", "stage.noun", "filler")
        for index, unit in enumerate(units)
    )


def _parts(phrases: list[list[list[Term]]], spans: tuple[Span, ...]) -> tuple[Subject, ...]:
    listed = next((phrase for phrase in phrases if len(phrase) > 1), None)
    if not listed or not all(listed):
        return ()
    shared = [term for phrase in phrases if phrase is not listed for item in phrase for term in item]
    # "Police and fire overtime" is two kinds of overtime.
    common = [term for term in listed[-1][1:] if term.text in _listed("accounts") or term.optional]
    return tuple(Subject(_distinct([*item, *common, *shared]), spans) for item in listed)


def joined(*subjects: Subject) -> Subject:
    """The subject that all of these narrow together."""
    named = [subject for subject in subjects if subject.terms and not subject.refers_back]
    if not named:
        return next((subject for subject in subjects if subject.refers_back), Subject())
    terms = _distinct([term for subject in named for term in subject.terms])
    spans = tuple(dict.fromkeys(span for subject in named for span in subject.phrases))
    listed = next((subject for subject in named if subject.parts), Subject())
    shared = [term for term in terms if term not in listed.terms]
    return Subject(
        terms, spans, tuple(Subject(_distinct([*part.terms, *shared]), spans) for part in listed.parts)
    )
