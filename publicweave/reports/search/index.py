"""An in-memory index of names that forgives typos. It knows nothing of the database.

A word counts for more the rarer it is. A name scores by how much of the query it explains, then by how
much of itself the query explains, and last by its government's prominence.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import log

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import OSA

Scores = NDArray[np.float32]

_FILLERS = frozenset({"of", "the", "and", "in", "no"})
_COMPLETED = 0.85
_ONE_TYPO, _TWO_TYPOS = 0.72, 0.6
# A word that only describes a government (its county, town or type) narrows a search and never starts one.
_DESCRIBED = 0.7
_MOST_COMPLETIONS = 400
_MIN_EXPLAINED = 0.45
_OWN_WORDS_WEIGHT = 0.2
_PROMINENCE_WEIGHT = 0.22


@dataclass(frozen=True, slots=True)
class Entry:
    """One name of one government, as normalised words. `prominence` runs from 0 to 1."""

    key: int
    name: Sequence[str]
    description: Sequence[str]
    state: str
    prominence: float


class NameIndex:
    def __init__(self, entries: Iterable[Entry]) -> None:
        named: dict[str, list[int]] = defaultdict(list)
        described: dict[str, list[int]] = defaultdict(list)
        keys, states, prominence = [], [], []
        for row, entry in enumerate(entries):
            keys.append(entry.key)
            states.append(entry.state)
            prominence.append(entry.prominence)
            for word in set(entry.name) - _FILLERS:
                named[word].append(row)
            for word in set(entry.description) - _FILLERS:
                described[word].append(row)
        self._keys = np.array(keys, dtype=np.int64)
        self._states = np.array(states, dtype="U2")
        self._prominence = np.array(prominence, dtype=np.float32)
        self._named = {word: np.array(rows, dtype=np.int32) for word, rows in named.items()}
        self._described = {word: np.array(rows, dtype=np.int32) for word, rows in described.items()}
        self._words = sorted(named.keys() | described.keys())
        self._name_weight = self._blank()
        for word, rows in self._named.items():
            self._name_weight[rows] += self._rarity(word)

    def scores(self, words: Sequence[str], *, state: str = "", unfinished: bool = True) -> Scores:
        """Each name's score, zero where it does not match. The last word may be `unfinished`."""
        wanted = [word for word in dict.fromkeys(self._rejoined(words)) if word not in _FILLERS]
        explained, own, total = self._blank(), self._blank(), 0.0
        for word in wanted:
            fit, used, weight = self._match(word, unfinished and word == wanted[-1])
            explained += fit * weight
            own += used
            total += weight
        explained /= total or 1
        own = np.minimum(1, own / np.maximum(self._name_weight, 1e-6))
        matches = (explained >= _MIN_EXPLAINED) & (own > 0)
        if state:
            matches &= self._states == state
        return matches * (explained + _OWN_WORDS_WEIGHT * own + _PROMINENCE_WEIGHT * self._prominence)

    def best(self, scores: Scores, limit: int) -> list[int]:
        """The keys of the best matches. Those far behind the first are only noise, and are left out."""
        rows = np.flatnonzero(scores > max(0.0, scores.max(initial=0) - 0.45))
        found: dict[int, None] = {}
        for row in rows[np.argsort(-scores[rows], kind="stable")]:
            found[int(self._keys[row])] = None
            if len(found) == limit:
                break
        return list(found)

    def _match(self, word: str, unfinished: bool) -> tuple[Scores, Scores, float]:
        """How well each name fits this word, how much of the name that uses, and the word's weight."""
        fit, used = self._blank(), self._blank()
        spellings = sorted(self._spellings(word, unfinished), key=lambda spelling: spelling[1])
        for spelling, quality in spellings:
            if (rows := self._described.get(spelling)) is not None:
                fit[rows] = np.maximum(fit[rows], quality * _DESCRIBED)
            if (rows := self._named.get(spelling)) is not None:
                fit[rows] = np.maximum(fit[rows], quality)
                used[rows] = self._rarity(spelling)
        if not spellings:
            return fit, used, self._rarity(word)
        exact = spellings[-1][0] == word and not unfinished
        weight = self._rarity(word) if exact else log(1 + len(self._keys) / np.count_nonzero(fit))
        if spellings[-1][0] != word:
            # When nothing is spelt this way, the nearest spelling is as good as the word itself.
            fit /= spellings[-1][1]
        return fit, used, weight

    def _spellings(self, word: str, unfinished: bool) -> Iterator[tuple[str, float]]:
        start = bisect_left(self._words, word)
        known = self._words[start : start + 1] == [word]
        if known:
            yield word, 1.0
        if word.isdigit() and known:
            return
        completions = self._words[start + known : bisect_left(self._words, word + "\uffff")]
        if unfinished or (not known and len(word) > 2):
            completions.sort(key=self._rarity)
            yield from ((longer, _COMPLETED) for longer in completions[:_MOST_COMPLETIONS])
        if len(word) < (5 if known else 3) or word.isdigit():
            return
        typos = 2 if len(word) > 6 and not known else 1
        for near, distance, _ in process.extract(
            word, self._words, scorer=OSA.distance, score_cutoff=typos, limit=30
        ):
            if distance:
                yield near, _ONE_TYPO if distance == 1 else _TWO_TYPOS

    def _rejoined(self, words: Sequence[str]) -> Iterator[str]:
        """Mends a missing space ("oakpark") or a stray one ("naper ville")."""
        position = 0
        while position < len(words):
            word, pair = words[position], words[position : position + 2]
            joined = "".join(pair)
            if len(pair) == 2 and joined in self._named and not self._share_a_name(*pair):
                yield joined
                position += 1
            else:
                yield from self._split(word)
            position += 1

    def _split(self, word: str) -> tuple[str, ...]:
        if word not in self._named:
            for cut in range(2, len(word) - 2):
                if self._share_a_name(word[:cut], word[cut:]):
                    return word[:cut], word[cut:]
        return (word,)

    def _share_a_name(self, one: str, other: str) -> bool:
        if one in _FILLERS or other in _FILLERS:
            return {one, other} - _FILLERS <= self._named.keys()
        if one not in self._named or other not in self._named:
            return False
        return bool(np.isin(self._named[one], self._named[other]).any())

    def _rarity(self, word: str) -> float:
        uses = len(self._named.get(word, ())) or len(self._described.get(word, ()))
        return log(1 + len(self._keys) / max(1, uses))

    def _blank(self) -> Scores:
        return np.zeros(len(self._keys), dtype=np.float32)
