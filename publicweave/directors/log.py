"""Writes the append-only log."""

from typing import Any

from django.db import connections, transaction

from publicweave.directors.models import Event, User

_TABLE = Event._meta.db_table
# SQLite has no TRUNCATE, so there a trigger on DELETE would also stop a whole database being emptied.
_TRIGGERS = {
    "sqlite": (
        f"CREATE TRIGGER IF NOT EXISTS log_is_append_only BEFORE UPDATE ON {_TABLE} "
        "BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END",
    ),
    "postgresql": (
        "CREATE OR REPLACE FUNCTION refuse_log_change() RETURNS trigger LANGUAGE plpgsql "
        "AS $$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = 'the log is append-only'; END $$",
        f"CREATE OR REPLACE TRIGGER log_is_append_only BEFORE UPDATE OR DELETE ON {_TABLE} "
        "FOR EACH ROW EXECUTE FUNCTION refuse_log_change()",
    ),
}


def record(
    actor: User | None,
    action: str,
    kind: str,
    key: int | str,
    summary: str,
    *,
    entity_key: str = "",
    detail: str = "",
    public: bool = False,
) -> Event:
    """Add an entry, in the transaction of the change that it describes."""
    if not transaction.get_connection().in_atomic_block:
        raise transaction.TransactionManagementError("a change and its log entry share one transaction")
    return Event.objects.create(
        actor=actor.email if actor else "",
        action=action,
        kind=kind,
        key=str(key),
        summary=summary,
        entity_key=entity_key,
        detail=detail,
        public=public,
    )


def seal(using: str, **kwargs: Any) -> None:
    """Have the database refuse changes too. Runs after each migration, since SQLite's can drop a trigger."""
    connection = connections[using]
    if _TABLE in connection.introspection.table_names():
        with connection.cursor() as cursor:
            for statement in _TRIGGERS[connection.vendor]:
                cursor.execute(statement)
