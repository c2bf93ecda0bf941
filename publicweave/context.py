"""What every template may use."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from ledgers.intake.publishing import showing_sample


def site(request: HttpRequest) -> dict[str, Any]:
    return {"site_url": settings.SITE_URL, "sample": SimpleLazyObject(showing_sample)}
