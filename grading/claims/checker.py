"""The way in: a claim's words go in, and a `Check` comes out. It uses no model and no network."""

import datetime
import html
import re
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from grading.claims import corrections as wording
from grading.claims.ledger.books import Government
from grading.claims.ledger.directory import Directory, Namesakes
from grading.claims.ledger.measuring import Measurer
from grading.claims.ledger.shelf import Shelf
from grading.claims.outcomes import outcomes
from grading.claims.quoted_labels import labels_at_hand, read_again
from grading.claims.reading import read, term_for
from grading.claims.reading.results import (
    Assertion,
    AssertionKind,
    Hedge,
    MentionKind,
    Reading,
    SentenceType,
    Span,
    Subject,
)
from grading.claims.reading.subjects import joined
from grading.claims.rereading import bears_out, only_name, other_readings
from grading.claims.results import Check, CheckedAssertion, Correction, FiredRule, Outcome
from grading.claims.rules.bearing import outside_the_ledger
from grading.claims.rules.catalogue import Grade, worst
from grading.claims.suggestions import drafts, name_in_a_sentence
from grading.claims.summaries import WHY_NOT_GRADED, summary
from grading.claims.weighing.causes import weigh_cause
from grading.claims.weighing.gaps_in_record import document_to_request, missing_label
from grading.claims.weighing.referents import Referent, Verdict, weigh
from grading.claims.weighing.trials import Case
from ledgers.errors import BadInput
from ledgers.vocabulary import AgencyType

LONGEST_CLAIM = 2000
_MOST_NAMESAKES = 60
_YEARS = range(1900, 2200)
_MARKUP = re.compile(
    r"<(script|style)\b.*?</\1\s*>|<!--.*?-->|</?[a-zA-Z][^<>]*>|\*\*|__", re.DOTALL | re.IGNORECASE
)
_UNPRINTABLE = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff]")


