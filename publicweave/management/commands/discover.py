"""`publicweave discover`."""

from argparse import ArgumentParser
from dataclasses import asdict
from typing import Any

from grading.cohorts.patterns.discovery import discover
from publicweave.management import base


class Command(base.Command):
    help = "Run the eight discovery patterns over the published grades, and publish what they find."

    def add_arguments(self, parser: ArgumentParser) -> None:
        self.add_json_argument(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        rates = discover(self.progress)
        if options["json"]:
            self.print_json({"patterns": [asdict(rate) for rate in rates]})
        else:
            self.stdout.write("\n".join(map(str, rates)))
