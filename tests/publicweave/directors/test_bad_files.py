import errno
import time
from pathlib import Path

import pytest
from django.core.files.storage import FileSystemStorage, default_storage
from django.core.files.uploadedfile import TemporaryUploadedFile
from django.test import Client

from ledgers.errors import BadInput
from ledgers.models import Filing, StoredFile
from publicweave.directors.models import Upload
from publicweave.directors.uploads import actions, reading, storing
from publicweave.jobs import running
from publicweave.jobs.models import Job
from tests.ledgers.statements.reports import print_report
from tests.publicweave.directors.people import TOWN, words

SURVEY = {"title": "An hour's typing", "fiscal_year": 2024, "conducted_by": "A college", "respondents": 412}


def password_locked(pdf):
    """A trailer that names a standard security handler, whose password is not the empty one."""
    lock = b"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<%s>/U<%s>>>" % (b"ab" * 32, b"cd" * 32)
    head, _, trailer = pdf.rpartition(b"/Root")
    return head + lock + b"/Root" + trailer


def assert_typing_kept(response, status, message):
    assert response.status_code == status
    assert message in words(response)
    assert b'value="An hour&#x27;s typing"' in response.content
    assert not Upload.objects.exists()


def test_an_unusable_file_gets_its_reason_and_the_typing_is_kept(director, audit, tmp_path):
    pdf, path = audit.read_bytes(), tmp_path / "sent.pdf"
    for content, reason in (
        (pdf[:200], "The PDF is damaged"),
        (password_locked(pdf), "locked with a password"),
        (b"Just words", "not a PDF"),
    ):
        path.write_bytes(content)
        upload = director.upload("survey", path, **SURVEY)
        assert reason in director.text(upload.get_absolute_url())
        assert b'value="An hour&#x27;s typing"' in director.get(f"{upload.get_absolute_url()}edit/").content
    budget = print_report(path, "A budget, with no audited statement in it.")
    assert "No statement of revenues" in director.upload("audit", budget).fault
    assert director.upload("ledger", budget, title="Not a table").fault
    assert not Filing.objects.filter(uploaded=True).exists()


def test_an_empty_or_oversized_file_is_refused_at_once(director, tmp_path):
    path = tmp_path / "large.pdf"
    path.touch()
    assert_typing_kept(director.send("survey", path, **SURVEY), 422, "file is empty")
    with path.open("wb") as file:
        file.truncate(storing.MAX_BYTES + 1)
    assert_typing_kept(director.send("survey", path, **SURVEY), 413, "over the limit of 100 MB")


def test_a_disk_that_fills_while_the_file_arrives(director, audit, monkeypatch):
    def write(self, data):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as full:
        full.setattr(TemporaryUploadedFile, "write", write)
        assert_typing_kept(director.send("survey", audit, **SURVEY), 507, "disk is full")
    assert director.upload("survey", audit, **SURVEY).filing


def test_a_disk_that_fills_while_the_file_is_stored(director, tmp_path, monkeypatch):
    written = []

    def save_half(self, name, content):
        written.append(name)
        Path(self.path(name)).parent.mkdir(parents=True, exist_ok=True)
        Path(self.path(name)).write_bytes(content.read(100))
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(FileSystemStorage, "_save", save_half)
    stored, survey = StoredFile.objects.count(), print_report(tmp_path / "survey.pdf", "Never stored before.")
    assert_typing_kept(director.send("survey", survey, **SURVEY), 507, "disk is full")
    assert not default_storage.exists(written[0])
    assert StoredFile.objects.count() == stored


def test_too_many_uploads_get_429_and_a_forged_form_403(director, audit, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"upload": (0, 3600)}
    response = director.send("survey", audit, **SURVEY)
    assert_typing_kept(response, 429, "Try again in")
    assert int(response["Retry-After"]) > 0
    strict = Client(enforce_csrf_checks=True)
    strict.force_login(director.user)
    assert strict.post(f"/directors/agencies/{TOWN}/uploads/survey/", SURVEY).status_code == 403


def test_a_slow_file_is_stopped_and_can_be_tried_again(real_child, director, audit, monkeypatch):
    with monkeypatch.context() as hurried:
        hurried.setattr(reading, "READING_SECONDS", 0.01)
        upload = director.upload("survey", audit, **SURVEY)
    assert "Reading was stopped after 0.01 seconds" in upload.fault
    assert "Confirm and submit" in words(director.press(upload.get_absolute_url(), "Try again"))


def test_a_reader_that_hangs_or_swells_is_stopped(real_child):
    with pytest.raises(BadInput, match="stopped after"):
        real_child.within(0.2, time.sleep, 600)
    with pytest.raises(BadInput, match="unpack to too much"):
        real_child.within(60, bytes, real_child.MOST_MEMORY_BYTES)


def test_the_request_does_not_wait_for_the_reading(director, audit, settings, monkeypatch):
    settings.JOBS_EAGER = False
    monkeypatch.setattr(running.run_job, "delay", lambda job: None)
    upload = director.upload("audit", audit)
    address = upload.get_absolute_url()
    assert "We are reading the file" in director.text(address)
    assert "HX-Refresh" not in director.get(address, headers={"HX-Request": "true"})

    Job.objects.update(status=Job.Status.FAILED)
    assert director.get(address, headers={"HX-Request": "true"})["HX-Refresh"]
    director.press(address, "Try again")
    upload.refresh_from_db()
    for _ in range(2):
        reading.read_upload(print, upload.pk, upload.revision)
    assert Filing.objects.filter(uploaded=True).count() == 1


def test_an_upload_withdrawn_while_it_is_read_leaves_no_filing(director, audit, real_child, monkeypatch):
    def withdrawing(seconds, work, *args):
        actions.withdraw_upload(director.user, Upload.objects.get())
        return work(*args)

    monkeypatch.setattr(real_child, "within", withdrawing)
    assert director.upload("audit", audit).status == "withdrawn"
    assert not Filing.objects.filter(uploaded=True).exists()
