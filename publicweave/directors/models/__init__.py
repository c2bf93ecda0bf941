"""People, what they submit, and the log of what was done."""

from publicweave.directors.models.accounts import SignInLink, User
from publicweave.directors.models.log import Event
from publicweave.directors.models.messages import ErrorReport, Invitation
from publicweave.directors.models.submissions import Access, Note, Submission, Upload

__all__ = [
    "Access",
    "ErrorReport",
    "Event",
    "Invitation",
    "Note",
    "SignInLink",
    "Submission",
    "Upload",
    "User",
]
