"""Carries a subject on to sentences that leave it unsaid: "it spent", "the department", "that is up 9%"."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from grading.claims.articles.passages import Passage
from grading.claims.articles.referents import same_period
from grading.claims.reading import read_subject
from grading.claims.reading.assertions import as_change
from grading.claims.reading.results import (
    Assertion,
    AssertionKind,
    FigureKind,
    MentionKind,
    Side,
    Span,
    Subject,
    Term,
)
from grading.claims.reading.subjects import joined
from grading.claims.reading.themes import read_theme
from grading.claims.reading.vocabulary import word_file, word_set
from ledgers.vocabulary import Stage

_DEPARTMENT = re.compile(
    r"\b(?:Department|Bureau|Office) of (?:[A-Z][\w']+(?: and | & | )?){1,4}"
    r"|\b(?:[\w'’]+ (?:and|&) )?(?:[Pp]ublic )?[\w'’]+ (?:[Dd]epartment|[Oo]ffice|[Bb]ureau)\b"
)
_PRONOUN = re.compile(r"\b(?:it|its|they|their|them)\b", re.IGNORECASE)
# A sum this many times the one before is not another figure for the same thing.
_OUT_OF_SCALE = 50
_REMEMBERED = 6


@cache
def _accounts() -> frozenset[str]:
    return word_set([*word_file("subjects")["accounts"], "sworn"])


def _is_account(term: Term) -> bool:
    return not _accounts().isdisjoint([term.text, *term.alternatives[:1]])


def required(subject: Subject) -> frozenset[str]:
    """The subject's words, so that two ways of saying it compare equal."""
    return frozenset(min([term.text, *term.alternatives]) for term in subject.terms if not term.optional)


def is_level(assertion: Assertion) -> bool:
    is_figure = assertion.kind is AssertionKind.FIGURE and assertion.figure is FigureKind.LEVEL
    return is_figure and assertion.amount is not None and bool(assertion.amount.cents)


