"""Whether anything has changed, and what has."""

from django.db import connection
from django.utils import timezone

from grading.cohorts.models import LetterChange
from ledgers.models import Agency

# Every load and every approved upload renews its source. A withdrawal lowers the count.
_EDITION = """
SELECT
    (SELECT mark FROM cohorts_edition),
    (SELECT MAX(last_success_at) FROM ledgers_source),
    (SELECT COUNT(*) FROM ledgers_filing WHERE status = 'published')
"""


def edition() -> str:
    """A cache key for all that is published: filings, links, grades and findings. One small query.

    It also changes each day, since a source goes stale by the calendar alone.
    """
    with connection.cursor() as cursor:
        cursor.execute(_EDITION)
        return "/".join(map(str, (*cursor.fetchone(), timezone.now().date()))).replace(" ", "T")


def letter_changes(agency: Agency | str) -> list[LetterChange]:
    """Each time that its card came to lead with another letter or year, newest first."""
    return list(LetterChange.objects.filter(entity__agency=agency).order_by("-pk"))
