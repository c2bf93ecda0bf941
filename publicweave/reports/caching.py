"""What pages keep between requests. A key names the version of what it holds, so nothing is invalidated."""

import logging
from collections.abc import Callable
from typing import TypeVar

from django.core.cache import caches
from django.db.models import Count, Max

from ledgers.models import Filing

logger = logging.getLogger(__name__)
T = TypeVar("T")


def edition() -> str:
    """Changes whenever the published ledger or its grades do."""
    state = Filing.objects.published().aggregate(Max("published_at"), Count("pk"))
    return "/".join(map(str, state.values())).replace(" ", "T")


def cached(key: str, make: Callable[[], T]) -> T:
    """A cache that fails only makes the page slower."""
    try:
        if (kept := caches["pages"].get(key)) is not None:
            return kept
    except Exception:
        logger.warning("The page cache cannot be read", exc_info=True)
        return make()
    made = make()
    try:
        caches["pages"].set(key, made)
    except Exception:
        logger.warning("The page cache cannot be written", exc_info=True)
    return made


def by_edition(name: str, make: Callable[[], T]) -> T:
    return cached(f"{name}:{edition()}", make)
