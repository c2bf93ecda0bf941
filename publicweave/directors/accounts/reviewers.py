"""Making and unmaking reviewers. Only the operator can, so a reviewer cannot mint a second self."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.forms import EmailField

from ledgers.errors import BadInput
from publicweave.directors import log
from publicweave.directors.accounts.links import vouch_for
from publicweave.directors.models import User


@transaction.atomic
def add_reviewer(email: str, name: str = "") -> User:
    try:
        email = EmailField(max_length=254).clean(email).lower()
    except ValidationError as error:
        raise BadInput(f"{email!r} is not an e-mail address") from error
    user = vouch_for(email, name[:120])
    _set_reviewer(user, True)
    return user


@transaction.atomic
def remove_reviewer(email: str) -> None:
    user = User.objects.filter(email=email.strip().lower(), is_reviewer=True).first()
    if user is None:
        raise BadInput(f"no reviewer has the address {email}")
    _set_reviewer(user, False)


def _set_reviewer(user: User, is_reviewer: bool) -> None:
    user.is_reviewer = is_reviewer
    user.save(update_fields=["is_reviewer"])
    action = "made reviewer" if is_reviewer else "removed as reviewer"
    log.record(None, action, "account", user.pk, f"Account of {user.email}")
