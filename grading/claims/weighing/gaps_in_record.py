"""Says what we lack, and which document would supply it."""

from collections.abc import Collection

from grading.claims.ledger.books import Book, Keeping
from grading.claims.ledger.label_words import words
from grading.claims.ledger.topics import scopes_in
from grading.claims.ledger.windows import day_name, is_dated, windows
from grading.claims.reading.results import Assertion, AssertionKind, FigureKind
from grading.claims.weighing.trials import Case
from ledgers.vocabulary import Stage

_NO_LEDGER_SHOWS = {
    FigureKind.SAVINGS: "A ledger cannot show a saving, which is money that was never spent.",
    FigureKind.HOUSEHOLD: "A ledger does not show one household's bill or one person's pay.",
    FigureKind.OTHER_RATE: "We hold no count to work this rate out from.",
}
_DOCUMENTS = {
    Stage.AUTHORIZED: "adopted budget and its amendments",
    Stage.OBLIGATED: "contracts, purchase orders and awards",
    Stage.DISBURSED: "check register, or its report of actual expenditures",
    Stage.RECEIVED: "report of receipts, or its audited statement of revenues",
    None: "budget-to-actual report",
}
_BALANCES = (FigureKind.DEBT, FigureKind.BALANCE, FigureKind.SURPLUS, FigureKind.DEFICIT)


def unanswerable(assertion: Assertion, kinds: Collection[FigureKind]) -> str:
    """Why no ledger could speak to it, whatever we held."""
    if assertion.comparison and assertion.comparison.superlative:
        return "A record or a ranking needs every other year or agency, and we do not hold them all."
    if assertion.figure not in kinds:
        return _NO_LEDGER_SHOWS.get(assertion.figure, "No ledger that we hold states this kind of figure.")
    if assertion.subject.refers_back and not assertion.recipient:
        return "The claim points back to something that it does not name. Give its subject to check it."
    return ""


def _periods_held(books: Collection[Book]) -> str:
    years = sorted(
        {v.fiscal_year for book in books if book.keeping is not Keeping.RUNNING for v in book.volumes}
    )
    runs: list[list[int]] = []
    for year in years:
        if runs and runs[-1][-1] == year - 1:
            runs[-1][1:] = [year]
        else:
            runs.append([year])
    held = [f"fiscal {', '.join(' to '.join(map(str, run)) for run in runs)}"] if runs else []
    days = sorted({volume.as_of for book in books for volume in book.volumes if volume.as_of})
    return ", and ".join([*held, *([f"running totals at {day_name(days[-1])}"] if days else [])])


def nothing_held(case: Case) -> str:
    name, assertion = case.government.name, case.assertion
    books = case.measurer.library.books(case.government)
    if not books:
        return f"We hold no financial record of {name}."
    when = f" for “{case.period.span.text}”" if case.period and is_dated(case.period, case.today) else ""
    if when and not any(windows(book, case.period, case.today, assertion.stage) for book in books):
        return f"We hold nothing of {name}{when}. We hold {_periods_held(books)}."
    if assertion.kind is AssertionKind.COMPARISON or assertion.figure is FigureKind.CHANGE:
        about = f" on “{case.topic.text}”" if case.topic.text else ""
        held = f"Of {name} we hold {_periods_held(books)}."
        return f"We lack two whole figures{about}, from one source, to compare. {held}"
    if case.topic.is_whole or case.measurements():
        return f"Our records of {name}{when} do not give this figure."
    return f"No line in our records of {name}{when} is labelled “{case.topic.text}”."


def document_to_request(case: Case) -> str:
    assertion = case.assertion
    document = (
        "audited financial statements" if assertion.figure in _BALANCES else _DOCUMENTS[assertion.stage]
    )
    if assertion.figure in _NO_LEDGER_SHOWS or assertion.kind is AssertionKind.CAUSE:
        document = "analysis or staff report behind this claim"
    periods = [side.period for side in (assertion.baseline,) if side] + [assertion.period]
    when = " and ".join(dict.fromkeys(period.span.text for period in periods if period))
    about = f", showing “{case.topic.text}”" if case.topic.text else ""
    return f"Ask {case.government.name} for its {document}{f' ({when})' if when else ''}{about}."


def missing_label(case: Case) -> str:
    """The fund or program that the words name, if a ledger that we hold whole has no such thing."""
    if not set(words(case.topic.subject.text)) & {"fund", "program"} or case.topic.subject.refers_back:
        return ""
    library = case.measurer.library
    whole = [book for book in library.books(case.government) if book.is_whole_ledger]
    in_period = [
        b for b in whole if not is_dated(case.period, case.today) or windows(b, case.period, case.today)
    ]
    is_found = any(
        scopes_in(book, case.topic, [library.contents(v)]) for book in in_period for v in book.volumes
    )
    return case.topic.subject_text if in_period and not is_found else ""
