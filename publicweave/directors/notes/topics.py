"""What an agency's note can be about: the years, pillars and findings that its card shows."""

from dataclasses import dataclass

from grading.cohorts.engine.scorecards import GENERAL, LIBRARY, SCHOOL
from ledgers.models import Agency, EntityYear
from ledgers.vocabulary import AgencyType
from publicweave.directors.models import Note


@dataclass(frozen=True, slots=True)
class Topic:
    about: str
    key: str = ""
    name: str = ""

    @property
    def value(self) -> str:
        return f"{self.about}:{self.key}"


WHOLE_YEAR = Topic(Note.About.YEAR)


def years_of(agency: Agency) -> list[int]:
    years = EntityYear.objects.published().of(agency).values_list("fiscal_year", flat=True)
    return sorted(set(years), reverse=True)


def pillars_of(agency: Agency) -> list[Topic]:
    if agency.type == AgencyType.SCHOOL_DISTRICT:
        return [Topic(Note.About.PILLAR, name.lower(), name) for name in SCHOOL.groups]
    scorecard = LIBRARY if agency.type == AgencyType.LIBRARY else GENERAL
    return [Topic(Note.About.PILLAR, pillar.key, pillar.name) for pillar in scorecard.pillars]


def findings_of(agency: Agency) -> list[Topic]:
    return []
