"""Turns what the checker's ledger found into a concept: which records, and never their sum."""

from grading.answers.concepts import HeadCount, Heads, Lines, LineSum, Years
from grading.claims.ledger.books import Line, Volume
from grading.claims.ledger.measuring import Library, Measurement, nearest_count
from grading.claims.rules.facts import STAGE_WORDS
from ledgers.vocabulary import LabelKind, Measure, Stage


def line_sum(library: Library, measurement: Measurement, stage: Stage | None) -> LineSum:
    government, window = measurement.book.government, measurement.window
    lines = measurement.sums[stage].lines
    volumes = [volume for volume in window.volumes if volume.id in {line.volume for line in lines}]
    held = [line for volume in volumes for each in library.contents(volume).lines.values() for line in each]
    about = measurement.scope.text if measurement.scope.labels else ""
    parts = (government.name, STAGE_WORDS[stage] if stage else "", about, measurement.cut, window.name)
    years = _years(government.id, volumes, measurement)
    return LineSum(", ".join(filter(None, parts)), years, lines_like(lines, held))


def lines_like(lines: tuple[Line, ...], held: list[Line]) -> Lines:
    """Describes some of the lines held: by a measure if they are just that measure's, or else by labels."""
    ids = {line.id for line in lines}
    for measure in sorted(frozenset.intersection(*(line.heading.measures for line in lines))):
        if all(line.id in ids or not line.cents for line in held if measure in line.heading.measures):
            return Lines(measures=(measure,))
    described = Lines(
        stages=tuple(sorted({(line.stage or "", line.basis) for line in lines})),
        headings=frozenset(line.heading.labels[: len(LabelKind)] for line in lines),
        memo=frozenset(line.heading.memo for line in lines),
    )
    # A summary's columns have no labels, and differ only in what they count toward.
    unlabelled = frozenset({("",) * len(LabelKind)})
    if described.headings == unlabelled and all(line.heading.measures for line in lines):
        others = {m for line in held if line.id not in ids and line.cents for m in line.heading.measures}
        own: set[Measure] = {m for line in lines for m in line.heading.measures} - others
        return Lines(measures=tuple(sorted(own))) if own else described
    return described


def head_count(
    library: Library, measurement: Measurement, heads: Heads, *, within: int = 0
) -> tuple[int, HeadCount, Volume] | None:
    """None if the nearest count is more than `within` years away."""
    government, volume = measurement.book.government, nearest_count(library, measurement, heads)
    if volume is None or abs(volume.fiscal_year - measurement.window.years[-1]) > within:
        return None
    return getattr(volume, heads), heads_in(government.id, government.name, volume, heads), volume


def heads_in(agency: str, name: str, volume: Volume, heads: Heads) -> HeadCount:
    title = f"{name}, {heads.one}s, fiscal {volume.fiscal_year}"
    return HeadCount(title, Years(agency, (volume.document.id,), (volume.fiscal_year,)), heads)


def _years(agency: str, volumes: list[Volume], measurement: Measurement) -> Years:
    filings = tuple(sorted({volume.document.id for volume in volumes}))
    fiscal_years = tuple(sorted({volume.fiscal_year for volume in volumes}))
    return Years(agency, filings, fiscal_years, measurement.window.days)
