"""Fits django-allauth to the site's name, its idea of a client, and its answer to too many requests."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from publicweave.ratelimits import RateLimited, client_address

# Each of allauth's limits other than the lock-out is by the minute.
_RETRY_SECONDS = 60


class AccountAdapter(DefaultAccountAdapter):
    def get_client_ip(self, request: HttpRequest) -> str:
        return client_address(request)

    def validation_error(self, code: str, *args: Any) -> ValidationError:
        """allauth answers a lock-out with a form error and status 200; clients need 429."""
        if code == "too_many_login_attempts":
            attempts, seconds = settings.SIGN_IN_LOCK_OUT
            raise RateLimited(attempts, seconds, retry_after=seconds)
        return super().validation_error(code, *args)

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        # allauth's key holds the Host header, and so would give each spelling of it fresh attempts.
        return credentials.get("email", "").lower()


def too_many_requests(request: HttpRequest) -> HttpResponse:
    response = render(request, "429.html", {"retry_after": _RETRY_SECONDS}, status=429)
    response["Retry-After"] = _RETRY_SECONDS
    return response
