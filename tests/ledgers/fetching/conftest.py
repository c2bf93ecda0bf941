import pytest

from ledgers.fetching import downloading


@pytest.fixture(autouse=True)
def home(settings, tmp_path):
    """A home of the test's own, so that its table of addresses reaches no other test."""
    settings.HOME = tmp_path / "home"
    settings.HOME.mkdir()
    return settings.HOME


@pytest.fixture(autouse=True)
def _no_pause_between_tries(monkeypatch):
    monkeypatch.setattr(downloading, "RETRIES", downloading.RETRIES.new(backoff_factor=0))
