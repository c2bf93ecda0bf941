"""`reviewer add EMAIL`, `reviewer remove EMAIL`."""

from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from publicweave.directors.accounts import links, reviewers
from publicweave.management import base


class Command(base.Command):
    help = "Make someone a reviewer and print their one-time sign-in link, or remove a reviewer."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("action", choices=["add", "remove"])
        parser.add_argument("email")
        parser.add_argument("--name", default="", help="for a new account")

    def handle(self, *args: Any, action: str, email: str, name: str, **options: Any) -> None:
        if action == "remove":
            reviewers.remove_reviewer(email)
            self.progress(f"{email} is no longer a reviewer.")
            return
        user = reviewers.add_reviewer(email, name)
        hours = links.LINK_LIFE.total_seconds() / 3600
        self.progress(f"{user.email} is a reviewer. This link signs them in once, within {hours:.0f} hours:")
        self.stdout.write(settings.SITE_URL + links.issue_link(user))
