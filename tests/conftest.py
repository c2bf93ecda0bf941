import os
import shutil
import socket
from pathlib import Path

import pytest
from django.core.cache import caches
from django.db import transaction
from filelock import FileLock
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from ledgers.models import Agency
from ledgers.sample.files import load_sample, sample_governments, showcase
from tests.grading.cohorts.filings import grade_and_discover
from tests.publishers import serving
from tests.services import RedisServer
from tests.sites import Site

hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
hypothesis_settings.load_profile("seeded")

DATABASE_FIXTURES = {"db", "transactional_db", "live_server", "new_site", "sample_site"}


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    for item in items:
        fixtures = set(item.fixturenames)
        has_database = fixtures & DATABASE_FIXTURES or item.get_closest_marker("django_db")
        if not has_database or "real_site" in fixtures:
            item.add_marker(pytest.mark.once)
        if "real_data" in fixtures:
            item.add_marker(pytest.mark.real_data)
        if "browser" in fixtures:
            item.add_marker(pytest.mark.browser)
    yield
    # One file goes first and builds the real site. Its other users go last, so that no worker waits for it.
    users = list(dict.fromkeys(item.path for item in items if "real_site" in item.fixturenames))
    items.sort(key=lambda item: (0 if item.path == users[0] else 2) if item.path in users else 1)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI") and not hasattr(report, "wasxfail"):
        report.outcome, report.longrepr = "failed", f"In CI a skip is a failure: {report.longrepr[2]}"
    return report


@pytest.fixture(autouse=True)
def _no_network(monkeypatch):
    connect = socket.socket.connect

    def connect_locally(self, address):
        if isinstance(address, tuple) and not address[0].startswith(("127.", "::1", "localhost")):
            raise AssertionError(f"a test tried to reach {address[0]}")
        return connect(self, address)

    monkeypatch.setattr(socket.socket, "connect", connect_locally)


@pytest.fixture(autouse=True)
def _empty_caches():
    for cache in caches.all():
        cache.clear()


@pytest.fixture(scope="session")
def real_data():
    folder = os.environ.get("PUBLICWEAVE_REAL_DATA")
    if not folder:
        pytest.skip("PUBLICWEAVE_REAL_DATA does not name the folder of real public files")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not chromium:
        pytest.skip("Chromium is not installed")
    quiet = [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-quic",
    ]
    return browser_type_launch_args | {"executable_path": chromium, "args": quiet}


@pytest.fixture(scope="session", autouse=True)
def _orm_beside_playwright():
    """Playwright keeps an event loop running, which Django takes for asynchronous code."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield


@pytest.fixture(scope="session")
def shared_folder(tmp_path_factory):
    """One folder for the whole run, whichever worker asks."""
    base = tmp_path_factory.getbasetemp()
    return base.parent if os.environ.get("PYTEST_XDIST_WORKER") else base


def built_once(home, *commands):
    """The site that these commands make, whichever worker comes first."""
    with FileLock(f"{home}.lock"):
        if not (home / "ready").exists():
            site = Site.create(home)
            for command in commands:
                site.run(*command)
            (home / "ready").touch()
    return Site.open(home)


@pytest.fixture(scope="session")
def empty_site(shared_folder):
    return built_once(shared_folder / "empty-site", ["migrate"])


@pytest.fixture(scope="session")
def sample_site(shared_folder):
    """The fictional sample, graded. Only for copying: `new_site(like=sample_site)`."""
    loading = ["shell", "-c", "from ledgers.sample.files import load_sample; load_sample()"]
    return built_once(shared_folder / "sample-site", ["migrate"], loading, ["grade"], ["discover"])


@pytest.fixture(scope="module")
def sample(django_db_setup, django_db_blocker):
    """The fictional sample, graded, in the tests' own database until the module ends."""
    with django_db_blocker.unblock(), transaction.atomic():
        load_sample()
        grade_and_discover()
        yield
        transaction.set_rollback(True)


@pytest.fixture
def sample_town(sample, db):
    """The sample's town that has ledgers."""
    return Agency.objects.find(f"census-{showcase(sample_governments()).census_id}")


@pytest.fixture
def new_site(tmp_path, empty_site):
    """Makes sites, each with its own home and database, which run the real command."""
    sites = []

    def make(like=empty_site, **variables):
        sites.append(Site.create(tmp_path / f"site-{len(sites)}", like, **variables))
        return sites[-1]

    yield make
    for site in sites:
        site.drop()


@pytest.fixture
def site(new_site):
    return new_site()


@pytest.fixture(scope="session")
def real_site(real_data, shared_folder):
    """Every real file, loaded, graded and searched for patterns once a run. Read it; do not change it."""
    if ready := os.environ.get("PUBLICWEAVE_REAL_HOME"):
        return Site(Path(ready), {"DATABASE_URL": ""})
    loading = ["load", *(real_data / name for name in ("sources", "summaries", "ledgers"))]
    return built_once(shared_folder / "real-site", loading, ["grade"], ["discover"])


@pytest.fixture(scope="session")
def real_server(real_site):
    """The address of a web server on `real_site`."""
    with real_site.web_server() as url:
        yield url


@pytest.fixture
def redis_server():
    if not shutil.which("redis-server"):
        pytest.skip("Redis is not installed")
    server = RedisServer()
    server.start()
    yield server
    server.stop()


@pytest.fixture
def publishers():
    with serving() as server:
        yield server
