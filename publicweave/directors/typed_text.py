"""Keeps what was typed into a form while its writer signs in again."""

from django.contrib import messages
from django.http import HttpRequest

_KEY = "typed_text"
# Well past any form's own limits, and small enough for a session that nobody has signed in to.
_MOST_CHARACTERS = 20_000


def keep(request: HttpRequest) -> None:
    if request.method != "POST":
        return
    fields = {name: text for name, text in request.POST.dict().items() if name != "csrfmiddlewaretoken"}
    if 0 < sum(len(name) + len(str(text)) for name, text in fields.items()) <= _MOST_CHARACTERS:
        request.session[_KEY] = [request.path, fields]
        messages.info(request, "You were signed out. Sign in, and what you typed will be there.")


def restore(request: HttpRequest) -> dict[str, str]:
    """The kept fields of this page's form, once."""
    path, fields = request.session.get(_KEY, ("", {}))
    if path != request.path:
        return {}
    del request.session[_KEY]
    return fields
