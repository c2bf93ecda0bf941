"""Datasette as gunicorn starts it."""

from typing import Any

from datasette.app import Datasette


def application(database: str) -> Any:
    return Datasette([database]).app()
