import pytest
from django.db import DatabaseError, IntegrityError, connection, transaction
from django.urls import reverse

from ledgers.models import Agency, DoubtfulPair
from publicweave.directors.models import ErrorReport, Event, Note
from publicweave.directors.models.log import LogIsAppendOnly
from tests.publicweave.directors.people import NEIGHBOUR, TOWN, Person, words


def test_an_error_report_lands_in_the_queue_and_its_answer_is_mailed(town, reader, reviewer, mailoutbox):
    address = f"/report/?agency={TOWN}&page=//elsewhere.example/"
    reader.press(address, "Send the report", body="The <i>debt</i> is wrong.", email="reader@example.org")
    report = ErrorReport.objects.get()
    assert (report.entity.key, report.page) == (TOWN, "")
    assert "The <i>debt</i> is wrong." in reviewer.text("/review/")
    queue = words(
        reviewer.press(reverse("review:report", args=[report.pk]), "Answer", answer="It is as filed.")
    )
    assert "debt" not in queue
    assert (mailoutbox[0].to, ErrorReport.objects.get().email) == (["reader@example.org"], "")
    assert "It is as filed." in mailoutbox[0].body


def test_too_many_reports_get_429_with_the_words_kept(reader, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"report": (0, 3600)}
    response = reader.press("/report/", "Send the report", body="Carefully written.")
    assert (response.status_code, "Retry-After" in response) == (429, True)
    assert "Carefully written." in words(response)


def test_a_doubtful_link_is_decided_and_a_directors_work_follows_the_merge(director, reviewer):
    note = director.write_note("Still ours.")
    DoubtfulPair.objects.create(entity=TOWN, other=NEIGHBOUR, reason="the names are alike")
    assert "The names are alike" in reviewer.text("/review/links/?q=quill")
    interested = Person("interested", reviewer=True)
    reviewer.admit(interested, NEIGHBOUR)
    assert "another reviewer must decide" in words(interested.press("/review/links/", "One government"))
    reviewer.press("/review/links/", "One government")
    assert Agency.objects.count() == 1
    assert "Still ours." in director.text(note.get_absolute_url())
    assert "Joined" in reviewer.text("/review/log/?q=reviewer@")
    reviewer.press("/review/links/", "Part them", entity=TOWN, other=NEIGHBOUR)
    assert Agency.objects.count() == 2


def test_every_decision_is_logged_and_the_log_cannot_be_changed(director, reviewer):
    reviewer.decide(director.write_note("A note."), "Return", reason="Too short.")
    entry = Event.objects.latest("pk")
    assert (entry.actor, entry.action, entry.detail) == ("reviewer@example.org", "returned", "Too short.")
    for change in (entry.save, entry.delete, Event.objects.all().delete, Event.objects.update):
        with pytest.raises(LogIsAppendOnly):
            change()
    with (
        pytest.raises(DatabaseError, match="append-only"),
        transaction.atomic(),
        connection.cursor() as cursor,
    ):
        cursor.execute("UPDATE directors_event SET actor = ''")


def test_the_database_refuses_an_approval_by_the_author(director):
    note = director.write_note("A note.")
    with pytest.raises(IntegrityError), transaction.atomic():
        Note.objects.update(status="approved", decided_by=director.user, decided_at=note.changed_at)


def test_the_queue_costs_no_query_for_each_item(director, reviewer, audit, django_assert_max_num_queries):
    for _ in range(3):
        director.write_note("A note.")
        director.submit(director.upload("audit", audit))
    with django_assert_max_num_queries(12):
        assert "6 waiting" in reviewer.text("/review/")
