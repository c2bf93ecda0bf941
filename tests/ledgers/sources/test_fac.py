import pytest
from django.core.files.storage import default_storage

from ledgers.errors import BadInput
from ledgers.intake.loading import load
from ledgers.models import Filing, SingleAudit
from ledgers.sources.fac import ACCEPTED_SINCE
from tests.ledgers.sources.figures import read
from tests.publisher_files import form, without, write_table

WEAKNESS = "is_internal_control_material_weakness_disclosed"


@pytest.fixture
def forms(tmp_path):
    return lambda *rows: read(write_table(tmp_path / "general.csv", rows))


def test_what_a_form_reports(forms):
    filing = forms(
        form(is_going_concern_included="Yes", is_internal_control_deficiency_disclosed="GSA_MIGRATION")
    )
    (audit,) = filing.single_audits
    assert filing.entities[0].name == "City of Alder Falls"
    assert (audit.going_concern, audit.material_weakness, audit.significant_deficiency) == (True, False, None)
    assert (audit.opinion, audit.federal_cents) == ("unmodified opinion", 90_000_000)


def test_the_weakness_on_a_migrated_form_is_unknown(forms):
    filing = forms(form(report_id="2019-06-CENSUS-0000000001", **{WEAKNESS: "Yes"}))
    assert filing.single_audits[0].material_weakness is None


def test_a_resubmission_replaces_its_original_whether_marked_or_not(forms):
    filing = forms(
        form(3, fac_accepted_date="2024-02-01"),
        form(2),
        form(9, fac_accepted_date="2025-01-01", resubmission_status="deprecated_via_resubmission"),
        form(4, "A CHARITY", entity_type="non-profit"),
    )
    assert [audit.report_id[-1] for audit in filing.single_audits] == ["3"]
    assert filing.totals == {"governments": 1, "single_audits": 1, "resubmitted": 2, "not_governments": 1}


def test_one_bad_row_is_skipped_and_a_missing_column_is_refused(forms):
    filing = forms(form(), form(2, "BIRCH COUNTY", fy_end_date="soon"))
    assert [(skip.row, skip.reason) for skip in filing.skipped] == [(3, '"soon" is not a date')]
    with pytest.raises(BadInput, match="is_going_concern_included"):
        forms(without(form(), "is_going_concern_included"))


@pytest.mark.django_db
def test_no_person_is_stored_and_rows_keep_their_lines(tmp_path):
    load(
        [
            write_table(
                tmp_path / "general.csv", [form(auditee_contact_name="A\nContact"), form(2, "BIRCH COUNTY")]
            )
        ]
    )
    with default_storage.open(Filing.objects.get().file.storage_name) as stored:
        text = stored.read().decode()
    assert "contact" not in text.lower()
    position = SingleAudit.objects.get(report_id__endswith="2").position
    assert position == 4
    assert "BIRCH COUNTY" in text.splitlines()[position - 1]


@pytest.mark.django_db
def test_forms_from_the_api_stand_beside_the_bulk_file_and_count_once(tmp_path):
    earlier = form(1, audit_year=2022, fy_end_date="2022-06-30")
    load([write_table(tmp_path / "general.csv", [earlier, form(2)])])
    resubmitted = form(3, "Alder Falls, City of", fac_accepted_date="2024-03-01")
    load(
        [
            write_table(
                tmp_path / "api.csv", [row | {ACCEPTED_SINCE: "2023-12-01"} for row in (earlier, resubmitted)]
            )
        ]
    )
    assert Filing.objects.published().count() == 2
    assert sorted(audit.report_id[-1] for audit in SingleAudit.objects.current()) == ["1", "3"]
