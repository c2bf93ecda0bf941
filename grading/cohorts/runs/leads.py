"""The table of each agency's lead grade."""

from itertools import islice
from typing import Any

from django.db import transaction

from grading.cohorts.engine.grades import Refusal
from grading.cohorts.models import Grade, LeadGrade

_FIELDS = (
    "grade_id",
    "source_id",
    "fiscal_year",
    "letter",
    "percentile",
    "provisional",
    "operating_expenditure",
)
_WRITTEN_AT_ONCE = 1000


def preference(
    letter: str, refusal: str, precedence: int, source_year: int, entity_key: str
) -> tuple[Any, ...]:
    """Sorts one agency's grades for one fiscal year: first comes the one to show."""
    return (not letter, refusal != Refusal.FISCAL_ONLY, precedence, -source_year, entity_key)


def refresh_leads() -> None:
    """An agency leads with its newest year that has a letter, or with its newest year. Writes only changes."""
    grades = Grade.objects.published().filter(entity__agency__isnull=False)
    rows = grades.values_list(
        *("entity__agency", "refusal", "run__precedence", "run__year", "entity__key"),
        *("pk", "run__source", *_FIELDS[2:]),
    )
    best: dict[str, tuple[tuple[Any, ...], list[Any]]] = {}
    for agency, refusal, precedence, source_year, key, *lead in rows.iterator(10_000):
        fiscal_year, letter = lead[2:4]
        order = (not letter, -fiscal_year, preference(letter, refusal, precedence, source_year, key))
        if agency not in best or order < best[agency][0]:
            best[agency] = (order, lead)

    stored = dict(LeadGrade.objects.values_list("agency", "grade").iterator(10_000))
    changed = (
        LeadGrade(agency_id=agency, **dict(zip(_FIELDS, lead, strict=True)))
        for agency, (_, lead) in sorted(best.items())
        if stored.get(agency) != lead[0]
    )
    while batch := list(islice(changed, _WRITTEN_AT_ONCE)):
        with transaction.atomic():
            LeadGrade.objects.bulk_create(
                batch, update_conflicts=True, unique_fields=["agency"], update_fields=_FIELDS
            )
    gone = iter(stored.keys() - best.keys())
    while agencies := list(islice(gone, _WRITTEN_AT_ONCE // 2)):
        LeadGrade.objects.filter(agency__in=agencies).delete()
