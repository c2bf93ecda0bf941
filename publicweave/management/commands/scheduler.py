"""`publicweave scheduler`."""

from argparse import ArgumentParser
from typing import Any

from publicweave.jobs import processes
from publicweave.management import base


class Command(base.Command):
    help = "Run Celery beat, which starts the hourly and nightly jobs. `serve` starts one by itself."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        processes.add_attached_argument(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        # Beat notices a request to stop only between sleeps.
        processes.run_celery(["beat", "--max-interval", "1"], attached=options["attached"])
