"""Each agency's leading letter, for lists."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Headline:
    letter: str
    fiscal_year: int
    provisional: bool
    stale: bool


def headlines(agency_ids: list[str]) -> dict[str, Headline]:
    return {}


def yearly_dollars() -> dict[str, tuple[int, bool]]:
    return {}
