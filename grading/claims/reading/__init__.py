"""Reads English sentences about public money into assertions. It knows no ledger and imports no Django.

`read` does the whole job, and the other functions read one kind of thing from any text. The work runs
tokens → units → pieces → clauses → statements → assertions, with a module for each step, and every word
that the readers know is listed in words/.
"""

from dataclasses import replace
from datetime import date

from grading.claims.reading.agencies import find_agencies
from grading.claims.reading.amounts import find_amounts
from grading.claims.reading.assertions import overall_type, read_sentence
from grading.claims.reading.periods import find_periods
from grading.claims.reading.places import find_dateline
from grading.claims.reading.proportions import find_proportions
from grading.claims.reading.results import (
    AgencyMention,
    Amount,
    Assertion,
    Gazetteer,
    Period,
    Proportion,
    Reading,
    SentenceType,
    Subject,
)
from grading.claims.reading.sentences import is_english, split_sentences
from grading.claims.reading.stages import stage_cue, stage_of
from grading.claims.reading.subjects import find_subject, term_for, without_purpose
from grading.claims.reading.tagging import read_units
from grading.claims.reading.tokens import Sentence
from grading.claims.reading.vocabulary import stem
from ledgers.vocabulary import Stage

__all__ = [
    "is_english",
    "read",
    "read_agencies",
    "read_amounts",
    "read_periods",
    "read_proportions",
    "read_sentence",
    "read_stage",
    "read_subject",
    "split_sentences",
    "stem",
    "term_for",
]


def read(text: str, *, today: date | None = None, gazetteer: Gazetteer | None = None) -> Reading:
    """Reads a claim of one or a few sentences. `today` is the day on which it was made."""
    if not is_english(text):
        return Reading(text, SentenceType.FACTUAL, english=False)
    readings = [read_sentence(text, span, today, gazetteer) for span in split_sentences(text)]
    dateline = next((reading.dateline for reading in readings if reading.dateline), None)
    assertions = tuple(
        _placed(assertion, dateline) for reading in readings for assertion in reading.assertions
    )
    return Reading(
        text,
        overall_type([item.type for item in assertions] or [reading.type for reading in readings]),
        assertions,
        tuple(mention for reading in readings for mention in reading.agencies),
        tuple(period for reading in readings for period in reading.periods),
        dateline,
        next((reading.attribution for reading in readings if reading.attribution), None),
    )


def _placed(assertion: Assertion, dateline: AgencyMention | None) -> Assertion:
    agency = assertion.agency
    if dateline and agency and not agency.state and agency.place.casefold() == dateline.place.casefold():
        return replace(assertion, agency=replace(agency, state=dateline.state))
    return assertion


def read_amounts(text: str) -> list[Amount]:
    sentence = Sentence(text)
    find_proportions(sentence)
    return [found.value for found in find_amounts(sentence)]


def read_proportions(text: str) -> list[Proportion]:
    return [found.value for found in find_proportions(Sentence(text))]


def read_periods(text: str, today: date | None = None) -> list[Period]:
    sentence = Sentence(text)
    find_amounts(sentence)
    return [found.value for found in find_periods(sentence, today)]


def read_agencies(text: str, gazetteer: Gazetteer | None = None) -> list[AgencyMention]:
    sentence = Sentence(text)
    find_dateline(sentence)
    find_amounts(sentence)
    find_periods(sentence, None)
    return [found.value for found in find_agencies(sentence, gazetteer)]


def _knows_no_agency(mention: AgencyMention) -> bool:
    return False


def read_subject(text: str, gazetteer: Gazetteer | None = None) -> Subject:
    """The words that narrow the scope. A bare place name is one of them unless the gazetteer knows it."""
    sentence = Sentence(text)
    return find_subject(sentence, without_purpose(read_units(sentence, None, gazetteer or _knows_no_agency)))


def read_stage(text: str) -> Stage | None:
    cue = stage_cue(read_units(Sentence(text), None, _knows_no_agency))
    return stage_of(cue) if cue else None
