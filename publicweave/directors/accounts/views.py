"""The page behind a one-time link."""

from allauth.account.internal.flows.login import record_authentication
from allauth.account.utils import perform_login
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from publicweave.directors.accounts import links


@never_cache
def sign_in_link(request: HttpRequest, token: str) -> HttpResponse:
    """Mail scanners and link previews fetch every address they meet, so only a POST spends the link."""
    if request.method == "POST" and (user := links.spend_link(token)):
        logout(request)
        # Or allauth would ask them to prove themselves again before they could choose a password.
        record_authentication(request, user, "link")
        start = reverse("review:queue" if user.is_reviewer else "directors:desk")
        if not (user.is_sample or user.has_usable_password()):
            start = reverse("account_set_password")
        # Through allauth, so that an account with a second factor is still asked for it.
        return perform_login(request, user, redirect_url=start)
    holder = links.holder_of(token)
    return render(request, "directors/sign_in_link.html", {"holder": holder}, status=200 if holder else 410)
