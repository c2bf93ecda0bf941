from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate

from ledgers import signals


class LedgersConfig(AppConfig):
    name = "ledgers"

    def ready(self) -> None:
        post_migrate.connect(_register_publishers, sender=self)
        signals.agencies_relinked.connect(_recut_ledgers)


def _recut_ledgers(**kwargs: Any) -> None:
    from ledgers.intake.fiscal_years import recut_ledgers

    recut_ledgers()


def _register_publishers(plan: list[tuple[Any, bool]] | None = None, **kwargs: Any) -> None:
    from ledgers.registry import register_publishers

    if not any(backwards for _, backwards in plan or ()):
        register_publishers()
