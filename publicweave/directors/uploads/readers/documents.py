"""Budget books, capital plans, surveys and attribution records. What is typed must be printed in the PDF."""

from dataclasses import replace

from ledgers import money, statements
from ledgers.attributions import Attribution, attribution_filing
from ledgers.errors import BadInput
from ledgers.parsed import FilingBuilder, ParsedLabel
from ledgers.vocabulary import FilingKind, Layout, Measure, Stage
from publicweave.directors.uploads.readers.sent import LEDGERS, Read, Sent

_SCALES = (1, 1000)


def budget_book(sent: Sent) -> Read:
    year, basis, fund = (sent.answers[name] for name in ("fiscal_year", "basis", "fund"))
    builder = sent.builder(FilingKind.BUDGET_BOOK, Layout.PAGES, f"{year} {basis} {fund}".strip(), LEDGERS)
    _record_amount(
        sent, builder, ParsedLabel(Stage.AUTHORIZED, basis=basis, fund=fund, account="Total budget")
    )
    return Read(replace(builder.finish(), only=(fund,) if fund else ()))


def capital_plan(sent: Sent) -> Read:
    statements.check_pdf(sent.path)
    first = sent.answers["fiscal_year"]
    builder = sent.builder(FilingKind.CAPITAL_PLAN, Layout.PAGES, str(first))
    for year in range(first, (sent.answers["last_year"] or first) + 1):
        builder.year(sent.year(year))
    if sent.answers["amount"] is not None:
        measures = (Measure.BOND_FUNDED_CAPITAL,)
        label = ParsedLabel(measures=measures, account="Capital spending paid for by bonds", memo=True)
        _record_amount(sent, builder, label)
    return Read(builder.finish())


def survey(sent: Sent) -> Read:
    statements.check_pdf(sent.path)
    builder = sent.builder(FilingKind.COMMUNITY_SURVEY, Layout.PAGES, f"upload {sent.key}")
    return Read(builder.finish())


def attribution(sent: Sent) -> Read:
    answers = sent.answers
    place = statements.find_quotation(sent.path, answers["quotation"], answers["page"])
    if place is None:
        where = f"on page {answers['page']}" if answers["page"] else "in the file’s text"
        raise BadInput(f"The quotation is not {where}. Copy it word for word; for a scan, give its page.")
    stated = Attribution(answers["subject"], answers["cause"], answers["quotation"], place.page)
    years = [answers["fiscal_year"]]
    filing = attribution_filing(stated, sent.agency, years, title=answers["title"], key=str(sent.key))
    return Read(filing, reading={"page": place.page, "box": place.box and list(place.box)})


def _record_amount(sent: Sent, builder: FilingBuilder, label: ParsedLabel) -> None:
    cents, page = sent.answers["amount"], sent.answers["page"]
    for scale in _SCALES:
        if place := statements.find_amount(sent.path, page, cents, scale):
            year = builder.year(sent.year(sent.answers["fiscal_year"]))
            detail = {"quote": place.quote, "box": place.box and list(place.box)}
            builder.record(year, builder.label(replace(label, multiplier=scale)), cents, page, detail=detail)
            return
    raise BadInput(
        f"{money.exact(cents)} is not printed on page {page}. Count pages as your PDF viewer does, from 1."
    )
