"""Attribution records: reviewed documents that say why an agency's money moved as it did.

One is a filing with no amounts. Its years say whose it is and when, and it counts once it is published.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from ledgers.parsed import ParsedEntity, ParsedFiling, ParsedYear, SourceSpec
from ledgers.vocabulary import FilingKind, Layout

SOURCE = SourceSpec(
    "attributions", "Attribution records", "The agencies, through a reviewer", chip="document"
)
_KEY = "attribution"


@dataclass(frozen=True, slots=True)
class Attribution:
    # What the money was for, in plain words: "police overtime". Empty for the agency's money as a whole.
    subject: str
    # "A new contract with the police union"
    cause: str
    # The document's own words.
    quotation: str
    page: int | None = None

    @staticmethod
    def stored_in(totals: dict[str, dict]) -> "Attribution":
        return Attribution(**totals[_KEY])


def attribution_filing(
    attribution: Attribution, agency: ParsedEntity, fiscal_years: Sequence[int], *, title: str, key: str
) -> ParsedFiling:
    """Ready to stage with its document. A later filing with the same `key` supersedes it."""
    return ParsedFiling(
        source=SOURCE,
        dataset=agency.key,
        period=key,
        title=title,
        kind=FilingKind.ATTRIBUTION,
        layout=Layout.PAGES,
        entities=[agency],
        years=[ParsedYear(agency.key, year, year) for year in fiscal_years],
        totals={_KEY: asdict(attribution)},
    )
