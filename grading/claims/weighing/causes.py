"""Looks for the reviewed document that records a claimed cause."""

from collections.abc import Sequence

from grading.claims.ledger.books import Volume
from grading.claims.ledger.label_words import GENERIC, words
from grading.claims.ledger.windows import fiscal_years, is_dated
from grading.claims.reading import read_subject
from grading.claims.reading.results import Subject
from grading.claims.rules.bearing import no_record, unrecorded_cause
from grading.claims.rules.catalogue import Grade
from grading.claims.rules.facts import Finding
from grading.claims.weighing.referents import Referent, Verdict
from grading.claims.weighing.trials import Case, Trial
from ledgers.attributions import Attribution


def weigh_cause(case: Case, recorded: Sequence[tuple[Volume, Attribution]]) -> Verdict:
    cause = case.assertion.cause.text if case.assertion.cause else ""
    fitting = [
        (v, a) for v, a in recorded if _is_in_period(case, v) and _is_same_subject(case.assertion.subject, a)
    ]
    if not fitting:
        return Verdict(Grade.MISLEADING, (Referent(case, (Trial(unrecorded_cause(cause)),)),))
    said = {
        word
        for term in read_subject(cause).terms
        for name in (term.text, *term.alternatives)
        for word in words(name)
    }
    agreeing = [
        (v, a) for v, a in fitting if (said - GENERIC).intersection(words(f"{a.cause} {a.quotation}"))
    ]
    volume, attribution = (agreeing or fitting)[0]
    page = f", page {attribution.page}" if attribution.page else ""
    source = f"“{attribution.quotation}” ({volume.document.title}{page}) {volume.document.citation}"
    if agreeing:
        trial = Trial(Finding(()), steps=(source,))
        return Verdict(
            Grade.ACCURATE,
            (Referent(case, (trial,)),),
            (f"A reviewed document records this cause: {source}",),
        )
    other = no_record(f"A reviewed document records a cause, but not in the claim's words: {source}")
    return Verdict(Grade.UNSUPPORTED, (Referent(case, (Trial(other),)),))


def _is_in_period(case: Case, volume: Volume) -> bool:
    if case.period is None or not is_dated(case.period, case.today):
        return True
    return any(volume.fiscal_year in run for run in fiscal_years(case.government, case.period, case.today))


def _is_same_subject(claimed: Subject, attribution: Attribution) -> bool:
    """One subject may be the narrower: the cause of police overtime is a cause of police spending."""
    ours, theirs = (
        [
            {words(name) for name in (term.text, *term.alternatives)}
            for term in subject.terms
            if not term.optional
        ]
        for subject in (claimed, read_subject(attribution.subject))
    )
    fewer, more = sorted((ours, theirs), key=len)
    return all(any(names & others for others in more) for names in fewer) and bool(fewer) == bool(more)
