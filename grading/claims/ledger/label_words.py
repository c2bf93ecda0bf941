"""Brings the words of a claim and the words of a label to one form, so that they can be compared."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import groupby

from grading.claims.reading import stem
from ledgers.vocabulary import Measure

_LISTS = tomllib.loads((files(__package__) / "label_words.toml").read_text(encoding="utf-8"))
JOINING = frozenset(_LISTS["joining"])
GENERIC = frozenset(_LISTS["generic"])
LEGAL_FORMS = frozenset(_LISTS["legal_forms"])
PADDING = frozenset(_LISTS["padding"])
UTILITIES = frozenset(_LISTS["utilities"])
CAPITAL = frozenset(_LISTS["capital"])
TRANSFERS = frozenset(_LISTS["transfers"])
PAYMENTS = frozenset(_LISTS["payments"])
PURCHASES = frozenset(_LISTS["purchases"])
INITIALS: dict[str, str] = _LISTS["initials"]
_IN_FULL = {short: word for word, forms in _LISTS["shortened"].items() for short in forms.split()}

_WORD = re.compile(r"[^\W_]+")
_APOSTROPHES = str.maketrans("", "", "'’`")
_SEGMENT_END = re.compile(r"\s[-‐–—]|[-‐–—]\s|[‐–—:;|()]")
_EXCLUSION = re.compile(
    r"(?:(?<=[-‐–—,(])\s*(?:not|non)\s|\b(?:except|excluding|excl|other than)\b)[^()]*", re.I
)
_UNSPELLED = ("department", "office")
_SHORTEST_PREFIX = 4


@lru_cache(maxsize=100_000)
def words(text: str) -> tuple[str, ...]:
    """Lower case, singular and written in full. "J.E." and "J E" both give "je"."""
    if not text.isascii():
        text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    found = _WORD.findall(re.sub(r"['’]s\b", "", text.casefold()).translate(_APOSTROPHES))
    joined: list[str] = []
    for is_letter, group in groupby(found, lambda word: len(word) == 1 and word.isalpha()):
        run = list(group)
        joined += ["".join(run)] if is_letter else run
    return tuple(_in_full(word) for word in joined if word not in JOINING)


@lru_cache(maxsize=50_000)
def _in_full(word: str) -> str:
    singular = stem(word)
    return _IN_FULL.get(word) or _IN_FULL.get(singular, singular)


def telling(phrase: Sequence[str]) -> frozenset[str]:
    """The words that tell a phrase from others: all of them, if it has only generic ones."""
    return frozenset(phrase) - GENERIC - LEGAL_FORMS or frozenset(phrase)


def without_exclusion(label: str) -> str:
    """ "Medical - Not Workers' Comp" is no line for workers' compensation."""
    return _EXCLUSION.sub("", label)


def segments(label: str) -> list[tuple[str, ...]]:
    """ "Public Works - Sanitation" names two things."""
    return [found for part in _SEGMENT_END.split(label) if (found := words(part))]


def may_shorten(printed: str, said: str) -> bool:
    """Whether one word may be the other cut short ("landscap"), or with its vowels left out ("lndscpng")."""
    if min(len(printed), len(said)) < _SHORTEST_PREFIX or printed[0] != said[0]:
        return False
    if said.startswith(printed) or _root(said) == _root(printed):
        return True
    letters = iter(said)
    return len(re.findall("[aeiou]", printed[1:])) <= len(printed) // 6 and all(c in letters for c in printed)


@lru_cache(maxsize=50_000)
def _root(word: str) -> str:
    return re.sub(r"e?(ing|ed|er|ment|ation|ion|al)?$", "", word)


def spells(initials: str, name: Sequence[str], government: str) -> bool:
    """Whether "DSS" or "CDOT" is short for these words. The government's and "Department of" may lead."""
    if len(initials) < 3 or any(word[0] not in initials for word in name if word not in _UNSPELLED):
        return False
    own = "".join(word[0] + "?" * (word in _UNSPELLED) for word in name)
    lead = f"({''.join(word[0] for word in words(government))})?[dob]?o?"
    return own.count("?") < len(name) and re.fullmatch(f"{lead}{own}[do]?", initials) is not None


@cache
def measure_names(measures: Iterable[Measure]) -> str:
    return "; ".join(sorted({name for measure in measures for name in _LISTS["measures"].get(measure, ())}))
