"""`publicweave nightly`."""

from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from publicweave.jobs import upkeep
from publicweave.jobs.queue import start
from publicweave.jobs.waiting import wait_for
from publicweave.management import base


class Command(base.Command):
    help = "Start the nightly run now, in a worker: refresh the sources that are on, regrade, discover."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--wait", action="store_true", help="wait until a worker has finished it")

    def handle(self, *args: Any, **options: Any) -> None:
        job = start(upkeep.nightly)
        self.progress(f"Job {job.pk} is {job.status}.")
        if options["wait"] and (error := wait_for(job, self.progress).error):
            raise CommandError(error)
