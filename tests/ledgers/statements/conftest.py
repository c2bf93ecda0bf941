import shutil

import pytest

from tests.ledgers.statements.reports import print_audit


@pytest.fixture(scope="session")
def audit(tmp_path_factory):
    return print_audit(tmp_path_factory.mktemp("statements") / "audit.pdf")


@pytest.fixture
def _tesseract():
    if not shutil.which("tesseract"):
        pytest.skip("tesseract is not installed")