class Checker:
    """Make one for each request, batch or article: it remembers what it has looked up."""

    def __init__(self) -> None:
        self.directory = Directory()
        self.gazetteer = self.directory.knows
        self.shelf = Shelf()
        self.measurer = Measurer(self.shelf)

    def check(
        self,
        text: str,
        *,
        agency: str | None = "",
        date: datetime.date | None = None,
        corrections: Mapping[int, Correction] | None = None,
    ) -> Check:
        """`agency` is an id or a name, and `date` the day of the claim. BadInput names any fault in them."""
        if len(text) > LONGEST_CLAIM:
            limit = f"the limit of {LONGEST_CLAIM:,} characters"
            raise BadInput(f"the claim has {len(text):,} characters, past {limit}; check it as an article")
        require_plausible(date)
        text = without_markup(text)
        if not text:
            raise BadInput("there is no claim to check; give a sentence about a government's money")
        reading = read(text, today=date, gazetteer=self.gazetteer)
        if not reading.english:
            raise BadInput("the claim does not look like English, which is the only language that we read")
        check = self.check_reading(reading, agency=agency, date=date)
        if not check.grade.holds and (again := self._with_labels_whole(reading, agency, date)):
            second = self.check_reading(again, agency=agency, date=date)
            if _is_better(second, check):
                reading, check = again, second
        return (
            self.check_reading(reading, agency=agency, date=date, corrections=corrections)
            if corrections
            else check
        )

    def _with_labels_whole(
        self, reading: Reading, agency: str | None, today: datetime.date | None
    ) -> Reading | None:
        chosen = self.chosen(agency)
        named = (
            self.directory.resolve(mention, chosen, reading.dateline) for mention in (None, *reading.agencies)
        )
        governments = {found.governments[0] for found in named if len(found.governments) == 1}
        labels = (label for each in governments for label in labels_at_hand(self.shelf, each, reading))
        return read_again(reading, labels, partial(read, today=today, gazetteer=self.gazetteer))

    def chosen(self, agency: str | None) -> Namesakes | None:
        return self.directory.find(agency) if agency and agency.strip() else None

    def check_reading(
        self,
        reading: Reading,
        *,
        agency: str | None = "",
        date: datetime.date | None = None,
        corrections: Mapping[int, Correction] | None = None,
        suggest: bool = True,
    ) -> Check:
        chosen = self.chosen(agency)
        checked = []
        for index, as_read in enumerate(reading.assertions or (_whole_text(reading),)):
            correction = (corrections or {}).get(index, Correction())
            assertion = wording.corrected(as_read, correction, date)
            if correction.agency:
                namesakes = self.directory.find(correction.agency)
            else:
                mention = (not chosen and not reading.dateline and only_name(assertion, reading)) or None
                namesakes = self.directory.resolve(mention or assertion.agency, chosen, reading.dateline)
            is_corrected = (assertion.subject, assertion.figure) != (as_read.subject, as_read.figure)
            result = self._check_one(assertion, namesakes, date, is_corrected, suggest)
            if not result.grade.holds and assertion == as_read:
                again = (
                    self._check_one(it, namesakes, date, False, suggest)
                    for it in other_readings(as_read, reading)
                )
                result = next(filter(bears_out, again), result)
            parent = Namesakes() if correction.agency else self.directory.parent_of(assertion.agency, chosen)
            if parent.governments and not result.grade.holds:
                within = self._check_one(as_department(assertion), parent, date, is_corrected, suggest)
                result = within if within.grade.holds or not namesakes.governments else result
            if not result.grade.holds and (library := self._library(reading, assertion, namesakes)):
                own = self._check_one(assertion, Namesakes((library,)), date, is_corrected, suggest)
                result = own if own.grade.holds else result
            checked.append(result)
        grade = worst(assertion.grade for assertion in checked)
        kind = reading.type if grade is Grade.NOT_GRADED else SentenceType.FACTUAL
        return Check(reading.text, kind, grade, summary(grade, checked), tuple(checked), date)

    def _library(self, reading: Reading, assertion: Assertion, towns: Namesakes) -> Government | None:
        if assertion.agency is None or len(towns.governments) != 1:
            return None
        return self.directory.library_meant(reading.text, assertion.agency, towns.governments[0])

    def _check_one(
        self,
        assertion: Assertion,
        namesakes: Namesakes,
        today: datetime.date | None,
        is_corrected: bool,
        suggest: bool,
    ) -> CheckedAssertion:
        result = _as_read(assertion, namesakes)
        if assertion.type is not SentenceType.FACTUAL:
            return replace(result, notes=(WHY_NOT_GRADED[assertion.type],))
        rival, unknown = self._rival(assertion, namesakes)
        if reason := _no_bearing(assertion, namesakes) or unknown:
            (ruling,) = outside_the_ledger(reason).rulings
            rule = FiredRule(ruling.code, ruling.grade, ruling.explanation)
            return replace(
                result, grade=rule.grade, readings=(Outcome(rule.grade, (rule,), result.agency, chosen=True),)
            )
        governments = namesakes.governments[:_MOST_NAMESAKES]
        cases = [
            Case(assertion, each, assertion.period, today, self.measurer, rival, is_corrected)
            for each in governments
        ]
        verdict = self._weigh(cases)
        first = verdict.referents[0]
        is_settled = len({referent.case.government for referent in verdict.referents}) == 1
        is_unsupported = verdict.grade is Grade.UNSUPPORTED
        return replace(
            result,
            grade=verdict.grade,
            agency=first.case.government.named if is_settled else None,
            readings=outcomes(verdict),
            notes=tuple(filter(None, (namesakes.note, *verdict.notes))),
            suggestion=self._suggestion(first) if suggest and verdict.grade is not Grade.AMBIGUOUS else "",
            request=document_to_request(first.case) if is_unsupported or assertion.cause else "",
            missing_label=missing_label(first.case) if is_unsupported and is_settled else "",
        )

    def _weigh(self, cases: list[Case]) -> Verdict:
        if cases[0].assertion.kind is not AssertionKind.CAUSE:
            return weigh(cases)
        verdicts = (weigh_cause(case, self.shelf.attributions(case.government)) for case in cases)
        return min(verdicts, key=lambda verdict: verdict.grade.severity)

    def _rival(self, assertion: Assertion, namesakes: Namesakes) -> tuple[Government | None, str]:
        """The government that a comparison is with, or why we cannot tell."""
        mention = assertion.baseline.agency if assertion.baseline else None
        if mention is None or mention.kind is MentionKind.PRONOUN:
            return None, ""
        found = self.directory.resolve(mention, namesakes if mention.kind is MentionKind.GENERIC else None)
        states = {government.state for government in namesakes.governments}
        nearby = [government for government in found.governments if government.state in states]
        if len(likeliest := found.governments if len(found.governments) == 1 else nearby) == 1:
            return likeliest[0], ""
        return None, f"We cannot tell which government “{mention.span.text}” is."

    def _suggestion(self, referent: Referent) -> str:
        """The first draft that holds when it is checked as any other claim would be."""
        government = referent.case.government
        named = name_in_a_sentence(government)
        # A name that the reader cannot take in is left to the agency chosen.
        for name, agency in ((named, ""), (named, government.id), ("the government", government.id)):
            for draft in dict.fromkeys(drafts(referent, name)):
                reading = read(draft, gazetteer=self.gazetteer)
                again = self.check_reading(reading, agency=agency, suggest=False)
                if again.grade.holds and all(part.agency == government.named for part in again.assertions):
                    return draft
        return ""


