"""Takes the words of cues.toml out of a sentence, so that the readers see only the rest."""

import re
import tomllib
from collections.abc import Collection
from decimal import Decimal
from functools import cache
from importlib.resources import files
from typing import Any

from grading.answers.questions.results import Kind
from grading.claims.reading.numbers import small_number
from grading.claims.reading.places import state_at
from grading.claims.reading.tokens import Found, Sentence
from grading.claims.reading.vocabulary import Phrases, spellings
from ledgers.vocabulary import AgencyType

# Before a kind in the singular, these make it a group: "which county", "the largest Ohio city".
_OPENERS = frozenset(
    """
    which what any each every median average typical highest lowest largest biggest smallest top best
    worst most least cheapest costliest
    """.split()
)
_NOT_IN_A_NAME = frozenset(
    """
    is are was were do does did has have had the of in on for 's about
    """.split()
)
_MIDDLES = frozenset({"median", "average", "typical"})
_OPENER_REACH = 5
_ARTICLES = ("a", "an")
_ORDINALS = "second third fourth fifth sixth seventh eighth ninth tenth".split()
_SCALES = {"": 1, "k": 1000, "thousand": 1000, "million": 1_000_000}
_SIZE = re.compile(
    r"(?P<population>(?:an? )?populations? (?:of )?)?"
    r"(?:(?P<above>over|above|more than|at least)|under|below|(?:less|fewer) than|at most) "
    r"(?P<number>\d[\d,]{0,11}(?:\.\d{1,3})?) ?(?P<scale>k|thousand|million)?\b"
    r"(?P<people> ?(?:people|residents|inhabitants|in population|population))?",
    re.IGNORECASE,
)


@cache
def _lists() -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "cues.toml").read_text(encoding="utf-8"))


@cache
def _cues() -> Phrases[str]:
    return Phrases.of(_lists()["cues"])


@cache
def _hints() -> Phrases[str]:
    return Phrases.of(_lists()["hints"])


@cache
def _kinds() -> Phrases[tuple[Kind, bool]]:
    """Each spelling's kind, and whether it is the plural."""
    return Phrases(
        (" ".join(words) + "+" * plural, (_kind(listed), plural))
        for listed in _lists()["kinds"]
        for entry in listed["words"]
        for words in spellings(entry)
        for plural in (False, True)
    )


def _kind(listed: dict[str, Any]) -> Kind:
    types = tuple((AgencyType(of), subtype) for of, subtype in listed["types"])
    return Kind(listed["name"], types, listed.get("form", ""))


def kind_of(type_: AgencyType, subtype: str) -> Kind | None:
    """The narrowest kind that a government is one of."""
    kinds = [kind for kind in map(_kind, _lists()["kinds"]) if not kind.form]
    fitting = [
        kind
        for wanted in (subtype, "")
        for kind in sorted(kinds, key=lambda it: len(it.types))
        if (type_, wanted) in kind.types
    ]
    return next(iter(fitting), None)


def take_kind(sentence: Sentence) -> Kind | None:
    """The kind of a group. In "which county spends most on libraries" it is the county."""
    found: list[Found[Kind]] = []
    index = 0
    while index < len(sentence):
        match = _kinds().match(sentence.words, index)
        # "Which Cook County village": the last of a run is the kind, and the rest place it.
        is_in_run = not found or found[-1].end == index
        if match and is_in_run and _is_group(sentence, index, match[0], is_plural=match[1][0][1]):
            found.append(Found(index, match[0], match[1][0][0]))
        index = match[0] if match else index + 1
    return sentence.take(found[-1]).value if found else None


def _is_group(sentence: Sentence, start: int, end: int, *, is_plural: bool) -> bool:
    before = sentence.words[max(0, start - _OPENER_REACH) : start]
    if sentence.word(start - 1) in ("on", "to", "toward", "its", "their", "united") and not (
        sentence.word(start - 2) in ("compare", "compared", "relative") or "other" in before
    ):
        return False
    if (
        sentence.word(end) in ("aid", "money", "funding", "department", "spending", "budget")
        and not is_plural
    ):
        return bool(before) and before[-1] in ("which", "median", "average", "typical")
    if is_plural:
        return sentence.word(start - 1) != "for" or not _OPENERS.isdisjoint(sentence.words[1:start])
    if sentence.word(end) == "of":
        return False
    # "The typical revenue of a Michigan township"
    if not set(_ARTICLES).isdisjoint(before[-3:]) and not _MIDDLES.isdisjoint(sentence.words[:start]):
        return True
    if before[-2:] in (["have", "a"], ["have", "an"]) and sentence.word(end) in ("", "?"):
        return True
    for word in reversed(before):
        if word in _OPENERS or word in _NOT_IN_A_NAME:
            return word in _OPENERS
    return False


