import pytest
from django.db.models import F
from django.forms.models import model_to_dict

from ledgers.models import Agency, EntityYear
from ledgers.prepared import Prepared
from tests.grading.cohorts.filings import OWN, load, town


@pytest.mark.django_db
def test_it_gives_what_the_query_set_gives_for_each_key(django_assert_num_queries):
    load("census", 2023, {OWN: town(), "census-other": town(population=5, partial=True)})

    def years(key):
        rows = EntityYear.objects.of(key).annotate(loaded=F("filing__published_at"))
        return rows.select_related("filing__source", "entity__agency").defer("filing__mapping")

    def told(year):
        parts = (year, year.filing.source, year.entity.agency)
        return [*map(model_to_dict, parts), year.loaded, year.filing.measures]

    prepared = Prepared(years)
    for key in (OWN, "census-other", "100%' OR 1=1"):
        with django_assert_num_queries(1):
            found = [told(year) for year in prepared(key)]
        assert found == [told(year) for year in years(key)]
    assert prepared(OWN)[0].filing.get_deferred_fields() == {"mapping"}
    assert Prepared(lambda key: Agency.objects.filter(pk=key).values_list("name", "state"))(OWN) == [
        ("Own", "ZZ")
    ]
