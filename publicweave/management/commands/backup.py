"""`publicweave backup`."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from publicweave.backups.saving import back_up
from publicweave.management import base


class Command(base.Command):
    help = "Copy the database and the stored files into a new folder. The site can stay up."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", metavar="DIR", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        manifest = back_up(Path(options["folder"]), self.progress)
        self.stdout.write(f"Saved {manifest.summary} in {options['folder']}")
