"""A tagged run of tokens, and ways of looking along a row of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from grading.claims.reading.vocabulary import irregular_pasts

T = TypeVar("T")

QUANTITY = ("amount", "proportion", "multiple")


@dataclass(eq=False, slots=True)
class Unit:
    """Tokens `start` to `end`. The tag "acts" marks a word that is used as a verb here."""

    start: int
    end: int
    text: str
    tags: frozenset[str]
    value: object = None

    def has(self, *tags: str) -> bool:
        return not self.tags.isdisjoint(tags)

    def under(self, tag: str) -> str:
        """The name of the list below `tag` that holds it: "disbursed" for "stage.verb"."""
        return min((name[len(tag) + 1 :] for name in self.tags if name.startswith(tag + ".")), default="")

    def drop(self, *tags: str) -> None:
        below = tuple(tag + "." for tag in tags)
        self.tags = frozenset(name for name in self.tags if name not in tags and not name.startswith(below))

    def add(self, *tags: str) -> None:
        self.tags |= set(tags)

    @property
    def is_past(self) -> bool:
        verb = self.text.split()[0]
        return (
            (verb.endswith("ed") and not verb.endswith("eed"))
            or verb in irregular_pasts()
            or verb == "agreed"
        )


NOTHING = Unit(0, 0, "", frozenset({"edge"}))


def at(units: Sequence[Unit], index: int) -> Unit:
    return units[index] if 0 <= index < len(units) else NOTHING


def before(units: Sequence[Unit], index: int, *skipping: str) -> Unit:
    """The nearest earlier unit that has none of these tags."""
    index -= 1
    while at(units, index).has(*skipping):
        index -= 1
    return at(units, index)


def after(units: Sequence[Unit], index: int, *skipping: str) -> Unit:
    index += 1
    while at(units, index).has(*skipping):
        index += 1
    return at(units, index)


def first(units: Sequence[Unit], *tags: str) -> Unit | None:
    return next((unit for unit in units if unit.has(*tags)), None)


def values(units: Sequence[Unit], kind: type[T]) -> list[T]:
    return [unit.value for unit in units if isinstance(unit.value, kind)]
