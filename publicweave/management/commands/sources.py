"""`publicweave sources`."""

from argparse import ArgumentParser
from typing import Any

from ledgers.errors import BadInput
from ledgers.fetching.addresses import addresses
from ledgers.models import Source
from publicweave.management import base

_SHOWN = (
    "key",
    "enabled",
    "refresh_hours",
    "freshness_days",
    "last_fetch_at",
    "last_success_at",
    "last_error",
)


class Command(base.Command):
    help = "List the sources, or change how the named ones are refreshed."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("keys", metavar="SOURCE", nargs="*")
        switch = parser.add_mutually_exclusive_group()
        switch.add_argument(
            "--on", dest="enabled", action="store_const", const=True, help="refresh by schedule"
        )
        switch.add_argument("--off", dest="enabled", action="store_const", const=False)
        parser.add_argument("--refresh-hours", type=int, metavar="N")
        parser.add_argument("--freshness-days", type=int, metavar="N", help="0 for no limit")
        self.add_json_argument(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        sources = Source.objects.order_by("key")
        if unknown := set(options["keys"]) - {source.key for source in sources}:
            raise BadInput(f"there is no source called {min(unknown)!r}; `publicweave sources` lists them")
        if options["keys"]:
            sources = sources.filter(key__in=options["keys"])
        if changes := self.changes(options):
            sources.update(**changes)
        if options["json"]:
            self.print_json({"sources": list(sources.values(*_SHOWN))})
            return
        for source in sources.all():
            loaded = f"loaded {source.last_success_at:%Y-%m-%d}" if source.last_success_at else "never loaded"
            notes = "; ".join(filter(None, (loaded, "stale" if source.is_stale else "", source.last_error)))
            self.stdout.write(f"{source.key:<12} {'on ' if source.enabled else 'off'}  {notes}")

    def changes(self, options: dict[str, Any]) -> dict[str, Any]:
        names = ("enabled", "refresh_hours", "freshness_days")
        changes = {name: options[name] for name in names if options[name] is not None}
        if changes and not options["keys"]:
            raise BadInput("name the sources to change")
        if changes.get("refresh_hours", 1) < 1 or changes.get("freshness_days", 0) < 0:
            raise BadInput("--refresh-hours starts at 1, and --freshness-days at 0")
        if changes.get("enabled") and (unreachable := set(options["keys"]) - addresses().keys()):
            raise BadInput(f"{min(unreachable)} has no download address; load its files by hand")
        if changes.get("freshness_days") == 0:
            changes["freshness_days"] = None
        return changes
