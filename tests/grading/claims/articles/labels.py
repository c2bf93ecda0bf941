"""Reads the model-labelled articles in cases/, where a claim's accepted grades follow it in braces."""

import re
from dataclasses import dataclass
from pathlib import Path

CASES = sorted(Path(__file__).with_name("cases").glob("*.txt"))
_LABEL = re.compile(r" \{([a-z_|]+)(, true)?\}")


@dataclass(frozen=True)
class Label:
    end: int
    grades: tuple[str, ...]

    def found_in(self, report):
        return next((claim for claim in report["claims"] if claim["start"] < self.end <= claim["end"]), None)


def read_case(path):
    """The text without its labels, and the labels."""
    marked = path.read_text(encoding="utf-8")
    labels = [
        Label(len(_LABEL.sub("", marked[: found.start()])), tuple(found[1].split("|")))
        for found in _LABEL.finditer(marked)
    ]
    return _LABEL.sub("", marked), labels
