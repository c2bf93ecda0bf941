"""Checks that readers made, each at its own private address."""

import secrets

from django.db import models
from django.urls import reverse

from publicweave.jobs.models import Job


def new_key() -> str:
    return secrets.token_urlsafe(18)


class Result(models.Model):
    """One run. It never changes once made: a correction or a second check is a new run beside it."""

    key = models.CharField(max_length=24, unique=True, default=new_key)
    # The hash of a secret that only its maker's browser holds.
    owner = models.CharField(max_length=64)
    # The key of the first run of this text.
    series = models.CharField(max_length=24, db_index=True)
    previous = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    # An `Asked`, and what came of it: a check's or an article's public JSON.
    asked = models.JSONField()
    report = models.JSONField(null=True)
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    made_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"result {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("reporters:result", args=[self.key])
