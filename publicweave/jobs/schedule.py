"""What the scheduler asks for. Each task only starts a job, so that the work has a row."""

from ledgers.fetching.refreshing import due_sources
from publicweave.celery import app
from publicweave.jobs import sweeping, upkeep
from publicweave.jobs.queue import start


@app.task(name="publicweave.sweep")
def sweep() -> None:
    sweeping.sweep()


@app.task(name="publicweave.hourly")
def hourly() -> None:
    if due_sources():
        start(upkeep.refresh)


@app.task(name="publicweave.nightly")
def nightly() -> None:
    start(upkeep.nightly)
