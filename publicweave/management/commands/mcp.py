"""`publicweave mcp`."""

from typing import Any

from publicweave.management import base


class Command(base.Command):
    help = (
        "Serve search, report cards, records, check, ask and verify to an MCP client, read-only, over stdio."
    )

    def handle(self, *args: Any, **options: Any) -> None:
        from publicweave.api.mcp_server import server

        server().run("stdio")
