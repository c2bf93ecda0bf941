"""Grades a sentence on the readings that the text around it allows."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from grading.claims.articles.arithmetic import Derivation
from grading.claims.articles.resolving import Resolved
from grading.claims.reading.results import Assertion, AssertionKind
from grading.claims.results import Check, CheckedAssertion, Correction, Outcome
from grading.claims.rules.catalogue import Grade, worst

Grader = Callable[[tuple[Assertion, ...]], Check]


def judge(claim: Resolved, grade: Grader) -> tuple[tuple[Assertion, ...], Check]:
    """The reading that was graded, and its check. The likeliest reading stands if the records bear it out."""
    meant, check = claim.assertions, grade(claim.assertions)

    def tried(other: tuple[Assertion, ...]) -> Check | None:
        if check.grade.holds or other == claim.assertions:
            return None
        result = grade(other)
        is_placed = any(assertion.agency for assertion in result.assertions)
        return result if is_placed and _kindness(result.grade) < _kindness(check.grade) else None

    for scope in dict.fromkeys((claim.second_scope, claim.last_scope)):
        if kinder := tried(scope):
            meant, check = scope, kinder
    if (kinder := tried(claim.undated)) and kinder.grade.holds:
        meant, check = claim.undated, kinder
    if kinder := tried(claim.other_agency):
        return meant, _ambiguous(check, kinder, "agency", _by_agency)
    if kinder := tried(claim.other_period):
        return meant, _ambiguous(check, kinder, "period", _by_period)
    return meant, check


def _kindness(grade: Grade) -> int:
    # A reading that holds for some year is nearer the mark than one with no record.
    return Grade.COMPRESSED.severity * 2 + 1 if grade is Grade.AMBIGUOUS else grade.severity * 2


def _by_agency(assertion: CheckedAssertion) -> Correction:
    return Correction(agency=assertion.agency.id if assertion.agency else None)


def _by_period(assertion: CheckedAssertion) -> Correction:
    return Correction(period=assertion.period)


def _ambiguous(
    one: Check, other: Check, doubt: str, choose: Callable[[CheckedAssertion], Correction]
) -> Check:
    note = f"The text around it leaves the {doubt} open, and the readings get different grades."
    assertions = []
    for pair in zip(one.assertions, other.assertions, strict=True):
        readings = tuple(
            replace(outcome, chosen=False, choice=choose(assertion))
            for assertion in pair
            for outcome in ([assertion.outcome] if assertion.outcome else assertion.readings[:1])
        )
        unsettled = replace(
            pair[0], grade=Grade.AMBIGUOUS, readings=readings, notes=(note,), suggestion="", request=""
        )
        assertions.append(pair[0] if pair[0].grade is pair[1].grade else unsettled)
    return _regraded(one, assertions, f"{note} Choose one.")


def _regraded(check: Check, assertions: Sequence[CheckedAssertion], summary: str) -> Check:
    grade = worst(assertion.grade for assertion in assertions)
    return replace(
        check,
        grade=grade,
        assertions=tuple(assertions),
        summary=check.summary if grade is check.grade else summary,
    )


def with_grade_of_inputs(derivation: Derivation, checks: Mapping[int, Check]) -> Check:
    """A correct sum is as good as its inputs, unless the records bear it out by themselves."""
    result = derivation.result
    check = checks[result.n]
    own = check.assertions[result.place]
    inputs = [checks[figure.n].assertions[figure.place] for figure in derivation.inputs]
    weakest = max(inputs, key=lambda assertion: assertion.grade.severity)
    if (
        not derivation.sum.correct
        or own.grade.holds
        or not weakest.outcome
        or own.grade in (weakest.grade, Grade.NOT_GRADED)
    ):
        return check
    # A figure that is worked out is never a single line of the record.
    grade = worst([weakest.grade, Grade.COMPRESSED if own.kind is AssertionKind.FIGURE else Grade.ACCURATE])
    note = f"The text works this out correctly from its own figures, so it takes their grade: {grade.label}."
    outcome = Outcome(
        grade,
        weakest.rules,
        weakest.agency,
        weakest.outcome.period,
        working=(derivation.sum.working,),
        chosen=True,
    )
    taken = replace(
        own, grade=grade, readings=(outcome,), notes=(note,), suggestion="", request=weakest.request
    )
    return _regraded(
        check, [*check.assertions[: result.place], taken, *check.assertions[result.place + 1 :]], note
    )
