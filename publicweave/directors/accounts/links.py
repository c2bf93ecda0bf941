"""One-time sign-in links, for accounts that a command made and that have no password."""

import hashlib
import secrets
from datetime import timedelta

from allauth.account.models import EmailAddress
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from publicweave.directors import log
from publicweave.directors.models import SignInLink, User

LINK_LIFE = timedelta(hours=24)


@transaction.atomic
def vouch_for(email: str, name: str) -> User:
    """The account with this address, which the operator says is the right person's."""
    user, _ = User.objects.get_or_create(email=email, defaults={"name": name})
    address, _ = EmailAddress.objects.get_or_create(user=user, email=email, defaults={"primary": True})
    if not address.verified:
        # Anyone can sign up with another's address, and the password that they chose must not survive.
        user.set_unusable_password()
        user.save(update_fields=["password"])
        address.set_verified()
    return user


@transaction.atomic
def issue_link(user: User) -> str:
    """The path of a new link. Any earlier one stops working."""
    token = secrets.token_urlsafe(32)
    user.sign_in_links.all().delete()
    user.sign_in_links.create(token_hash=_hashed(token), expires_at=timezone.now() + LINK_LIFE)
    log.record(None, "link issued", "account", user.pk, f"Account of {user.email}")
    return reverse("sign_in_link", args=[token])


def holder_of(token: str) -> User | None:
    link = _unspent(token).select_related("user").first()
    return link.user if link else None


@transaction.atomic
def spend_link(token: str) -> User | None:
    user = holder_of(token)
    # Of two requests at once, only one deletes the row.
    if user is None or not _unspent(token).delete()[0]:
        return None
    log.record(user, "link used", "account", user.pk, f"Account of {user.email}")
    return user


def _unspent(token: str) -> QuerySet[SignInLink]:
    return SignInLink.objects.filter(token_hash=_hashed(token), expires_at__gt=timezone.now())


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
