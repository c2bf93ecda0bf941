"""Writes cut into steps, each short enough to leave the database to other writers in between."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, TypeVar

from django.db import connection, models

from ledgers import bulk

Step = Callable[[], object]
DELETIONS_A_STEP = 200
_ROWS_A_STEP = 1_000
_Item = TypeVar("_Item")


def in_steps(
    work: Callable[[Sequence[_Item]], object], items: Sequence[_Item], size: int = _ROWS_A_STEP
) -> Iterator[Step]:
    return (partial(work, items[start : start + size]) for start in range(0, len(items), size))


def deletions(model: type[models.Model], pks: Sequence[Any]) -> Iterator[Step]:
    return in_steps(lambda some: model._base_manager.filter(pk__in=some).delete(), pks, DELETIONS_A_STEP)


def update(model: type[models.Model], fields: Sequence[str], rows: Sequence[bulk.Row]) -> None:
    """Each row holds the fields' values, then the primary key. `bulk_update` is many times slower."""
    quote = connection.ops.quote_name
    declared: list[Any] = [*map(model._meta.get_field, fields), model._meta.pk]
    *assignments, key = (f"{quote(field.column)} = %s" for field in declared)
    with connection.cursor() as cursor:
        cursor.executemany(
            f"UPDATE {quote(model._meta.db_table)} SET {', '.join(assignments)} WHERE {key}", rows
        )
