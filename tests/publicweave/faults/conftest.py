import pytest

from ledgers.sample.census_file import write_census
from ledgers.sample.files import sample_governments
from ledgers.sample.stories import census_returns


@pytest.fixture(scope="session")
def census_years(tmp_path_factory):
    """The sample's Census files, oldest first. Loaded as they are, they count as real data."""
    folder = tmp_path_factory.mktemp("census")
    return [write_census(folder, *filed) for filed in census_returns(sample_governments(), 2025)]
