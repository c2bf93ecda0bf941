"""The log. It names things by text, so that an entry outlasts whatever it describes."""

from typing import Any, NoReturn

from django.db import models


class LogIsAppendOnly(TypeError):
    pass


class EventQuerySet(models.QuerySet["Event"]):
    def update(self, **kwargs: Any) -> NoReturn:
        raise LogIsAppendOnly

    def delete(self) -> NoReturn:
        raise LogIsAppendOnly


class Event(models.Model):
    at = models.DateTimeField(auto_now_add=True)
    # An e-mail address; empty for the site itself, an operator's command or a reader.
    actor = models.TextField(blank=True)
    # What was acted on: "note" and its id, say.
    kind = models.CharField(max_length=20)
    key = models.TextField()
    action = models.CharField(max_length=30)
    entity_key = models.CharField(max_length=200, blank=True, db_index=True)
    summary = models.TextField()
    # A reviewer's reason or a corrected figure. Never shown to the public.
    detail = models.TextField(blank=True)
    # It changed what a card shows, so its date and summary stand in the card's history.
    public = models.BooleanField(default=False)

    objects = EventQuerySet.as_manager()

    class Meta:
        indexes = (
            models.Index(fields=["kind", "key"]),
            models.Index(fields=["id"], condition=models.Q(public=True), name="public_events"),
        )

    def __str__(self) -> str:
        return f"{self.summary}: {self.action}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise LogIsAppendOnly
        super().save(*args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise LogIsAppendOnly
