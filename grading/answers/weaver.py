"""The pipeline: read the question, compose, verify the finished text, and refuse what does not stand."""

import datetime
from dataclasses import replace

from django.utils import timezone

from grading.answers.binding import bind
from grading.answers.composing import compose
from grading.answers.composing.drafts import Draft
from grading.answers.questions import read_question
from grading.answers.results import Answer, Refused, Rung
from grading.answers.verifier import Verifier, citation_fault, miscited, without_tokens
from grading.claims.checker import LONGEST_CLAIM, Checker, require_plausible, without_markup
from grading.claims.reading import is_english
from ledgers.errors import BadInput

LONGEST_TEXT = LONGEST_CLAIM
# Citations do not count toward a text's length, up to this many times the limit.
_ROOM_FOR_TOKENS = 4


def ask(text: str, *, agency: str | None = "", date: datetime.date | None = None) -> Answer:
    """`agency` is the one that "the city" means, and `date` the day that "last year" counts from."""
    text = _admitted(text, len(text), "question", date)
    checker = Checker()
    chosen = checker.chosen(agency)
    question = read_question(text, date or timezone.localdate(), checker.gazetteer)
    try:
        return publish(compose(question, checker, chosen))
    except Refused as refused:
        return Answer(refusal=str(refused), suggestions=refused.suggestions)


def publish(draft: Draft) -> Answer:
    """Raises Refused unless the verifier finds every figure and citation sound."""
    figures = Verifier().grade(draft.text, draft.bindings, draft.names)
    if fault := citation_fault(draft.text, figures):
        raise Refused(fault)
    for source in draft.sources:
        if fault := citation_fault(source, ()):
            raise Refused(fault)
    if any(figure.grade is Rung.CONFLICT for figure in figures):
        raise Refused(
            "A figure in our answer was in conflict with the ledger on recomputing, so we withhold it."
        )
    if miscited(draft.text, figures):
        raise Refused("A citation in our answer did not name its figure's records, so we withhold it.")
    disclosures = list(draft.disclosures)
    if any(figure.grade is Rung.DERIVED for figure in figures):
        disclosures.append("A derived figure is our own arithmetic, and is printed in no filing.")
    return Answer(draft.text, figures, tuple(disclosures), agencies=tuple(draft.agencies))


def verify(text: str, *, agency: str | None = "", date: datetime.date | None = None) -> Answer:
    """Grades each figure of anyone's text. A conflict is reported, where in our own it would be withheld."""
    is_vast = len(text) > _ROOM_FOR_TOKENS * LONGEST_TEXT
    length = len(text if is_vast else " ".join(without_tokens(text).split()))
    text = _admitted(text, length, "text", date)
    bound = bind(without_tokens(text), Checker(), agency, date)
    figures = Verifier().grade(text, bound.bindings, bound.names)
    if fault := citation_fault(text, figures):
        return Answer(text, refusal=fault)
    wrong = {
        figure: replace(
            figure, grade=Rung.CONFLICT, note=f"Its records are not from the load that {token} names."
        )
        for figure, token in miscited(text, figures)
        if figure.grade.number > Rung.NO_VERIFIED_SOURCE.number
    }
    figures = tuple(wrong.get(figure, figure) for figure in figures)
    return Answer(text, figures, tuple(bound.disclosures), agencies=tuple(bound.agencies))


def _admitted(text: str, length: int, noun: str, date: datetime.date | None) -> str:
    if length > LONGEST_TEXT:
        raise BadInput(f"the {noun} has {length:,} characters, past the limit of {LONGEST_TEXT:,} characters")
    require_plausible(date)
    text = without_markup(text)
    if not text:
        raise BadInput(f"there is no {noun}; give some words about a government's money")
    if not is_english(text):
        raise BadInput(f"the {noun} does not look like English, which is the only language that we read")
    return text
