"""`publicweave links`."""

from argparse import ArgumentParser
from typing import Any

from ledgers.linking import link_agencies, link_report
from publicweave.management import base

_COUNTS = ("entities", "linked", "by_identifier", "by_place_code", "by_name", "by_reviewer", "doubtful")


class Command(base.Command):
    help = "Say how many of each source's governments are linked to another source's, and by what."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--rebuild", action="store_true", help="link agencies and places again first")
        self.add_json_argument(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        if options["rebuild"]:
            self.progress("Linking agencies")
            link_agencies()
        report = {row.source.key: {name: getattr(row, name) for name in _COUNTS} for row in link_report()}
        if options["json"]:
            self.print_json({"sources": [{"source": key, **counts} for key, counts in report.items()]})
            return
        width = max(map(len, ["source", *report]))
        self.stdout.write("source".ljust(width) + "".join(f"  {name.replace('_', ' ')}" for name in _COUNTS))
        for key, counts in report.items():
            cells = (f"  {count:>{len(name)},}" for name, count in counts.items())
            self.stdout.write(key.ljust(width) + "".join(cells))
