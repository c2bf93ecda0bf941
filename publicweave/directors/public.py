"""What the public may see of directors' work. Nothing here is unapproved."""

from dataclasses import dataclass
from datetime import date

from django.urls import reverse

from ledgers.models import Agency
from publicweave.directors.models import Note, Upload


@dataclass(frozen=True, slots=True)
class PublicNote:
    id: int
    fiscal_year: int
    # "year", "pillar" or "finding".
    about: str
    # A pillar's key (a dimension's name in lower case, for schools) or a pattern's; empty for a year.
    topic: str
    topic_name: str
    category: str
    body: str
    byline: str
    approved_on: date


@dataclass(frozen=True, slots=True)
class PublicDocument:
    kind: str
    title: str
    url: str
    approved_on: date


def approved_notes(agency: Agency | str) -> list[PublicNote]:
    """Newest first."""
    return [
        PublicNote(
            id=note.pk,
            fiscal_year=note.fiscal_year,
            about=note.about,
            topic=note.topic,
            topic_name=note.topic_name,
            category=note.get_category_display(),
            body=note.body,
            byline=note.byline,
            approved_on=note.decided_at.date(),
        )
        for note in Note.objects.of(agency).approved().order_by("-decided_at")
    ]


def approved_documents(agency: Agency | str) -> list[PublicDocument]:
    """Newest first. A community survey appears nowhere else."""
    uploads = Upload.objects.of(agency).approved().select_related("filing").defer("reading")
    return [
        PublicDocument(
            kind=upload.get_kind_display(),
            title=upload.filing.title,
            url=reverse("documents:document", args=[upload.filing_id]),
            approved_on=upload.decided_at.date(),
        )
        for upload in uploads.order_by("-decided_at")
    ]
