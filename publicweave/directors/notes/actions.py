"""Writing, editing, approving and withdrawing a note."""

from dataclasses import asdict, dataclass

from django.db import transaction

from ledgers.models import Agency
from publicweave.directors import permissions, workflow
from publicweave.directors.models import Note, User
from publicweave.directors.statuses import Status

OPEN = (Status.DRAFT, Status.SUBMITTED, Status.RETURNED)


@dataclass(frozen=True, slots=True)
class Wording:
    fiscal_year: int
    category: str
    body: str
    about: str = Note.About.YEAR
    topic: str = ""
    topic_name: str = ""


@transaction.atomic
def write_note(actor: User, agency: Agency, wording: Wording, *, replaces: Note | None = None) -> Note:
    access = permissions.require_director(actor, agency)
    note = Note.objects.create(
        entity=agency.lead_entity,
        author=actor,
        status=Status.DRAFT,
        byline=access.job_title,
        replaces=replaces,
        **asdict(wording),
    )
    workflow.record(actor, "drafted", note)
    return note


@transaction.atomic
def edit_note(actor: User, note: Note, wording: Wording) -> Note:
    """Returns a draft. An approved note stays on the card, unchanged, until its edit is approved."""
    if note.status == Status.APPROVED:
        permissions.require_director(actor, note.agency)
        Note.objects.select_for_update().get(pk=note.pk)
        if note.edits.filter(status__in=OPEN).exists():
            raise workflow.Conflict("An edit of this note is already under way. Finish or withdraw it first.")
        return write_note(actor, note.agency, wording, replaces=note)
    permissions.require_author(actor, note)
    workflow.move(note, Status.DRAFT, **asdict(wording))
    workflow.record(actor, "edited", note)
    return note


@transaction.atomic
def withdraw_note(actor: User, note: Note) -> None:
    """Any of the agency's directors may, since its author may have left."""
    permissions.require_director(actor, note.agency)
    was_public = note.status == Status.APPROVED
    workflow.move(note, Status.WITHDRAWN)
    workflow.record(actor, "withdrawn", note, public=was_public)


@transaction.atomic
def approve_note(actor: User, note: Note, reason: str = "") -> None:
    workflow.decide(actor, note, Status.APPROVED, reason, public=True)
    if (earlier := note.replaces) and earlier.status == Status.APPROVED:
        workflow.move(earlier, Status.REPLACED)
        workflow.record(actor, "replaced", earlier, public=True)


def revoke_note(actor: User, note: Note, reason: str) -> None:
    workflow.decide(actor, note, Status.REVOKED, reason, public=True)
