"""Puts a figure that was found into a sentence, and discloses what stands behind it."""

from fractions import Fraction

from grading.answers.composing.drafts import Draft, Name, Part, Stated, counted, in_a_list, the
from grading.answers.composing.lookups import Found, Lookup
from grading.answers.concepts import Heads, Operation, Worked
from grading.answers.describing import head_count
from grading.answers.results import Refused
from grading.claims.ledger.books import Keeping
from grading.claims.ledger.windows import day_name
from grading.claims.scope_wording import payee_of, with_article
from ledgers.inflation import CPI_U
from ledgers.vocabulary import Stage

VERBS = {
    Stage.DISBURSED: "spent",
    Stage.RECEIVED: "took in",
    Stage.AUTHORIZED: "budgeted",
    Stage.OBLIGATED: "committed",
}
JOINTS = {Stage.DISBURSED: "on", Stage.RECEIVED: "in", Stage.AUTHORIZED: "for", Stage.OBLIGATED: "to"}
BORROWING = "debt issued"
# A population moves slowly, and many ledgers give none.
_YEARS_A_COUNT_LASTS = 4


def when(found: Found) -> Name:
    window = found.measurement.window
    name, held = window.name, sorted({volume.fiscal_year for volume in window.volumes})
    if name.startswith("fiscal") and len(held) < len(window.years):
        # The sum is of the years on record, and must not pass for the whole run.
        name = f"fiscal {''.join(map(str, in_a_list([(str(year),) for year in held])))}"
    if found.stage is None:
        return Name(f"at the end of {name}")
    return Name(f"in {name}" if name.startswith(("fiscal", "calendar")) else name)


def subject(found: Found) -> str:
    own = found.measurement
    named = found.topic.text if own.scope.labels else ""
    narrowing = own.cut if found.topic.basis and own.cut else ""
    if narrowing == "capital only":
        return f"{named} capital projects".strip()
    return (
        with_article(named) if len(found.topic.subject.phrases) == 1 and not found.topic.recipient else named
    )


def statement(draft: Draft, found: Found, figure: Stated | None = None, rate: str = "") -> list[Part]:
    """Such as "the City of X spent $5 on police in fiscal 2023", with no full stop."""
    own, stage, government = found.measurement, found.stage, found.government
    name = draft.name(government.id, government.name)
    amount: list[Part] = [figure or found.figure, rate]
    if stage is None:
        return [name, " owed " if "debt" in own.cut else " held ", *amount, " in ", own.cut, " ", when(found)]
    verb, about = VERBS[stage], f" {JOINTS[stage]} {subject(found)}" if subject(found) else ""
    if own.scope.columns == {"recipient"}:
        verb, about = "paid" if stage is Stage.DISBURSED else verb, f" to {payee_of(own) or found.topic.text}"
    if found.topic.subject.text == BORROWING:
        verb, about = "borrowed", ""
    if own.sums[stage].lines[0].allocation:
        verb = "was allocated"
    if own.book.only and (own.is_unnamed_part or not own.scope.labels):
        about += in_stream(own.book.only[0])
    if found.topic.basis and own.cut and own.cut != "capital only":
        about += f" ({own.cut})"
    return [name, f" {verb} ", *amount, Name(about), " ", when(found)]


def in_stream(name: str) -> str:
    return f" in {name}" + " money" * (name[-1] != "s" and name[0].isupper())


def per_head(draft: Draft, found: Found, heads: Heads, lookup: Lookup) -> tuple[Stated, Stated]:
    """The figure for each head, and the count that it was divided by."""
    held = head_count(lookup.library, found.measurement, heads, within=_YEARS_A_COUNT_LASTS)
    if held is None:
        raise Refused(
            f"We hold no count of {heads.one}s for {the(found.government.name)} near fiscal {found.year}."
        )
    count, concept, volume = held
    if volume.fiscal_year != found.year:
        draft.disclose(f"The count of {heads.one}s is from the filing for fiscal {volume.fiscal_year}.")
    divisor = counted(count, concept, volume.document.citation)
    return found.figure.for_each(divisor, f"{found.figure.concept.title}, per {heads.one}"), divisor


def in_dollars_of(target: int, figure: Stated, year: int) -> Stated:
    if not CPI_U.keys() >= {year, target}:
        raise Refused(f"We hold no price index for {year if target in CPI_U else target}.")
    title = f"{figure.concept.title}, in {target} dollars"
    value = figure.value * Fraction(str(CPI_U[target])) / Fraction(str(CPI_U[year]))
    return Stated(
        value, Worked(title, Operation.UNIT_CHANGE, (figure.concept,), (year, target)), figure.citation
    )


def disclose(draft: Draft, found: Found) -> None:
    own, name = found.measurement, the(found.government.name)
    draft.disclose(found.note, f"Source: {own.basis}.")
    if own.scope.labels:
        draft.disclose(f"Lines counted: {own.scope.text}.")
    volume = own.window.volumes[-1]
    if own.window.name.startswith("fiscal") and volume.ends:
        draft.disclose(f"For {name}, fiscal {volume.fiscal_year} ended on {day_name(volume.ends)}.")
    if any(line.imputed for line in own.sums[found.stage].lines):
        draft.disclose(f"Some of the lines for {name} are the publisher's estimates, and were not reported.")
    if own.book.is_survey:
        draft.disclose("A survey recodes each government's books, so its own reports may give other totals.")
    if own.book.only:
        draft.disclose(f"This file holds only its {own.book.only[0]}.")
    if own.book.keeping is Keeping.RUNNING:
        draft.disclose("The figure is a running total at that date, and not one year's.")
    elif own.window.short.startswith("We hold"):
        draft.disclose(own.window.short)