def _is_better(second: Check, first: Check) -> bool:
    """A reading by the ledger's labels stands in for the first if it found records for every part."""
    is_measured = all(any(reading.basis for reading in part.readings) for part in second.assertions)
    is_same_claim = {a.amount for a in first.assertions} <= {a.amount for a in second.assertions}
    return (
        is_same_claim
        and (is_measured or first.grade is Grade.MISLEADING)
        and second.grade is not Grade.NOT_GRADED
    )


def require_plausible(date: datetime.date | None) -> None:
    if date and date.year not in _YEARS:
        raise BadInput(f"the date must be between {_YEARS[0]} and {_YEARS[-1]}")


def without_markup(text: str) -> str:
    """Without the markup that comes along when a sentence is copied from a page."""
    text = _UNPRINTABLE.sub(" ", text)
    bare = _MARKUP.sub(" ", text)
    return html.unescape(text if bare == text else " ".join(bare.split())).strip()


def _whole_text(reading: Reading) -> Assertion:
    """Stands in where nothing was read, so that the reader has something to correct."""
    quote = Span(0, len(reading.text), reading.text)
    agency, period = next(iter(reading.agencies), None), next(iter(reading.periods), None)
    return Assertion(AssertionKind.FIGURE, quote, reading.type, agency, period=period)


def as_department(assertion: Assertion) -> Assertion:
    is_library = assertion.agency is not None and AgencyType.LIBRARY in assertion.agency.types
    department = Subject((term_for("library" if is_library else "schools"),))
    return replace(assertion, subject=joined(department, assertion.subject))


def _no_bearing(assertion: Assertion, namesakes: Namesakes) -> str:
    amount = assertion.amount
    if amount and amount.cents is None:
        return amount.unread or f"We cannot read the amount “{amount.span.text}”."
    if assertion.kind is AssertionKind.FIGURE and not (amount or assertion.share):
        return "We found no amount or comparison of money to check."
    if not assertion.about_money:
        return "The claim is not about a government's money, so no ledger bears on it."
    return "" if namesakes.governments else namesakes.note


def _as_read(assertion: Assertion, namesakes: Namesakes) -> CheckedAssertion:
    amount, hedged = assertion.amount, assertion.amount or assertion.share or assertion.comparison
    return CheckedAssertion(
        assertion.quote,
        assertion.kind,
        assertion.type,
        Grade.NOT_GRADED,
        assertion.figure,
        namesakes.governments[0].named if len(namesakes.governments) == 1 else None,
        wording.subject_words(assertion),
        assertion.recipient.text if assertion.recipient else "",
        wording.period_words(assertion.period),
        assertion.stage,
        wording.amount_words(assertion),
        amount.cents if amount else None,
        amount.high_cents if amount else None,
        hedged.hedge if hedged else Hedge.EXACT,
        wording.baseline_words(assertion),
    )
