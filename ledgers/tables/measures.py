"""Labels for a summary's measures, some of which are counted inside others."""

from collections.abc import Collection

from ledgers.parsed import ParsedLabel
from ledgers.vocabulary import Measure, Stage

_REVENUE_PARTS = (Measure.PROPERTY_TAX, Measure.CHARGES)
_DEBT_PARTS = (Measure.INTEREST, Measure.PRINCIPAL, Measure.OTHER_DEBT_SERVICE)
_SPENDING_PARTS = (Measure.CAPITAL_OUTLAY, Measure.DEBT_SERVICE, *_DEBT_PARTS)
_SPENDING_DETAILS = (
    Measure.GENERAL_FUND_EXPENDITURE,
    Measure.INSTRUCTION,
    Measure.SCHOOL_CURRENT_EXPENDITURE,
    Measure.BOND_FUNDED_CAPITAL,
)
_RECEIVED = (Measure.TOTAL_REVENUE, Measure.OPERATING_REVENUE, *_REVENUE_PARTS)
_DISBURSED = (Measure.TOTAL_EXPENDITURE, Measure.OPERATING_EXPENDITURE, *_SPENDING_PARTS, *_SPENDING_DETAILS)
_WORDS = {
    Measure.CHARGES: "Charges for services",
    Measure.LONG_DEBT_OPENING: "Long-term debt at the start of the year",
    Measure.LONG_DEBT_CLOSING: "Long-term debt at the end of the year",
    Measure.SHORT_DEBT_OPENING: "Short-term debt at the start of the year",
    Measure.SHORT_DEBT_CLOSING: "Short-term debt at the end of the year",
}


def measure_label(measure: Measure, among: Collection[Measure]) -> ParsedLabel:
    """A label that is a memo unless adding it to the other such labels gives the agency's whole."""
    stage = Stage.RECEIVED if measure in _RECEIVED else Stage.DISBURSED if measure in _DISBURSED else None
    return ParsedLabel(
        stage=stage,
        measures=(measure,),
        category=_WORDS.get(measure, measure.replace("_", " ").capitalize()),
        memo=stage is not None and measure not in _whole(among),
    )


def _whole(among: Collection[Measure]) -> set[Measure]:
    revenue = Measure.TOTAL_REVENUE if Measure.TOTAL_REVENUE in among else Measure.OPERATING_REVENUE
    if Measure.TOTAL_EXPENDITURE in among or Measure.OPERATING_EXPENDITURE not in among:
        return {revenue, Measure.TOTAL_EXPENDITURE}
    debt = (Measure.DEBT_SERVICE,) if Measure.DEBT_SERVICE in among else _DEBT_PARTS
    return {revenue, Measure.OPERATING_EXPENDITURE, Measure.CAPITAL_OUTLAY, *debt}
