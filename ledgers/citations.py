"""Citation tokens: `[ref:<source>@<UTC minute of the load>]`."""

from datetime import UTC, datetime, timedelta

from ledgers.models import Filing
from ledgers.models.filing import CITATION_TIME


def cited_filings(reference: str) -> list[Filing]:
    """The filings of the load that `census@2026-04-30T12:00Z` names; none when it names no load."""
    source, _, minute = reference.removeprefix("[ref:").removesuffix("]").rpartition("@")
    try:
        start = datetime.strptime(minute, CITATION_TIME).replace(tzinfo=UTC)
        end = start + timedelta(minutes=1)
    except (ValueError, OverflowError):
        return []
    if "\0" in source:
        return []
    loaded = Filing.objects.public().filter(source=source, published_at__gte=start, published_at__lt=end)
    return list(loaded.select_related("source", "file").order_by("dataset", "period"))
