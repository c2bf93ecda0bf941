"""From a place among peers to a percentile and a letter."""

from typing import NamedTuple

CUTS = {"A": 90, "B": 70, "C": 30, "D": 10, "F": 0}
LETTERS = tuple(CUTS)


class Standing(NamedTuple):
    """Of `others`, how many did worse and how many did the same."""

    worse: int
    tied: int
    others: int

    @property
    def percentile(self) -> float:
        # One correctly rounded division, so a standing exactly on a cut equals that cut.
        return 50 * (2 * self.worse + self.tied) / self.others

    @property
    def shown(self) -> int:
        """Rounded down, so that it never contradicts its letter."""
        return 50 * (2 * self.worse + self.tied) // self.others


def letter_for(percentile: float) -> str:
    for letter, cut in CUTS.items():
        if percentile >= cut:
            return letter
    raise ValueError(f"{percentile} is not a percentile")


def letters_between(low: float, high: float) -> tuple[str, ...]:
    """Every letter that a band touches, best first."""
    return LETTERS[LETTERS.index(letter_for(high)) : LETTERS.index(letter_for(low)) + 1]


def next_letter(letter: str) -> str | None:
    return None if letter == LETTERS[0] else LETTERS[LETTERS.index(letter) - 1]
