"""The tally, the distance score and the bottom line, all counted from the claims."""

from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import ROUND_HALF_UP, Decimal

from grading.claims.articles.results import Claim, Mode, Tally
from grading.claims.reading.results import SentenceType
from grading.claims.rules.catalogue import Grade

DISTANCES = {Grade.ACCURATE: Decimal(0), Grade.COMPRESSED: Decimal("0.25"), Grade.MISLEADING: Decimal(1)}
_MOST_NAMED = 20


def tally_of(claims: Sequence[Claim]) -> Tally:
    count = Counter(claim.grade for claim in claims)
    return Tally(
        count[Grade.ACCURATE], count[Grade.COMPRESSED], count[Grade.UNSUPPORTED], count[Grade.MISLEADING]
    )


def count_ambiguous(claims: Sequence[Claim]) -> int:
    return sum(claim.grade is Grade.AMBIGUOUS for claim in claims)


def _load_bearing_facts(claims: Sequence[Claim]) -> list[Claim]:
    return [claim for claim in claims if claim.load_bearing and claim.type is SentenceType.FACTUAL]


def distance_score(claims: Sequence[Claim]) -> float | None:
    pillars = _load_bearing_facts(claims)
    scored = [(DISTANCES[c.grade], 1 + c.load_bearing) for c in claims if c.grade in DISTANCES]
    if not scored or 2 * sum(claim.grade in DISTANCES for claim in pillars) < len(pillars):
        return None
    mean = sum(distance * weight for distance, weight in scored) / Decimal(sum(w for _, w in scored))
    return float((10 * mean).quantize(Decimal("0.1"), ROUND_HALF_UP))


def bottom_line(claims: Sequence[Claim], mode: Mode) -> tuple[str, ...]:
    return (*_findings(claims, mode), "Figures were checked against the records. Reasoning was not.")


def _findings(claims: Sequence[Claim], mode: Mode) -> Iterator[str]:
    if not any(claim.type is SentenceType.FACTUAL for claim in claims):
        yield "The text makes no factual claim about public money that we could find."
        return
    ranked = sorted(claims, key=lambda claim: not claim.load_bearing)
    graded = {grade: [claim for claim in ranked if claim.grade is grade] for grade in Grade}
    pillars = _load_bearing_facts(claims)
    unchecked = [claim for claim in pillars if claim.grade not in DISTANCES]
    slips = [claim for claim in ranked if not all(worked.correct for worked in claim.sums)]
    holding = len(graded[Grade.ACCURATE]) + len(graded[Grade.COMPRESSED])
    if wrong := graded[Grade.MISLEADING]:
        yield f"{_named(wrong)} {_verb(wrong, 'does', 'do')} not fit the records."
    if slips:
        yield f"{_named(slips)} {_verb(slips, 'does', 'do')} not follow from the text's own figures."
    if unchecked:
        yield f"{_named(unchecked)} {_verb(unchecked, 'is', 'are')} load-bearing and could not be checked."
    if lacking := graded[Grade.UNSUPPORTED]:
        them = _verb(lacking, "it", "them")
        yield (
            f"{_named(lacking)} lack{_verb(lacking, 's', '')} a record here, which does not make {them} "
            "false."
        )
    if unsettled := graded[Grade.AMBIGUOUS]:
        yield f"{_named(unsettled)} can be read in more than one way. Choose a reading to get a grade."
    if passed_over := [claim for claim in ranked if not claim.checked]:
        yield f"{_named(passed_over)} {_verb(passed_over, 'was', 'were')} not checked in quick mode."
    if holding:
        fit = "1 claim fits" if holding == 1 else f"{holding:,} claims fit"
        is_sound = not (wrong or slips or unchecked)
        yield (
            f"The text holds up: {fit} the records, and none contradicts them."
            if is_sound
            else f"{fit} the records."
        )
    if mode is not Mode.CLAIMS and distance_score(claims) is None:
        why = "under half of the load-bearing claims" if holding or wrong else "no claim"
        yield f"There is no score, since {why} could be measured against a record."


def _verb(claims: Sequence[Claim], singular: str, plural: str) -> str:
    return singular if len(claims) == 1 else plural


def _named(claims: Sequence[Claim]) -> str:
    numbers = [str(claim.n) for claim in claims]
    if len(numbers) == 1:
        return f"Claim {numbers[0]}"
    if len(numbers) > _MOST_NAMED + 1:
        numbers[_MOST_NAMED:] = [f"{len(numbers) - _MOST_NAMED:,} more"]
    return f"Claims {', '.join(numbers[:-1])} and {numbers[-1]}"
