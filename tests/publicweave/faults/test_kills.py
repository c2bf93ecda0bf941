"""Commands killed outright, part of the way through their writing."""

import signal

import pytest

SHOWN = """
from django.core.management import call_command
from ledgers.models import Agency, Record
print(Agency.objects.count(), Record.objects.published().count())
call_command("export", "grades")
"""
KILLED = """
import os, signal
from django.core.management import call_command
from ledgers import bulk

def insert_and_die(model, fields, rows, insert=bulk.insert):
    insert(model, fields, rows)
    if model.__name__ == {table!r}:
        os.kill(os.getpid(), signal.SIGKILL)

bulk.insert = insert_and_die
call_command(*{command!r})
"""
BRING_IN = """
from django.core.management import call_command
call_command("load", *{paths!r})
call_command("grade")
"""


@pytest.fixture
def kill(site):
    def after_writing(table, *command):
        code = KILLED.format(table=table, command=[*map(str, command)])
        site.run("shell", "--no-imports", "-c", code, status=-signal.SIGKILL)

    return after_writing


def test_a_killed_load_and_a_killed_grade_run_show_nothing_and_can_be_run_again(
    site, new_site, kill, census_years
):
    old, new = census_years[0], census_years[-1]
    site.python(BRING_IN.format(paths=[str(old)]))
    before = site.python(SHOWN)
    for table in ("Record", "Agency"):
        kill(table, "load", new)
        assert site.python(SHOWN) == before

    site.run("load", new)
    loaded = site.python(SHOWN)
    kill("Grade", "grade")
    assert site.python(SHOWN) == loaded
    site.run("grade")

    unharmed = new_site()
    unharmed.python(BRING_IN.format(paths=[str(old), str(new)]))
    assert site.python(SHOWN) == unharmed.python(SHOWN) != loaded
