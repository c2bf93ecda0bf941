"""Connects the app to the ledger's signals."""

from django.apps import AppConfig
from django.db.models.signals import post_migrate


class DirectorsConfig(AppConfig):
    name = "publicweave.directors"

    def ready(self) -> None:
        from publicweave.directors import log

        post_migrate.connect(log.seal, sender=self)
