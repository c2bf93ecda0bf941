"""Uploads."""

from ledgers.progress import Progress


def grade_uploads(progress: Progress) -> None:
    """Filled in next."""
