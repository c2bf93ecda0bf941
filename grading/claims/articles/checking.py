"""Checks a whole article: extract, resolve, weigh, grade, redo the sums, score, and gate."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from datetime import date as Date
from functools import partial

from grading.claims.articles.arithmetic import Derivation, find_derivations
from grading.claims.articles.documents import ready
from grading.claims.articles.drafts import fix_for
from grading.claims.articles.gate import fingerprint, pass_gate
from grading.claims.articles.judging import judge, with_grade_of_inputs
from grading.claims.articles.passages import Passage, find_date, read_passages
from grading.claims.articles.resolving import Resolved, resolve, standalone
from grading.claims.articles.results import Article, Claim, Document, Mode, Overrides, Run, Sum, Weight
from grading.claims.articles.runs import METHOD_VERSION, changes_between, consulted_filings
from grading.claims.articles.scoring import bottom_line, count_ambiguous, distance_score, tally_of
from grading.claims.articles.signals import find_interest, find_signals
from grading.claims.articles.weights import find_weights
from grading.claims.checker import Checker
from grading.claims.reading.results import Assertion, SentenceType
from grading.claims.results import Check
from grading.claims.rules.catalogue import Grade
from ledgers.errors import BadInput
from ledgers.progress import Progress, silent

QUICK_INCIDENTALS = 5
_REPORT_EVERY = 50
_NO_OVERRIDES = Overrides()


def check_article(
    document: Document,
    *,
    mode: Mode = Mode.FULL,
    agency: str | None = None,
    date: Date | None = None,
    overrides: Overrides = _NO_OVERRIDES,
    previous: Article | None = None,
    progress: Progress = silent,
) -> Article:
    """Stores nothing. `agency` is an id or a name, and `date` the day on which the text was written."""
    text = ready(document).text
    date = date or document.published or find_date(text)
    checker = Checker()
    if agency and agency.strip():
        # An unknown agency is refused at once, and even if the text turns out to hold no claim.
        checker.directory.find(agency)
    progress("Reading the text")
    passages = list(read_passages(text, date, checker.gazetteer))
    resolved = list(resolve(passages, is_agency_chosen=bool(agency)))
    if strays := {*overrides.load_bearing, *overrides.corrections} - set(range(1, len(resolved) + 1)):
        raise BadInput(f"There is no claim {min(strays)} in this text.")
    derivations = list(find_derivations(resolved))
    weights = find_weights(passages, resolved, derivations, overrides.load_bearing)
    passed_over = _passed_over(resolved, weights, overrides) if mode is Mode.QUICK else set()

    def grade(n: int, passage: Passage, assertions: tuple[Assertion, ...]) -> Check:
        reading = replace(passage.reading, assertions=assertions)
        return checker.check_reading(
            reading, agency=agency or "", date=date, corrections=overrides.corrections.get(n)
        )

    claims = {}
    for n, claim in enumerate(resolved, 1):
        if n % _REPORT_EVERY == 1:
            progress(f"Checking claim {n:,} of {len(resolved):,}")
        passage = claim.passage
        if n in passed_over:
            meant, check = claim.assertions, _unchecked(passage, date)
        else:
            meant, check = judge(claim, partial(grade, n, passage))
        words = standalone(passage, meant, check)
        claims[n] = Claim(n, passage.span, passage.paragraph, words, check, weights[n], n not in passed_over)
    rows = _with_sums(claims, derivations, overrides)
    if mode is Mode.DRAFT:
        rows = tuple(replace(claim, fix=fix_for(claim)) for claim in rows)
    run = Run(
        datetime.now(UTC).replace(microsecond=0),
        mode,
        METHOD_VERSION,
        fingerprint(text),
        document.origin,
        agency or None,
        date,
        consulted_filings(rows),
        document.unreached,
    )
    return pass_gate(_beside(previous, _report(text, passages, rows, run, overrides)))


def _passed_over(
    claims: Sequence[Resolved], weights: Mapping[int, tuple[Weight, ...]], overrides: Overrides
) -> set[int]:
    incidental = [
        n
        for n, claim in enumerate(claims, 1)
        if claim.passage.reading.type is SentenceType.FACTUAL and not weights[n]
    ]
    return set(incidental[QUICK_INCIDENTALS:]) - set(overrides.corrections)


def _unchecked(passage: Passage, date: Date | None) -> Check:
    return Check(
        passage.span.text, SentenceType.FACTUAL, Grade.NOT_GRADED, "Not checked in quick mode.", (), date
    )


def _with_sums(
    claims: Mapping[int, Claim], derivations: Sequence[Derivation], overrides: Overrides
) -> tuple[Claim, ...]:
    checks = {n: claim.check for n, claim in claims.items()}
    sums: dict[int, list[Sum]] = defaultdict(list)
    for derivation in derivations:
        n = derivation.result.n
        sums[n].append(derivation.sum)
        is_corrected = derivation.result.place in overrides.corrections.get(n, {})
        if not is_corrected and all(claims[number].checked for number in (n, *derivation.sum.inputs)):
            checks[n] = with_grade_of_inputs(derivation, checks)
    return tuple(replace(claim, check=checks[n], sums=tuple(sums[n])) for n, claim in claims.items())


def _report(
    text: str, passages: Sequence[Passage], claims: tuple[Claim, ...], run: Run, overrides: Overrides
) -> Article:
    return Article(
        text,
        claims,
        tally_of(claims),
        count_ambiguous(claims),
        None if run.mode is Mode.CLAIMS else distance_score(claims),
        bottom_line(claims, run.mode),
        find_signals(passages, claims),
        find_interest(passages),
        run,
        overrides,
    )


def _beside(previous: Article | None, article: Article) -> Article:
    if not previous:
        return article
    changes = changes_between(previous, article)
    return replace(article, run=replace(article.run, previous_time=previous.run.time, changes=changes))