def take_state(sentence: Sentence) -> str:
    """The state of a group. "Washington County" names none."""
    code = ""
    for index in range(len(sentence)):
        found = state_at(sentence, index) if sentence.is_free(index) else None
        is_again = found and code in ("", found[1])
        if (
            found
            and is_again
            and not (sentence.word(found[0]) in ("county", "city") and sentence.is_free(found[0]))
        ):
            start = index - 2 if sentence.words[max(0, index - 2) : index] == ["state", "of"] else index
            code = sentence.take(Found(start, sentence.skip(found[0], "state"), found[1])).value
    return code


def take_residents(sentence: Sentence) -> tuple[int | None, int | None]:
    """The limit in "with more than 100,000 people" or "with a population under 5,000"."""
    for found in _SIZE.finditer(sentence.source):
        if found["population"] or found["people"]:
            inside = [
                n for n, token in enumerate(sentence.tokens) if found.start() <= token.start < found.end()
            ]
            sentence.take(Found(inside[0], inside[-1] + 1, None))
            limit = int(Decimal(found["number"].replace(",", "")) * _SCALES[(found["scale"] or "").lower()])
            return (limit, None) if found["above"] else (None, max(limit, 1))
    return None, None


def take_cues(sentence: Sentence) -> list[Found[str]]:
    found = []
    for index in range(len(sentence)):
        stop = index
        while sentence.is_free(stop):
            stop += 1
        match = _cues().match(sentence.words, index, stop) if stop > index else None
        # Taxes that "go up" do not go anywhere.
        is_cut_short = match and "breakdown" in match[1] and sentence.word(match[0]) in ("up", "down")
        if match and not is_cut_short and not _is_in_a_name(sentence, index, match[0]):
            found += [sentence.take(Found(index, match[0], cue)) for cue in match[1]]
    return found


def hints_in(sentence: Sentence) -> set[str]:
    found = (_hints().match(sentence.words, index) for index in range(len(sentence)))
    return {hint for match in found if match for hint in match[1]}


def _is_in_a_name(sentence: Sentence, start: int, end: int) -> bool:
    """As "Total" is in "Total Quality Paving"."""
    is_capitalized = start > 0 and sentence.is_capitalized(start) and len(sentence.word(start)) > 1
    in_run = sentence.is_capitalized(end) or (start > 1 and sentence.is_capitalized(start - 1))
    return is_capitalized and in_run and not sentence.is_headline


def take_count(sentence: Sentence, cues: Collection[Found[str]]) -> int | None:
    """The number beside a superlative or after "which": "top 5", "the ten largest", "the third largest"."""
    edges = [it for cue in cues if cue.value in ("highest", "lowest") for it in (cue.end, cue.start - 1)]
    for index in (*edges, *([1] if sentence.word(0) == "which" else [])):
        word = sentence.word(index)
        count = int(word) if re.fullmatch(r"[0-9]{1,3}", word) else small_number(word)
        count = _ORDINALS.index(word) + 2 if word in _ORDINALS else count
        if count and sentence.is_free(index):
            return sentence.take(Found(index, index + 1, int(count))).value
    return None


def take_letters(sentence: Sentence) -> tuple[str, ...]:
    """The grades in "get a D", "an A or B", "F grades" and "got A's"."""
    letters = []
    for index, token in enumerate(sentence.tokens):
        letter = re.fullmatch(r"([ABCDF])(s?)\.?", token.text if index else "")
        earlier, later = sentence.word(index - 1), sentence.word(index + 1)
        if not letter and earlier in _ARTICLES and re.fullmatch("[abcdf]", token.text) and later in ("", "?"):
            letter = re.fullmatch("(.)()", token.text.upper())
        is_grade = earlier in (*_ARTICLES, "grade", "graded", "rated", "of", "or") or later.startswith(
            ("grade", "'s", "rated", "-")
        )
        if letter and (is_grade or letter[2]) and sentence.is_free(index):
            letters.append(sentence.take(Found(index, index + 1, letter[1])).value)
    return tuple(dict.fromkeys(letters))
