import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def real_data():
    folder = os.environ.get("PUBLICWEAVE_REAL_DATA")
    if not folder:
        pytest.skip("PUBLICWEAVE_REAL_DATA does not name the folder of real public files")
    return Path(folder)
