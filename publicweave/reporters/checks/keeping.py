"""Makes, reads and deletes stored results. A long article is checked in a job."""

from typing import Any

from django.db import transaction

from grading.claims import articles
from grading.claims.articles import Article
from grading.claims.results import Check
from ledgers.progress import Progress, silent
from publicweave.jobs.queue import start
from publicweave.reporters.checks.asking import Asked
from publicweave.reporters.models import Result, new_key

# About a second's work.
LONGEST_AT_ONCE = 20_000


def is_long(asked: Asked) -> bool:
    return len(asked.document.text) > LONGEST_AT_ONCE


def make(owner: str, asked: Asked, previous: Result | None = None) -> Result:
    """Nothing is stored if the text is refused. Someone else's correction starts a series of their own."""
    report = None if is_long(asked) else _report(asked, previous, silent)
    key = new_key()
    series = previous.series if previous and previous.owner == owner else key
    with transaction.atomic():
        result = Result.objects.create(
            key=key, owner=owner, series=series, previous=previous, asked=asked.to_json(), report=report
        )
        if is_long(asked):
            result.job = start(check_article, result.pk)
            result.save(update_fields=["job"])
    return result


def check_article(progress: Progress, pk: int) -> None:
    waiting = Result.objects.filter(pk=pk, report__isnull=True)
    if result := waiting.first():
        waiting.update(report=_report(Asked.from_json(result.asked), result.previous, progress))


def _report(asked: Asked, previous: Result | None, progress: Progress) -> dict[str, Any]:
    if asked.mode is None:
        return asked.check_claim().to_json()
    earlier = articles.from_json(previous.report) if previous and previous.report else None
    return articles.to_json(asked.check_article(earlier, progress))


def opened(result: Result) -> Check | Article | None:
    """None while it waits for its job. An article passes the gate each time that it is read."""
    if result.report is None:
        return None
    return articles.from_json(result.report) if result.asked["mode"] else Check.from_json(result.report)


def delete(result: Result) -> None:
    """Every run that its maker made of this text."""
    Result.objects.filter(series=result.series).delete()
