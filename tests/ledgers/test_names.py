import pytest

from ledgers import names
from ledgers.vocabulary import AgencyType


@pytest.mark.parametrize(
    ("printed", "shown"),
    [
        ("NAPERVILLE CITY", "City of Naperville"),
        ("MCHENRY CITY", "City of McHenry"),
        ("IOWA CITY CITY", "City of Iowa City"),
        ("O'FALLON CITY", "City of O'Fallon"),
        ("ST CHARLES TOWNSHIP", "St. Charles Township"),
        ("DEKALB VILLAGE", "Village of DeKalb"),
    ],
)
def test_the_census_directorys_places(printed, shown):
    assert names.census_name(printed, AgencyType.MUNICIPALITY) == shown


@pytest.mark.parametrize(
    ("printed", "shown"),
    [
        ("SCHAUMBURG PARK DIST", "Schaumburg Park District"),
        ("GARY CIVIL CITY", "City of Gary"),
        ("Aguilar, Town of", "Town of Aguilar"),
        ("Culver City", "Culver City"),
        ("PUXICO R-VIII SCH DIST", "Puxico R-VIII School District"),
    ],
)
def test_other_sources_names(printed, shown):
    assert names.display_name(printed) == shown


@pytest.mark.parametrize(
    ("one", "other"),
    [("St. Mary's", "Saint Marys"), ("Cañon City", "CANON CITY"), ("Mc Henry Twp", "McHenry Township")],
)
def test_spellings_of_one_name_meet(one, other):
    assert names.normalise(one) == names.normalise(other)
