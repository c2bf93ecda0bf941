"""How long work reports its steps, without knowing who is listening."""

from collections.abc import Callable

Progress = Callable[[str], None]


def silent(message: str) -> None:
    """Report to nobody."""
