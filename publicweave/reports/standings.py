"""Each agency's leading letter, for lists."""

from dataclasses import dataclass

from grading.cohorts.models import LeadGrade


@dataclass(frozen=True, slots=True)
class Headline:
    letter: str
    fiscal_year: int
    provisional: bool
    stale: bool

    @classmethod
    def of(cls, lead: LeadGrade) -> "Headline":
        return cls(lead.letter, lead.fiscal_year, lead.provisional, lead.source.is_stale)

    @property
    def caption(self) -> str:
        """What must be said wherever the letter is: "2023, provisional"."""
        words = (str(self.fiscal_year), "provisional" * self.provisional, "no longer current" * self.stale)
        return ", ".join(filter(None, words)) if self.letter else ""


def headlines(agency_ids: list[str]) -> dict[str, Headline]:
    return {
        lead.agency_id: Headline.of(lead)
        for lead in LeadGrade.objects.filter(agency__in=agency_ids).select_related("source")
    }


def yearly_dollars() -> dict[str, tuple[int, bool]]:
    """Each agency's operating spending, 0 where unknown, and whether it has a letter."""
    leads = LeadGrade.objects.values_list("agency", "operating_expenditure", "letter")
    return {agency: ((cents or 0) // 100, bool(letter)) for agency, cents, letter in leads.iterator(10_000)}
