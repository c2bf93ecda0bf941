"""Runs the statements in sql/. A value goes in as a parameter, or as an integer that is checked to be one."""

from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from operator import index
from typing import Any

from django.db import connection

from grading.answers.concepts import Group, Lines
from ledgers.vocabulary import AgencyType


@cache
def _template(name: str) -> str:
    return (files(__package__) / "sql" / f"{name}.sql").read_text(encoding="utf-8")


def integers(numbers: Iterable[int]) -> str:
    return ", ".join(str(index(number)) for number in numbers) or "NULL"


class Statement:
    """Its methods write conditions, and keep the values that those take."""

    def __init__(self, name: str, **values: Any) -> None:
        self.name, self.values = name, values

    def rows(self, **parts: str) -> list[tuple[Any, ...]]:
        with connection.cursor() as cursor:
            cursor.execute(_template(self.name).format(**parts), self.values)
            return cursor.fetchall()

    def among(self, values: Iterable[Any]) -> str:
        names = []
        for value in values:
            names.append(name := f"value_{len(self.values)}")
            self.values[name] = str(value) if isinstance(value, str) else value
        return ", ".join(f"%({name})s" for name in names) or "NULL"

    def equal(self, **columns: Any) -> str:
        """`a__state="IL"` is `a.state = 'IL'`. An empty value asks for nothing."""
        tests = (f"{name.replace('__', '.')} = {self.among([it])}" for name, it in columns.items() if it)
        return " AND ".join(tests) or "1 = 1"

    def kinds(self, kinds: Iterable[tuple[AgencyType, str]]) -> str:
        either = " OR ".join(f"({self.equal(a__type=kind, a__subtype=subtype)})" for kind, subtype in kinds)
        return f"({either or '1 = 1'})"

    def group(self, group: Group) -> str:
        where = self.equal(a__state=group.state, a__county_fips=group.county_fips)
        if group.form:
            styles = (f"{group.form} of %", f"% {group.form}")
            where += f" AND ({' OR '.join(f'LOWER(a.name) LIKE {self.among([it])}' for it in styles)})"
        for test, limit in zip((">=", "<="), group.residents, strict=True):
            where += f" AND a.population {test} {integers([limit])}" if limit is not None else ""
        # An agency that linking has only drafted has no entity yet.
        is_public = "EXISTS (SELECT 1 FROM ledgers_entity own WHERE own.agency_id = a.id)"
        return f"{where} AND {self.kinds(group.kinds)} AND {is_public}"

    def lines(self, lines: Lines, candidates: str) -> str:
        """A condition on the label `l`. `candidates` is one that narrows the search for its headings."""
        if lines.measures:
            counted = f"m.label_id = l.id AND m.measure IN ({self.among(lines.measures)})"
            return f"EXISTS (SELECT 1 FROM ledgers_labelmeasure m WHERE {counted})"
        stages = " OR ".join(
            f"(l.stage = {self.among([stage])} AND l.basis = {self.among([basis])})"
            for stage, basis in lines.stages
        )
        condition = f"({stages}) AND l.memo IN ({self.among(sorted(lines.memo))})"
        if lines.headings is None:
            return condition
        labels = Statement("headings").rows(labels=candidates)
        return (
            f"{condition} AND l.id + 0 IN ({integers(row[0] for row in labels if row[1:] in lines.headings)})"
        )
