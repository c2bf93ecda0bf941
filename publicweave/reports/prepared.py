"""Queries that are compiled once. On the card's path, building the SQL costs more than running it."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import QuerySet

_SLOT = "the key goes here"


class Prepared:
    """Runs the `values_list` query that `build` makes of a text key, for any key."""

    def __init__(self, build: Callable[[str], QuerySet[Any, Any]]) -> None:
        self._build = build

    @cached_property
    def _compiled(self) -> tuple[Any, str, Sequence[Any], Any]:
        compiler = self._build(_SLOT).query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        return compiler, sql, parameters, compiler.get_converters([column[0] for column in compiler.select])

    def __call__(self, key: str) -> list[Sequence[Any]]:
        compiler, sql, parameters, converters = self._compiled
        with connection.cursor() as cursor:
            cursor.execute(sql, [key if given == _SLOT else given for given in parameters])
            return list(compiler.apply_converters(cursor.fetchall(), converters))
