"""An agency and the filings that speak of it, in one query."""

from dataclasses import dataclass
from itertools import islice
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from ledgers.models import Agency, Entity, EntityYear, Filing, Service, SingleAudit, Source
from ledgers.prepared import Prepared
from ledgers.vocabulary import FilingStatus
from publicweave.directors.models import Note, Upload

_FLAGS = 5
_AGENCY = tuple(field.name for field in Agency._meta.concrete_fields)
_YEAR = ("id", "fiscal_year", "ends", "as_of", "partial", "population", "enrolment", "hold")
_FILING = ("id", "title", "publisher", "kind", "measures", "silence_is_zero", "only", "published_at")
_SOURCE = ("key", "title", "chip", "cautions", "freshness_days", "last_success_at")


@dataclass(frozen=True, slots=True)
class Holdings:
    """`years` are published and newest first. They and their filings carry only the fields named above.

    The flags spare a query for what most agencies lack.
    """

    agency: Agency
    years: tuple[EntityYear, ...]
    fictional: bool
    has_single_audits: bool
    has_notes: bool
    has_documents: bool
    has_place: bool


def _query(agency_id: str) -> QuerySet[Entity, Any]:
    own = {"entity": OuterRef("pk")}
    return Entity.objects.filter(agency=agency_id).values_list(
        Exists(Filing.objects.published().filter(fictional=True)),
        Exists(SingleAudit.objects.filter(**own)),
        Exists(Note.objects.approved().filter(**own)),
        Exists(Upload.objects.approved().filter(**own)),
        Exists(Service.objects.filter(agency=OuterRef("agency"), home=True)),
        "years__filing__status",
        *(f"agency__{name}" for name in _AGENCY),
        *(f"years__{name}" for name in _YEAR),
        *(f"years__filing__{name}" for name in _FILING),
        *(f"years__filing__source__{name}" for name in _SOURCE),
    )


_rows = Prepared(_query)


def holdings_of(agency_id: str) -> Holdings | None:
    """None unless this is an agency's present id."""
    rows = _rows(agency_id)
    if not rows:
        return None
    years = []
    for row in rows:
        if row[_FLAGS] == FilingStatus.PUBLISHED:
            cells = islice(row, _FLAGS + 1 + len(_AGENCY), None)
            year, filing, source = (dict(zip(it, cells, strict=False)) for it in (_YEAR, _FILING, _SOURCE))
            years.append(EntityYear(filing=Filing(source=Source(**source), **filing), **year))
    years.sort(key=lambda year: (-year.fiscal_year, year.filing.source_id, year.filing.title))
    flags = (any(row[column] for row in rows) for column in range(_FLAGS))
    return Holdings(Agency(*rows[0][_FLAGS + 1 : _FLAGS + 1 + len(_AGENCY)]), tuple(years), *flags)
