"""One table of every phrase that means something to the readers, each tagged by where it is listed.

A phrase under `[stage.verb] disbursed` carries the tags "stage", "stage.verb" and "stage.verb.disbursed".
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

from grading.claims.reading.vocabulary import Phrases, word_file

_FILES = ("grammar", "stages", "figures", "stance", "filler")
# These tables are read in other ways.
_NOT_PHRASES = ("irregular", "hedge", "nouns_in_ly", "earners", "counted", "remeasuring", "partitive")
# "it" is a ledger's name for computing, and a pronoun far more often.
_NOT_TOPICS = ("it", "claims", "council", "city council")

FUNCTION_WORDS = frozenset(
    [
        "determiner",
        "preposition",
        "conjunction",
        "auxiliary",
        "relative",
        "that",
        "than",
        "contrast",
        "subordinator",
        "including",
        "excluding",
        "versus",
        "pronoun",
        "negation",
        "condition",
    ]
)


def _entries(table: dict[str, Any], path: tuple[str, ...] = ()) -> Iterator[tuple[str, frozenset[str]]]:
    for key, value in table.items():
        here = (*path, key)
        if key in _NOT_PHRASES:
            continue
        if isinstance(value, dict):
            yield from _entries(value, here)
        else:
            tags = frozenset(".".join(here[:depth]) for depth in range(1, len(here) + 1))
            yield from ((entry, tags) for entry in value)


@cache
def _phrases() -> Phrases[frozenset[str]]:
    subjects = word_file("subjects")
    topics = [name for subject in subjects["subjects"] for name in (*subject["ledger"], *subject["everyday"])]
    tables = [word_file(name) for name in _FILES]
    tables.append(
        {
            "topic": [name for name in topics if name not in _NOT_TOPICS],
            "optional": subjects["optional"],
            "money": subjects["money"],
            "payer": word_file("agencies")["payers"],
        }
    )
    return Phrases(entry for table in tables for entry in _entries(table))


def look_up(words: list[str], start: int, stop: int | None = None) -> tuple[int, frozenset[str]]:
    """The end and the tags of the longest phrase at `start`. An unlisted word has no tags."""
    found = _phrases().match(words, start, stop)
    if found:
        return found[0], frozenset().union(*found[1])
    word = words[start]
    if word.endswith("ly") and len(word) > 4 and word not in word_file("filler")["nouns_in_ly"]:
        return start + 1, frozenset({"filler", "adverb"})
    return start + 1, frozenset()


@lru_cache(maxsize=20_000)
def tags_of(word: str) -> frozenset[str]:
    return look_up([word], 0)[1] if word else frozenset()


def is_function_word(word: str) -> bool:
    return bool(tags_of(word) & FUNCTION_WORDS)