class Subjects:
    def __init__(self) -> None:
        self._recent: list[Assertion] = []
        # The levels of the last sentence that gave any, and of the one before if it gave just one.
        self._levels: list[Assertion] = []
        self._department = Subject()
        self._payee: Span | None = None
        # The sentences since the last figure.
        self._asides: list[Passage] = []

    def meant_by(self, assertion: Assertion, passage: Passage) -> list[Assertion]:
        """Each scope that the words allow, the likeliest first."""
        cues, own = passage.cues, assertion.subject
        previous = self._recent[-1] if self._recent else None
        is_bare = (not own.terms or own.refers_back) and not assertion.recipient
        role = cues.get("thread.payee") or next(filter(_is_role, own.phrases), None)
        if role and not assertion.recipient and (payees := self._payees()):
            return [_for_payee(assertion, role, payee) for payee in payees]
        if "thread.paid" in cues and not assertion.recipient and (payees := self._payees()):
            paid = [_for_payee(assertion, cues["thread.paid"], payee) for payee in payees[:2]]
            return [*paid, assertion]
        if "thread.sum" in cues and len(self._levels) > 1 and (is_bare or len(required(own)) <= 2):
            is_counted = not is_bare and own.terms[0].text in cues["thread.sum"].text.lower()
            if is_bare or is_counted or len(required(own)) == 1:
                return [self._summed(assertion) if is_bare or is_counted else assertion]
        if is_bare and (theme := self._theme_for(assertion, passage)):
            about = replace(assertion, subject=theme)
            otherwise = self._carried(assertion, previous, passage) if previous else [assertion]
            points_back = own.refers_back or _PRONOUN.search(passage.span.text)
            return [about, *otherwise] if points_back else [*otherwise, about]
        cue = cues.get("thread.department")
        if cue and self._department.terms and f"{cue.text} of " not in passage.span.text:
            inside = replace(assertion, subject=joined(self._department, own))
            return (
                [inside]
                if is_bare or all(term.optional or _is_account(term) for term in own.terms)
                else [inside, assertion]
            )
        if not previous or not (assertion.about_money or "thread.continues" in cues or is_bare):
            return [assertion]
        if is_bare:
            return self._carried(assertion, previous, passage)
        if longer := self._shortened_from(own, passage.span.text):
            return [replace(assertion, subject=longer)]
        if "thread.part" in cues:
            part = replace(assertion, stage=assertion.stage or previous.stage)
            return [replace(part, subject=joined(previous.subject, own)), part]
        if (
            self._department.terms
            and own.terms
            and all(term.optional or _is_account(term) for term in own.terms)
        ):
            return [replace(assertion, subject=joined(self._department, own)), assertion]
        return [assertion]

    def _theme_for(self, assertion: Assertion, passage: Passage) -> Subject | None:
        """After "The jail was an exception", or under the subhead "The jail", "it" is the jail."""
        opening = passage.span.text[: assertion.quote.start]
        if assertion.subject.refers_back and (theme := read_theme(opening, passage.reading.agencies).subject):
            return theme
        near = (it for it in self._asides[::-1] if passage.paragraph - it.paragraph <= 1)
        themes = (
            read_theme(it.span.text, it.reading.agencies).subject for it in near if not it.reading.assertions
        )
        return next(filter(None, themes), None)

    def _payees(self) -> list[Span]:
        """A firm named since the last figure comes before the one that was last paid."""
        named = (read_theme(aside.span.text, aside.reading.agencies).names for aside in self._asides[::-1])
        return [*next(filter(None, named), ())[:2], *filter(None, [self._payee])]

    def _shortened_from(self, own: Subject, sentence: str) -> Subject | None:
        """ "The reforms" are the public safety reforms of a sentence before."""
        is_definite = bool(own.phrases) and sentence[: own.phrases[0].start].lower().endswith(
            ("the ", "those ", "that ", "these ", "this ")
        )
        if not is_definite or any(term.alternatives for term in own.terms):
            return None
        return next(
            (item.subject for item in self._recent[::-1] if required(own) < required(item.subject)), None
        )

    def _carried(self, assertion: Assertion, previous: Assertion, passage: Passage) -> list[Assertion]:
        cues = passage.cues
        keeps_stage = assertion.stage or assertion.stage_words or "thread.cost" in cues
        keeps_stage = keeps_stage or assertion.figure not in (
            FigureKind.LEVEL,
            FigureKind.CHANGE,
            FigureKind.SHARE,
            FigureKind.PER_RESIDENT,
        )
        carried = replace(
            assertion,
            subject=previous.subject,
            recipient=previous.recipient,
            stage=assertion.stage if keeps_stage else previous.stage,
            about_money=previous.about_money,
        )
        if carried.recipient and carried.stage is Stage.RECEIVED:
            carried = replace(carried, stage=Stage.DISBURSED)
        carried = self._measured(carried)
        if "thread.continues" in cues or assertion.subject.refers_back:
            return [carried]
        is_other_flow = (carried.stage is Stage.RECEIVED) != (previous.stage is Stage.RECEIVED)
        is_other_kind = assertion.figure in (
            FigureKind.DEBT,
            FigureKind.BALANCE,
            FigureKind.SURPLUS,
            FigureKind.DEFICIT,
        )
        if is_other_flow or is_other_kind or _is_out_of_scale(assertion, previous):
            return [assertion]
        says_whole = "thread.whole" in cues
        is_vague = not assertion.agency or assertion.agency.kind is MentionKind.PRONOUN
        return (
            [assertion, carried]
            if says_whole or not (is_vague or previous.subject.terms)
            else [carried, assertion]
        )

    def _measured(self, assertion: Assertion) -> Assertion:
        """In "that is a 50% increase", the change is between the two figures before."""
        if assertion.baseline != Side() or assertion.period or len(self._levels) < 2:
            return assertion
        old, new = self._levels[-2:]
        if (old.stage is Stage.DISBURSED and new.stage is Stage.AUTHORIZED) or _is_later(old, new):
            old, new = new, old
        baseline = Side(
            None if same_period(old.period, new.period) else old.period,
            old.agency if old.agency and new.agency and old.agency.name != new.agency.name else None,
            None if required(old.subject) == required(new.subject) else old.subject,
            None if old.stage is new.stage else old.stage,
        )
        measured = replace(assertion, period=new.period, stage=new.stage, baseline=baseline)
        return as_change(measured) if assertion.figure is FigureKind.CHANGE else measured

    def _summed(self, assertion: Assertion) -> Assertion:
        parts = tuple({required(level.subject): level.subject for level in self._levels}.values())
        subject = replace(joined(*parts), parts=parts if len(parts) > 1 else ())
        years = sorted({_year(level) for level in self._levels})
        period = self._levels[-1].period
        if period and not assertion.period and len(years) > 1 and years[0]:
            assertion = replace(assertion, period=replace(period, year=years[0], last_year=years[-1]))
        return replace(assertion, subject=subject, stage=assertion.stage or self._levels[-1].stage)

    def note(self, passage: Passage, assertions: Sequence[Assertion]) -> None:
        figures = [item for item in assertions if item.about_money and item.kind is not AssertionKind.CAUSE]
        self._asides = [] if any(map(is_level, figures)) else [*self._asides[-2:], passage]
        self._recent = [*self._recent, *figures][-_REMEMBERED:]
        if levels := [figure for figure in figures if is_level(figure)]:
            self._levels = levels if len(levels) > 1 else [*self._levels[-1:], *levels]
        self._payee = next((figure.recipient for figure in figures[::-1] if figure.recipient), self._payee)
        named = [read_subject(found[0]) for found in _DEPARTMENT.finditer(passage.span.text)]
        for subject in (*named, *(figure.subject for figure in figures)):
            units = tuple(term for term in subject.terms if not term.optional and not _is_account(term))
            # Of a figure's words only those that a list knows are taken for a department's name.
            units = units if subject in named else tuple(term for term in units if term.alternatives)[:1]
            if units and not subject.refers_back:
                self._department = Subject(units)
                break


def _is_role(phrase: Span) -> bool:
    """ "The health insurer"."""
    return phrase.text.islower() and phrase.text.split()[-1] in word_file("agencies")["roles"]


def _for_payee(assertion: Assertion, words: Span, payee: Span) -> Assertion:
    terms = tuple(term for term in assertion.subject.terms if term.text not in words.text.lower().split())
    stage = Stage.DISBURSED if assertion.stage is Stage.RECEIVED else assertion.stage
    subject = Subject(terms, assertion.subject.phrases if terms else ())
    return replace(assertion, subject=subject, recipient=payee, payer=None, stage=stage)


def _year(assertion: Assertion) -> int:
    return (assertion.period and assertion.period.year) or 0


def _is_later(one: Assertion, other: Assertion) -> bool:
    ours, theirs = one.period, other.period
    if not ours or not theirs or (ours.year is None) != (theirs.year is None):
        return False
    return (_year(one), ours.offset) > (_year(other), theirs.offset)


def _is_out_of_scale(assertion: Assertion, previous: Assertion) -> bool:
    ours, theirs = (item.amount.cents if item.amount else None for item in (assertion, previous))
    is_named = assertion.agency is not None and assertion.agency.kind is not MentionKind.PRONOUN
    return (
        is_named
        and bool(ours and theirs and ours > theirs * _OUT_OF_SCALE)
        and assertion.stage is previous.stage
    )
