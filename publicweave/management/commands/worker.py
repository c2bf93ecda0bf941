"""`publicweave worker`."""

from argparse import ArgumentParser
from typing import Any

from publicweave.jobs import processes
from publicweave.management import base


class Command(base.Command):
    help = "Run a Celery worker. `serve` starts one by itself."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--threads", type=int, default=3, help="how many jobs at once (default 3)")
        processes.add_attached_argument(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
        pool = ["--pool", "threads", "--concurrency", str(options["threads"])]
        processes.run_celery(["worker", *pool, *alone], attached=options["attached"])
