"""Redoing a grade from its audit bundle alone."""

import csv
import io
import json
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from math import isclose
from pathlib import Path
from typing import Any

from grading.cohorts.engine import METHOD_VERSION
from grading.cohorts.engine import bundle_format as bundle
from grading.cohorts.engine.assessment import Member, assess
from grading.cohorts.engine.cohorts import Pool
from grading.cohorts.engine.grades import Result, grade_outsider
from grading.cohorts.engine.pillars import Scorecard
from grading.cohorts.engine.scorecards import SCORECARDS
from grading.cohorts.engine.subjects import Figure, Subject, label
from ledgers import money
from ledgers.errors import BadInput

# All that a file edited by hand can raise, on its way into the engine or inside it.
_UNREADABLE = (LookupError, TypeError, ValueError, ArithmeticError, AttributeError, RecursionError, csv.Error)


@dataclass(frozen=True, slots=True)
class Reproduction:
    """`redone` is None if the files are too altered to grade. Each difference is a sentence."""

    agency: str
    fiscal_year: int
    method_version: str
    published: Mapping[str, Any] | None
    redone: Mapping[str, Any] | None
    differences: tuple[str, ...]

    @property
    def agrees(self) -> bool:
        return not self.differences


def reproduce(path: Path) -> Reproduction:
    files = bundle.unpack(path)
    try:
        manifest = json.loads(files[bundle.MANIFEST])
        if manifest["format"] != bundle.FORMAT:
            raise BadInput(
                f"it is in format {manifest['format']}, which this version cannot read", file=path.name
            )
        about = (manifest["agency"], manifest["fiscal_year"], manifest["method_version"])
        hashes = {name: manifest["files"][name] for name in bundle.HASHED}
    except _UNREADABLE as error:
        raise BadInput(f"its {bundle.MANIFEST} is not that of an audit bundle", file=path.name) from error
    differences = [
        f"{name} has been altered: its hash is not the one in {bundle.MANIFEST}."
        for name in bundle.HASHED
        if bundle.sha256(files[name]) != hashes[name]
    ]
    published = redone = None
    try:
        grade = json.loads(files[bundle.GRADE])
        redone = _redo(grade, files, differences)
        published = {name: grade["result"][name] for name in redone}
        differences += _compare(published, redone)
        if (grade["agency"], grade["fiscal_year"], grade["method_version"]) != about:
            differences.append(f"{bundle.MANIFEST} describes another grade than {bundle.GRADE} does.")
    except _UNREADABLE:
        differences.append(
            "The files are no longer in the form that the site wrote, so they cannot be graded."
        )
    if differences and about[2] != METHOD_VERSION:
        differences.append(
            f"It was graded by version {about[2]} of the method, and this is {METHOD_VERSION}."
        )
    return Reproduction(*about, published, redone, tuple(differences))


def _redo(grade: Mapping[str, Any], files: Mapping[str, bytes], differences: list[str]) -> dict[str, Any]:
    scorecard, subject = SCORECARDS[grade["scorecard"]], Subject.from_json(grade["inputs"])
    differences += _check_records(subject, _rows(files[bundle.RECORDS]), _rows(files[bundle.METRICS]))
    rows = _rows(files[bundle.PEERS])
    members = [_member(scorecard, row, differences) for row in rows]
    if len({member.key for member in members}) < len(members):
        differences.append(f"{bundle.PEERS} lists an agency twice.")
    pool = Pool(members, without=set(grade["own_keys"]))
    result = grade_outsider(scorecard, subject, pool, frozenset(grade["supplied"]), grade["held_for_review"])
    peers = {member.key for member in pool.members(result.cohort)} if result.cohort is not None else set()
    if peers != {row["key"] for row in rows if row["peer"] == "true"}:
        differences.append(f"The method chooses other peers than those marked in {bundle.PEERS}.")
    return _outcome(result)


def _rows(content: bytes) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def _cents(dollars: str) -> int:
    return money.to_cents(Decimal(dollars or 0))


def _check_records(
    subject: Subject, records: list[dict[str, str]], metrics: list[dict[str, str]]
) -> Iterator[str]:
    cents, imputed = Counter[str](), Counter[str]()
    for record in records:
        amount = _cents(record["amount"])
        for name in record["counts_toward"].split():
            cents[name] += amount
            imputed[name] += abs(amount) * (record["imputed"] == "true")
    for name in sorted(cents.keys() | subject.figures.keys()):
        given = subject.figures.get(name)
        if given is None or given.cents != cents[name]:
            claimed = money.exact(given.cents) if given else "none"
            total = money.exact(cents[name])
            yield f"The records of {label(name)} add up to {total}, but the grade uses {claimed}."
        elif given.imputed != imputed[name]:
            yield f"The records and the grade differ on how much of {label(name)} the publisher estimated."
    printed = {row["name"]: float(row["value"]) for row in metrics}
    for name in sorted(printed.keys() | subject.metrics.keys()):
        if printed.get(name) != subject.metrics.get(name):
            yield f"{bundle.METRICS} and the grade differ on {label(name)}."


def _member(scorecard: Scorecard, row: Mapping[str, str], differences: list[str]) -> Member:
    def cells(prefix: str) -> dict[str, str]:
        return {
            name.removeprefix(prefix): cell for name, cell in row.items() if cell and name.startswith(prefix)
        }

    imputed, ratios = cells(bundle.IMPUTED), cells(bundle.RATIO)
    figures = {
        name: Figure(_cents(cell), _cents(imputed.get(name, "")))
        for name, cell in cells(bundle.DOLLARS).items()
    }
    metrics = {name: float(cell) for name, cell in cells(bundle.METRIC).items()}
    member = assess(scorecard, Subject(row["key"], row["kind"], row["state"], figures, metrics)).member
    for pillar, value in zip(scorecard.pillars, member.values, strict=True):
        if value != (float(ratios[pillar.key]) if pillar.key in ratios else None):
            differences.append(f"The figures of peer {member.key} do not give its {pillar.name} ratio.")
    return member


def _outcome(result: Result) -> dict[str, Any]:
    """In the shape of a bundle's published result."""
    ranked, letter, readings = result.ranked, result.letter, result.assessment.readings
    standings = ranked.pillars if ranked else (None,) * len(readings)
    return {
        "letter": letter,
        "percentile": ranked.standing.percentile if ranked and letter else None,
        "band_low": result.band.low if result.band else None,
        "band_high": result.band.high if result.band else None,
        "score": ranked.score if ranked and letter else None,
        "points": result.points,
        "provisional": result.provisional,
        "tier": result.tier.value,
        "refusal": result.refusal.value if result.refusal else "",
        "peers": ranked.standing.others if ranked else None,
        "cohort": None if result.cohort is None else result.cohort._asdict(),
        "ratios": {reading.pillar.key: reading.value for reading in readings},
        "pillar_percentiles": {
            reading.pillar.key: standing.percentile if standing else None
            for reading, standing in zip(readings, standings, strict=True)
        },
    }


def _compare(published: Mapping[str, Any], redone: Mapping[str, Any], within: str = "") -> Iterator[str]:
    for name, value in redone.items():
        claimed = published.get(name)
        if isinstance(value, dict) and isinstance(claimed, dict):
            yield from _compare(claimed, value, f"{name}.")
        elif claimed != value and not (
            # A score is one division, but done in two orders for a member and for an outsider.
            name == "score" and claimed and value and isclose(claimed, value, rel_tol=1e-12)
        ):
            yield f"{within}{name} was published as {json.dumps(claimed)}, but comes to {json.dumps(value)}."
