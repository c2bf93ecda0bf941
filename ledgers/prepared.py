"""Queries that are compiled once. On a card's path, building the SQL costs several times running it."""

from collections.abc import Callable, Sequence
from copy import copy
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import QuerySet

_SLOT = "the key goes here"
Row = TypeVar("Row")


class Prepared(Generic[Row]):
    """Gives the rows of the query set that `build` makes of a text key, for any key."""

    def __init__(self, build: Callable[[str], QuerySet[Any, Row]]) -> None:
        self._build = build

    @cached_property
    def _compiled(self) -> tuple[Any, Any, str, Sequence[Any]]:
        rows = self._build(_SLOT)
        compiler = rows.query.get_compiler(DEFAULT_DB_ALIAS)
        return rows, compiler, *compiler.as_sql()

    def __call__(self, key: str) -> list[Row]:
        model_rows, model_compiler, sql, parameters = self._compiled
        # Shallow copies, so that threads share the compiled parts and change none of them.
        rows, query, compiler = model_rows.all(), copy(model_rows.query), copy(model_compiler)
        compiler.connection = connections[DEFAULT_DB_ALIAS]
        compiler.as_sql = lambda: (sql, [key if given == _SLOT else given for given in parameters])
        query.get_compiler = lambda *args, **options: compiler
        rows._query = query
        return list(rows)
