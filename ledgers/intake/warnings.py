"""What an operator should know about a table that loaded."""

from ledgers.models import Filing, Listing
from ledgers.vocabulary import FilingKind

_IDS_SHOWN = 3


def warnings_about(filing: Filing) -> tuple[str, ...]:
    if not filing.mapping:
        return tuple(filing.totals.get("warnings", ()))
    return (*filing.totals.get("warnings", ()), *_unknown_agencies(filing), *_likely_revisions(filing))


def _unknown_agencies(filing: Filing) -> list[str]:
    described = Listing.objects.filter(borrowed=False, filing__in=Filing.objects.public())
    borrowed = filing.listings.filter(borrowed=True).exclude(entity__agency=None)
    known = described.filter(entity__agency__in=borrowed.values("entity__agency")).values("entity__agency")
    unknown = sorted(borrowed.exclude(entity__agency__in=known).values_list("entity__key", flat=True))
    if not unknown:
        return []
    more = f" and {len(unknown) - _IDS_SHOWN:,} more" if len(unknown) > _IDS_SHOWN else ""
    return [
        f"No publisher's file loaded so far knows {', '.join(unknown[:_IDS_SHOWN])}{more}. Check the id, or "
        "load the file that lists it; until then its type and year end are unknown."
    ]


def _likely_revisions(filing: Filing) -> list[str]:
    """A revised table under a new name supersedes nothing, and both would then be shown."""
    year = filing.years.filter(as_of=None).order_by("pk").first()
    if year is None or filing.kind != FilingKind.LEDGER:
        return []
    same_title = Filing.objects.published().filter(title=filing.title).exclude(source=filing.source_id)
    others = same_title.filter(years__entity=year.entity_id, years__fiscal_year=year.fiscal_year)
    return [
        f"{name} has the same title, agency and year. If one revises the other, load it under the other's "
        "file name, or set `key` in its mapping to that name."
        for name in others.values_list("file_name", flat=True).distinct()
    ]
