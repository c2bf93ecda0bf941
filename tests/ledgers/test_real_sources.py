"""The publishers' real files, against figures that the publishers print."""

import json

import pytest

QUERY = """
import json
from django.db.models import Sum
from ledgers.models import *
from ledgers.places import find_places, governments_serving

def dollars(key, source, year, measure):
    records = Record.objects.published().of(Agency.objects.find(key)).filter(
        year__filing__source=source, year__source_year=year, label__measures__measure=measure)
    return records.aggregate(cents=Sum("cents"))["cents"] // 100

def serving(name):
    return [service.agency_id for service in governments_serving(find_places(name)[0])]

chicago = Agency.objects.find("nces-1709930")
print(json.dumps({
    "library": [dollars("imls-IL0098", "imls", 2021, f"operating_{m}") for m in ("revenue", "expenditure")],
    "revenue": dollars("nces-1709930", "f33", 2022, "total_revenue"),
    "pupils": EntityYear.objects.of(chicago).get(filing__source="f33", source_year=2022).enrolment,
    "rates": dict(Metric.objects.filter(year__entity__agency=chicago).values_list("name", "value")),
    "chicago": [chicago.id, Agency.objects.find("isbe-150162990250000").id],
    "doubted": list(SingleAudit.objects.current().filter(going_concern=True).values_list(
        "entity__agency__name", "entity__agency__state", "audit_year", "entity__linked_by")),
    "naperville": serving("Naperville"),
    "park ridge": serving("Park Ridge, IL"),
    "merged": list(Entity.objects.filter(key__startswith="census-").exclude(linked_by="").values_list("key")),
}))
"""


@pytest.fixture(scope="module")
def found(real_site):
    return json.loads(real_site.python(QUERY))


def test_chicagos_library_and_schools(found):
    assert found["library"] == [140_488_056, 121_681_272]
    assert (found["revenue"], found["pupils"]) == (8_436_144_000, 329_836)
    expected = {
        "ela_proficiency": 27.4,
        "math_proficiency": 22.4,
        "graduation_rate": 74.4,
        "chronic_absence": 23,
    }
    assert expected.items() <= found["rates"].items()


def test_one_card_for_one_government_and_none_for_two(found):
    assert found["chicago"] == ["census-175031138013"] * 2
    assert ["Niles City School District", "OH", 2019, "name"] in found["doubted"]
    assert found["merged"] == []


def test_a_towns_governments_come_without_slivers(found):
    assert {"census-172043162299", "census-175043178869", "census-174043215125"} <= set(found["naperville"])
    assert found["park ridge"]
    assert "census-175031138013" not in found["park ridge"]
