"""The audit bundle: everything that one grade rests on, for `publicweave reproduce` and for people."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from grading.cohorts.engine import bundle_format as bundle
from grading.cohorts.engine.grades import Refusal
from grading.cohorts.engine.letters import Standing
from grading.cohorts.engine.subjects import Subject
from grading.cohorts.models import Grade
from grading.cohorts.reading import GradeView
from grading.cohorts.reading.peers import peer_rows, pool_members
from ledgers.models import EntityYear, Filing, LabelMeasure, Metric, Record
from ledgers.spreadsheets import Cell, csv_chunks, dollars

_PLACE = ("file", "sheet", "column", "position", "citation")


def bundle_for(grade: GradeView) -> bytes:
    """A zip. A refusal has one too, with no peers."""
    row, agency = grade.row, grade.row.entity.agency
    name = agency.name if agency else grade.agency_id
    years = EntityYear.objects.select_related("filing").in_bulk([row.year_id, *(row.origins or {}).values()])
    members = _pool_rows(grade)
    peers = set(peer_rows(grade).values_list("pk", flat=True))
    about = {
        "agency": f"{name} ({grade.agency_id})",
        "fiscal_year": grade.fiscal_year,
        "method_version": row.run.method_version,
    }
    described = {
        **about,
        "scorecard": grade.scorecard.key,
        "supplied": row.run.supplied,
        "pool": {"source": grade.pool_run.source_id, "year": grade.pool_run.year},
        "own_keys": sorted({row.entity.key, *row.run.own_keys}),
        "held_for_review": grade.refusal is Refusal.IN_REVIEW,
        "inputs": row.inputs,
        "result": _result(grade),
    }
    filings = {year.filing_id for year in years.values()} | {it["year__filing"] for it in members}
    files = {
        bundle.GUIDE: bundle.GUIDE_TEXT.format(name=name, fiscal_year=grade.fiscal_year).encode(),
        bundle.GRADE: bundle.as_json(described),
        bundle.RECORDS: _csv(
            ("fiscal_year", "code", "label", "amount", "imputed", "counts_toward", *_PLACE),
            _records(grade, years),
        ),
        bundle.METRICS: _csv(("name", "value", *_PLACE), _metrics(grade, years)),
        bundle.PEERS: _peers(grade, members, peers),
    }
    return bundle.pack(files, {**about, "sources": _sources(filings)})


def _csv(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    return "".join(csv_chunks(header, rows)).encode()


def _pool_rows(grade: GradeView) -> list[Mapping[str, Any]]:
    """Its cohort, widened to every size so that the quintiles can be cut again."""
    if grade.cohort_key is None:
        return []
    rows: Any = pool_members(grade.pool_run.pk, grade.cohort_key._replace(quintile=0)).values(
        "pk", "entity__key", "entity__agency__name", "year__filing", "inputs", "ratios"
    )
    return sorted(rows, key=lambda row: row["entity__key"])


def _result(grade: GradeView) -> dict[str, Any]:
    row: Grade = grade.row
    keys = [pillar.key for pillar in grade.scorecard.pillars]
    standings = (row.standings or [None] * (len(keys) + 1))[:-1]
    stored = (
        "letter",
        "percentile",
        "band_low",
        "band_high",
        "score",
        "points",
        "provisional",
        "tier",
        "refusal",
    )
    return {
        **{name: getattr(row, name) for name in stored},
        "peers": grade.peers,
        "cohort": None if grade.cohort_key is None else grade.cohort_key._asdict(),
        "ratios": dict(zip(keys, row.ratios, strict=True)),
        "pillar_percentiles": {
            key: Standing(*it).percentile if it else None for key, it in zip(keys, standings, strict=True)
        },
    }


def _records(grade: GradeView, years: Mapping[int, EntityYear]) -> Iterator[list[Cell]]:
    lines = Record.objects.filter(year__in=list(years))
    measures = defaultdict(set)
    for label, name in LabelMeasure.objects.filter(label__in=lines.values("label")).values_list(
        "label", "measure"
    ):
        measures[label].add(name)
    origin = {name: grade.inputs[name].year_id for name in grade.assessment.subject.figures}
    for record in lines.select_related("label").order_by("year", "position", "label__column_number", "pk"):
        year, line = years[record.year_id], record.label
        counted = sorted(name for name in measures[line.pk] if origin.get(name) == year.pk)
        yield [
            *(
                year.fiscal_year,
                line.code,
                str(line),
                dollars(record.cents),
                record.imputed,
                " ".join(counted),
            ),
            *(year.filing.file_name, line.sheet, line.column, record.position, year.filing.citation),
        ]


def _metrics(grade: GradeView, years: Mapping[int, EntityYear]) -> Iterator[list[Cell]]:
    cells = {(it.year_id, it.name): it for it in Metric.objects.filter(year__in=list(years)).order_by("pk")}
    for name, value in sorted(grade.assessment.subject.metrics.items()):
        year = years[grade.inputs[name].year_id]
        # Population and enrolment can come from a file's directory, with no cell of their own.
        cell = cells.get((year.pk, name))
        place = (cell.sheet, cell.column, cell.position) if cell else ("", "", None)
        yield [name, value, year.filing.file_name, *place, year.filing.citation]


def _peers(grade: GradeView, members: list[Mapping[str, Any]], peers: set[int]) -> bytes:
    subjects = [Subject.from_json(member["inputs"]) for member in members]
    measures = sorted({name for it in subjects for name in it.figures})
    estimated = sorted({name for it in subjects for name, figure in it.figures.items() if figure.imputed})
    metrics = sorted({name for it in subjects for name in it.metrics})
    header = [
        *("key", "name", "kind", "state", "peer"),
        *(bundle.DOLLARS + name for name in measures),
        *(bundle.IMPUTED + name for name in estimated),
        *(bundle.METRIC + name for name in metrics),
        *(bundle.RATIO + pillar.key for pillar in grade.scorecard.pillars),
    ]
    rows = (
        [
            *(it.key, member["entity__agency__name"], it.kind, it.state, member["pk"] in peers),
            *(dollars(it.figures[name].cents) if name in it.figures else None for name in measures),
            *(dollars(it.figures[name].imputed) if name in it.figures else None for name in estimated),
            *map(it.metrics.get, metrics),
            *member["ratios"],
        ]
        for it, member in zip(subjects, members, strict=True)
    )
    return _csv(header, rows)


def _sources(filing_ids: set[int]) -> list[dict[str, str]]:
    filings = Filing.objects.filter(pk__in=filing_ids).select_related("source")
    return [
        {
            "title": filing.title,
            "publisher": filing.publisher,
            "url": filing.source.url,
            "file": filing.file_name,
            "member": filing.member,
            "sha256": filing.file_id,
            "citation": filing.citation,
        }
        for filing in sorted(filings, key=lambda it: (it.source_id, it.dataset, it.period))
    ]
