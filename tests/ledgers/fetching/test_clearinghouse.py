import json

import pytest

from ledgers import files
from ledgers.fetching import clearinghouse
from ledgers.fetching.refreshing import fetch
from ledgers.models import SingleAudit, Source, StoredFile
from tests.publishers import Reply

pytestmark = pytest.mark.django_db


def form(number):
    return {
        "report_id": f"2024-06-GSAFAC-{number:010d}",
        "audit_year": "2024",
        "auditee_name": f"TOWN OF {'ABCDEFGHIJ'[number] * 5}",
        "auditee_state": "IL",
        "auditee_ein": f"36000000{number}",
        "entity_type": "local",
        "fy_end_date": "2024-06-30",
        "fac_accepted_date": f"2025-01-{number + 10}",
        "is_going_concern_included": "No",
        "auditee_contact_name": "A Private Person",
    }


class Api:
    """Filters and pages as the real one does, for as many requests as its quota allows."""

    def __init__(self, forms):
        self.forms, self.quota = forms, 100

    def __call__(self, request):
        self.quota -= 1
        if self.quota < 0 or request.headers.get("X-Api-Key") != "key":
            return Reply(status=429 if self.quota < 0 else 403)
        since, start = request.query["fac_accepted_date"].removeprefix("gte."), int(request.query["offset"])
        found = [it for it in self.forms if it["fac_accepted_date"] >= since]
        return Reply(json.dumps(found[start : start + int(request.query["limit"])]).encode())


@pytest.fixture
def api(publishers, home, settings, monkeypatch):
    monkeypatch.setattr(clearinghouse, "PAGE_ROWS", 2)
    settings.FAC_API_KEY = "key"
    publishers.write_addresses(home, fac={"files": ["/general.csv"], "api": "/general"})
    publishers.routes["/general.csv"] = f"{','.join(form(0))}\n{','.join(form(0).values())}\n".encode()
    publishers.routes["/general"] = Api([form(number) for number in range(7)])
    return publishers.routes["/general"]


def held():
    return {int(report_id[-1]) for report_id in SingleAudit.objects.values_list("report_id", flat=True)}


def test_a_run_that_meets_the_quota_keeps_its_pages_and_the_next_resumes(api, publishers):
    api.quota = 2
    assert [fetched.status for fetched in fetch()] == ["published", "failed"]
    assert held() == {0, 1, 2, 3}
    assert "quota" in Source.objects.get(key="fac").last_error

    api.quota = 100
    publishers.requests.clear()
    assert [fetched.status for fetched in fetch()] == ["published"]
    assert held() == set(range(7))
    assert publishers.requests[0].query["fac_accepted_date"] == "gte.2025-01-13"
    assert Source.objects.get(key="fac").last_error == ""


def test_with_nothing_new_the_hours_add_nothing(api):
    fetch()
    fetch()
    stored = SingleAudit.objects.count()
    assert [fetched.status for fetched in fetch()] == ["unchanged"]
    assert SingleAudit.objects.count() == stored


def test_no_stored_file_names_a_person(api):
    fetch()
    assert StoredFile.objects.count() == 2
    for stored in StoredFile.objects.all():
        with files.local_copy(stored) as path:
            assert b"Private Person" not in path.read_bytes()


def test_without_a_key_the_bulk_file_is_asked_for_only_if_changed(api, publishers, settings):
    settings.FAC_API_KEY = ""
    assert [fetched.status for _ in range(2) for fetched in fetch()] == ["published", "unchanged"]
    assert "If-None-Match" in publishers.requests[-1].headers


@pytest.mark.parametrize("body", [b'{"message": "down"}', b'[{"error": 1}]', b"[{"])
def test_an_error_sent_as_a_success_is_a_failure(api, publishers, body):
    publishers.routes["/general"] = Reply(body)
    assert "not a list of single audit forms" in fetch()[-1].error
    assert held() == {0}
