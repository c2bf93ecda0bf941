"""Places each line of a table with its government and in its period."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date
from functools import cache, partial

from ledgers.errors import BadInput
from ledgers.parsed import ParsedEntity
from ledgers.periods import fiscal_year_of
from ledgers.sources.school_ids import district_key
from ledgers.states import find_state
from ledgers.tables.cells import Unreadable, read_number, unwrap
from ledgers.tables.coverage import CALENDAR_YEAR_END
from ledgers.tables.dates import puts_day_first, read_date, read_fiscal_year
from ledgers.tables.governments import named_government, slug, type_of
from ledgers.tables.lines import Line
from ledgers.tables.mapping import Mapping
from ledgers.tables.skips import Skips
from ledgers.vocabulary import AgencyType

# Spreadsheets drop an identifier's leading zeros.
_ID_DIGITS = {"census": 12, "nces": 7}
_MOST_PEOPLE = 10**9


@dataclass(frozen=True, slots=True)
class Placed:
    line: Line
    entity: ParsedEntity
    # None where each column has a year of its own.
    year: int | None
    day: date | None
    population: int | None


class Placer:
    def __init__(self, mapping: Mapping, source_key: str, lines: list[Line], *, decimal_comma: bool) -> None:
        self.mapping = mapping
        self.source_key = source_key
        self.decimal_comma = decimal_comma
        self.warnings: list[str] = []
        self._entity = cache(self._read_entity)
        self._period: Callable[[str], tuple[int | None, date | None]] = cache(
            partial(self._read_period, day_first=self._day_first(lines))
        )

    def place_all(self, lines: list[Line], skips: Skips) -> list[Placed]:
        """The lines that can be placed. If most cannot, the mapping is at fault, and that is BadInput."""
        placed, failures = [], []
        for line in lines:
            try:
                entity = self._entity(*line.government[:3])
                placed.append(Placed(line, entity, *self._period(line.period), self._population(line, skips)))
            except BadInput as error:
                failures.append((line.number, error.cause))
                skips.fault(line.number, error.cause)
        if len(failures) > len(placed):
            raise BadInput(f"most rows cannot be read; in this one, {failures[0][1]}", row=failures[0][0])
        return placed

    def _day_first(self, lines: list[Line]) -> bool:
        if not self.mapping.date_column or self.mapping.day_first is not None:
            return bool(self.mapping.day_first)
        days = dict.fromkeys(line.period for line in lines)
        found = puts_day_first(days)
        if found is None and (dotted := next((day for day in days if re.match(r"\d\d?\.\d", day)), None)):
            raise BadInput(
                f'"{dotted}" may have its day or its month first, and no other date shows which; '
                "add day_first = true or day_first = false to the mapping"
            )
        if found is None:
            self.warnings.append(
                "No date shows whether the day or the month comes first, so they were read month first. "
                "Set day_first in the mapping to say which."
            )
        return bool(found)

    def _read_period(self, text: str, *, day_first: bool) -> tuple[int | None, date | None]:
        mapping = self.mapping
        column = mapping.date_column or mapping.year_column
        if not column:
            return mapping.as_of.year if mapping.as_of else mapping.year, None
        try:
            day = read_date(text, day_first=day_first) if mapping.date_column else None
            year = read_fiscal_year(text) if mapping.year_column else None
        except Unreadable as error:
            raise BadInput(f"{column}: {error.cause}") from None
        if day is None and year is None:
            raise BadInput(f"{column} is blank")
        return fiscal_year_of(day, mapping.year_end or CALENDAR_YEAR_END) if day else year, day

    def _read_entity(self, name: str, state_text: str, county: str) -> ParsedEntity:
        mapping = self.mapping
        agency_type = mapping.agency_type or AgencyType.OTHER
        if mapping.agency:
            name = mapping.publisher or mapping.agency
            return ParsedEntity(mapping.agency, name, agency_type, state=mapping.state, borrowed=True)
        if not slug(name):
            raise BadInput(f"{mapping.agency_column or mapping.id_column} is blank")
        if mapping.id_column:
            isbe = mapping.id_scheme == "isbe"
            key = district_key(unwrap(name)) if isbe else f"{mapping.id_scheme}-{self._identifier(name)}"
            return ParsedEntity(key, key, agency_type, state=mapping.state, borrowed=True)
        state = find_state(mapping.state or state_text)
        if state is None:
            raise BadInput(f'{mapping.state_column}: "{state_text[:60]}" is not a state')
        agency_type = mapping.agency_type or type_of(name, mapping.agency_column)
        entity = named_government(self.source_key, name, state.code, county, agency_type)
        return replace(entity, year_end=mapping.year_end)

    def _identifier(self, text: str) -> str:
        scheme = self.mapping.id_scheme
        bare = re.sub(r"[\s-]", "", unwrap(text).upper().removeprefix(f"{scheme.upper()}-"))
        if not re.fullmatch(r"[A-Z0-9]{1,40}", bare):
            raise BadInput(f'{self.mapping.id_column}: "{text[:60]}" is not an identifier')
        return bare.zfill(_ID_DIGITS.get(scheme, 0))

    def _population(self, line: Line, skips: Skips) -> int | None:
        if not (text := line.government[3]):
            return None
        try:
            people = read_number(text, decimal_comma=self.decimal_comma)
        except Unreadable as error:
            skips.fault(line.number, f"{self.mapping.population_column}: {error.cause}")
            return None
        return round(people) if people and 1 <= people < _MOST_PEOPLE else None
