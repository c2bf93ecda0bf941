"""Connects the app to the ledger's signals."""

from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate


class DirectorsConfig(AppConfig):
    name = "publicweave.directors"

    def ready(self) -> None:
        from ledgers import signals
        from publicweave.directors import log

        signals.dropping_sample.connect(_drop_with_sample)
        post_migrate.connect(log.seal, sender=self)


def _drop_with_sample(**kwargs: Any) -> None:
    # Imported late, so that starting a command does not load the grading engine.
    from publicweave.directors.accounts import sample

    sample.drop()
