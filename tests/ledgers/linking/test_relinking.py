import io
import json
from itertools import permutations

import pytest
from django.core.management import call_command
from django.db import transaction

from ledgers.errors import BadInput
from ledgers.intake.loading import load
from ledgers.linking import decide, doubtful_pairs, link_agencies, relinking, with_agencies
from ledgers.models import Agency, AgencyName, Entity, Filing, Linking, Place, Service
from tests.census_files import Unit, write_census
from tests.publisher_files import district, form, library, overlap, write_table

pytestmark = pytest.mark.django_db

CITY = Unit("982001000001", "ALDER FALLS CITY", {"T01": 9}, place="01000", population=5400)
SCHOOLS = Unit("985001000002", "ALDER FALLS COMM UNIT SCH DIST 1", {"T01": 9})
LIBRARY = Unit("984001000003", "ALDER FALLS PUBLIC LIBRARY", {"T01": 9}, function="52")


class Killed(BaseException):
    """Stands for the end of the process: no `except Exception` tidies up after it."""


@pytest.fixture
def files(tmp_path):
    shared = overlap("9800010", "Alder Falls Schools", "9801000", "Alder Falls city", 4)
    return {
        "census": write_census(tmp_path / "census.zip", [CITY, SCHOOLS, LIBRARY]),
        "f33": write_table(tmp_path / "f33.csv", [district(PID6="000002", UNIT_TYPE="5")]),
        "imls": write_table(tmp_path / "imls.csv", [library()]),
        "edge": write_table(tmp_path / "edge.csv", [shared]),
        "fac": write_table(tmp_path / "fac.csv", [form()]),
    }


def public_state():
    described = ("id", "name", "type", "subtype", "county", "population")
    return (
        set(Agency.objects.values_list(*described)),
        set(Entity.objects.values_list("key", "agency", "linked_by")),
        set(AgencyName.objects.values_list("agency", "key")),
        set(Place.objects.values_list()),
        set(Service.objects.values_list("place", "agency", "role", "known_by", "share", "home")),
    )


def test_any_order_of_loading_gives_the_same_agencies_and_places(files):
    states = []
    for order in list(permutations(files.values()))[::29]:
        with transaction.atomic():
            for path in order:
                load([path])
            states.append(public_state())
            transaction.set_rollback(True)
    assert len(states[0][0]) == 3
    assert all(state == states[0] for state in states)


def test_an_id_still_finds_its_government_after_a_merge_and_a_revision(files, tmp_path):
    load([files["f33"]])
    assert Agency.objects.find("nces-9800010").id == "nces-9800010"
    load([files["census"]])
    load([write_table(tmp_path / "revised.csv", [district("9800020", "Birch SD 2")])])
    assert Agency.objects.find("nces-9800010").id == "census-985001000002"


def test_the_report_counts_each_sources_links(files):
    load(list(files.values()))
    out = io.StringIO()
    call_command("links", "--json", stdout=out)
    report = {
        row["source"]: (row["by_identifier"], row["by_name"]) for row in json.loads(out.getvalue())["sources"]
    }
    assert report == {"census": (0, 0), "edge": (1, 0), "f33": (1, 0), "fac": (0, 1), "imls": (0, 1)}


def test_a_doubtful_pair_waits_for_a_reviewer(files, tmp_path):
    load([files["census"], write_table(tmp_path / "imls.csv", [library(CNTY="BIRCH", INCITSCO="003")])])
    (pair,) = with_agencies(doubtful_pairs())
    assert (pair.agency.id, pair.other_agency.id) == ("imls-ZZ0001", "census-984001000003")
    with pytest.raises(BadInput, match="no government has the id"):
        decide(pair.entity, "census-0", same=True, reviewer="reviewer")
    decide(pair.entity, pair.other, same=True, reviewer="reviewer")
    link_agencies()
    assert Agency.objects.find("imls-ZZ0001").id == "census-984001000003"
    assert not doubtful_pairs()


def test_a_ledger_lends_its_agency_no_name_and_needs_no_linking(files, tmp_path):
    load([files["census"]])
    before, runs = public_state(), Linking.objects.count()
    (tmp_path / "budget.csv").write_text("Department,Amount\nPolice,5\n")
    (tmp_path / "budget.toml").write_text(
        'file = "budget.csv"\npublisher = "Birch County"\nagency = "census-982001000001"\nyear = 2023\n'
        '[[amounts]]\ncolumn = "Amount"\nstage = "authorized"\n'
    )
    load([tmp_path / "budget.toml"])
    assert (Filing.objects.published().count(), Linking.objects.count()) == (2, runs)
    link_agencies()
    assert public_state() == before


def test_a_linking_killed_before_its_switch_shows_nothing(files, monkeypatch):
    def killed(status):
        raise Killed

    with monkeypatch.context() as patch:
        patch.setattr(relinking, "_announce", killed)
        patch.setattr("ledgers.intake.loading._sweep", lambda: None)
        with pytest.raises(Killed):
            load([files["census"]])
    assert Agency._base_manager.count() == 3
    assert not Agency.objects.exists()
    assert Agency.objects.find("census-982001000001") is None
    load([files["imls"]])
    assert [agency.id for agency in Agency._base_manager.all()] == ["imls-ZZ0001"]
