"""The production stack as real processes: gunicorn, PostgreSQL, Redis and Celery workers."""

import json
import subprocess
import sys
import threading
from contextlib import ExitStack

import psycopg
import pytest

from tests.services import postgres_programs, private_postgres
from tests.sites import ROOT, Site, answers, free_port, page, wait_for

pytestmark = pytest.mark.once
EXPORTS = """
from django.core.management import call_command
call_command("export", "grades")
call_command("export", "findings")
"""
COUNTED = ("ledgers_filing", "ledgers_record", "ledgers_agency", "cohorts_grade", "cohorts_finding")


@pytest.fixture
def postgres():
    if not postgres_programs():
        pytest.skip("PostgreSQL is not installed")
    with private_postgres() as server:
        yield server


@pytest.fixture
def production(tmp_path, postgres, redis_server, publishers, census_years):
    """A site that refreshes the Census from the local publishers, who have issued two years so far."""
    variables = {"DATABASE_URL": postgres.url, "REDIS_URL": redis_server.url, "PUBLICWEAVE_JOB_SILENCE": "3"}
    site = Site(tmp_path / "home", variables | {"WEB_CONCURRENCY": "1"})
    site.run("sources", "census", "--on")
    publishers.routes |= {f"/{path.name}": path.read_bytes() for path in census_years}
    issue(publishers, site, census_years[:2])
    return site


def issue(publishers, site, files):
    publishers.write_addresses(site.home, census={"files": [f"/{path.name}" for path in files]})
    sql(site, "UPDATE ledgers_source SET last_fetch_at = NULL RETURNING key")


def sql(site, statement):
    with psycopg.connect(site.variables["DATABASE_URL"]) as connection:
        return connection.execute(statement).fetchall()


def counts(site):
    return [sql(site, f"SELECT count(*) FROM {table}") for table in COUNTED]


def grades_without_citations(site):
    return [line.partition("[ref:")[0] for line in site.run("export", "grades").stdout.splitlines()]


def test_the_nightly_run_is_safe_to_repeat_to_double_and_to_kill(
    production, publishers, census_years, tmp_path
):
    site, held = production, f"/{census_years[-1].name}"
    with site.running("worker") as worker:
        site.run("nightly", "--wait")
        shown, stored = site.python(EXPORTS), counts(site)
        assert ",A," in shown
        issue(publishers, site, census_years[:2])
        site.run("nightly", "--wait")
        assert (site.python(EXPORTS), counts(site)) == (shown, stored)

        # Two runs are asked for at once, and the worker dies while the last of two new years downloads.
        asked, released, last_year = threading.Event(), threading.Event(), publishers.routes[held]
        publishers.routes[held] = lambda request: asked.set() or (released.wait() and last_year)
        issue(publishers, site, census_years)
        with site.start("nightly") as one, site.start("nightly") as other:
            assert (one.wait(), other.wait()) == (0, 0)
        assert asked.wait(120)
        worker.kill()
    released.set()
    assert site.python(EXPORTS) == shown
    assert sql(site, "SELECT count(*) FROM jobs_job WHERE name LIKE '%nightly'") == [(3,)]

    with site.running("worker"), site.running("worker"):
        site.run("nightly", "--wait")
    assert sql(site, "SELECT DISTINCT status FROM jobs_job") == [("done",)]

    alone = Site(tmp_path / "alone", {"DATABASE_URL": ""})
    alone.run("load", *census_years)
    alone.run("grade")
    assert grades_without_citations(site) == grades_without_citations(alone)


def test_cards_outlive_redis_and_everything_recovers_from_restarts(production, postgres, redis_server):
    site, port = production, free_port()
    url = f"http://127.0.0.1:{port}"
    gunicorn = [
        sys.executable,
        "-m",
        "gunicorn",
        "-c",
        "python:publicweave.gunicorn",
        "-b",
        f"127.0.0.1:{port}",
    ]
    with ExitStack() as stack:
        server = stack.enter_context(subprocess.Popen(gunicorn, cwd=ROOT, env=site.environment))
        stack.callback(server.terminate)
        stack.enter_context(site.running("worker"))
        site.run("nightly", "--wait")
        wait_for(lambda: answers(f"{url}/healthz"))
        [(agency,)] = sql(site, "SELECT min(id) FROM ledgers_agency")
        card = f"{url}/agencies/{agency}/"

        redis_server.stop()
        assert "Ranks above" in page(card)
        assert json.loads(page(f"{url}/healthz"))["status"] == "degraded"
        site.run("nightly")

        postgres.stop()
        assert not answers(f"{url}/healthz")
        postgres.start()
        redis_server.start()
        wait_for(lambda: answers(card))
        # The job that was asked for while Redis was down is still a row, and the same worker takes it up.
        site.run("nightly", "--wait")
        assert sql(site, "SELECT status FROM jobs_job WHERE name LIKE '%nightly'") == [("done",)] * 2
        assert json.loads(page(f"{url}/healthz"))["status"] == "ok"
