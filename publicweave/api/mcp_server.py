"""The read-only MCP server."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.db import connection
from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

from ledgers.errors import BadInput
from publicweave.api.tools import TOOLS, Json

_INSTRUCTIONS = (
    "The finances of US local governments, from public filings. Money is whole cents. Null means unknown, "
    "never zero. Keep each [ref:…] token beside its figure, and pass on any refusal or disclosure."
)


def server() -> MCPServer:
    made = MCPServer("publicweave", instructions=_INSTRUCTIONS, log_level="WARNING")
    reads_only = ToolAnnotations(read_only_hint=True, idempotent_hint=True, open_world_hint=False)
    for tool in TOOLS:
        made.tool(annotations=reads_only)(_with_clear_errors(tool))
    return made


def _with_clear_errors(tool: Callable[..., Json]) -> Callable[..., Json]:
    @wraps(tool)
    def run(**arguments: Any) -> Json:
        try:
            return tool(**arguments)
        except BadInput as error:
            raise ToolError(error.sentence) from error
        finally:
            # Each call runs in a thread of the library's, which has its own connection.
            connection.close()

    return run
