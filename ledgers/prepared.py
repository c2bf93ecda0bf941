"""Queries that are planned once. On a card's path, the ORM's own work costs several times the database's."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import Model, QuerySet
from django.db.models.base import ModelState

_SLOT = "the key goes here"
Row = TypeVar("Row")
_Maker = Callable[[Sequence[Any]], Any]


@dataclass(frozen=True, slots=True)
class _Plan:
    compiler: Any
    sql: str
    parameters: Sequence[Any]
    converters: Any
    make: _Maker


class Prepared(Generic[Row]):
    """Gives the rows of the query set that `build` makes of a text key, for any key.

    It may select models, with `select_related`, `defer` and annotations, or be a plain `values_list`.
    """

    def __init__(self, build: Callable[[str], QuerySet[Any, Row]]) -> None:
        self._build = build

    @cached_property
    def _plan(self) -> _Plan:
        query = self._build(_SLOT).query
        compiler: Any = query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        columns = [column for column, *_ in compiler.select]
        make = (
            _maker(compiler.klass_info, columns, compiler.annotation_col_map) if query.default_cols else tuple
        )
        return _Plan(compiler, sql, parameters, compiler.get_converters(columns), make)

    def __call__(self, key: str) -> list[Row]:
        plan = self._plan
        with connection.cursor() as cursor:
            cursor.execute(plan.sql, [key if given == _SLOT else given for given in plan.parameters])
            rows = cursor.fetchall()
        return [plan.make(row) for row in plan.compiler.apply_converters(rows, plan.converters)]


def _maker(selected: dict[str, Any], columns: Sequence[Any], annotations: Mapping[str, int]) -> _Maker:
    """Makes one model of a row, and its related ones. As unpickling does, it skips `__init__`."""
    model: type[Model] = selected["model"]
    places = {columns[at].target.attname: at for at in selected["select_fields"]} | dict(annotations)
    identity = places[model._meta.pk.attname]
    related = [
        (_maker(other, columns, {}), other["local_setter"], other["remote_setter"])
        for other in selected.get("related_klass_infos", ())
    ]

    def make(row: Sequence[Any]) -> Model | None:
        if row[identity] is None:
            return None
        made = model.__new__(model)
        made.__dict__.update({name: row[at] for name, at in places.items()})
        made._state = ModelState()
        made._state.adding, made._state.db = False, DEFAULT_DB_ALIAS
        for make_other, attach, attach_back in related:
            attach(made, other := make_other(row))
            if other is not None:
                attach_back(other, made)
        return made

    return make
