"""`publicweave fetch`."""

from argparse import ArgumentParser
from dataclasses import asdict
from typing import Any

from ledgers.errors import BadInput
from ledgers.fetching.refreshing import fetch
from publicweave.management import base


class Command(base.Command):
    help = "Download from the publishers and load. With no source named, all that have an address."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("sources", metavar="SOURCE", nargs="*")
        self.add_json_argument(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        fetched = fetch(options["sources"], self.progress)
        if options["json"]:
            self.print_json({"downloads": [asdict(each) for each in fetched]})
        else:
            for each in fetched:
                self.stdout.write(f"{each.url}: {each.status}")
        if errors := [each.error for each in fetched if each.error]:
            raise BadInput(
                "\n".join([*errors, "What was loaded before from these addresses stays in place."])
            )
