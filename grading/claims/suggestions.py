"""Drafts sentences that a trial's records would support, best first. The checker tries each on itself."""

from collections.abc import Iterator
from decimal import ROUND_DOWN, Decimal
from fractions import Fraction

from grading.claims.ledger.books import Government, Keeping
from grading.claims.ledger.label_words import PAYMENTS, PURCHASES, words
from grading.claims.ledger.measuring import Measurement
from grading.claims.ledger.windows import day_name
from grading.claims.reading.results import AssertionKind, Basis, FigureKind
from grading.claims.scope_wording import payee_of, subjects
from grading.claims.weighing.limits import is_allocation
from grading.claims.weighing.referents import Referent
from ledgers.money import rounded
from ledgers.states import state_name
from ledgers.vocabulary import AgencyType, Stage

_VERBS = {
    Stage.AUTHORIZED: ("budgeted", "for"),
    Stage.OBLIGATED: ("committed", "to"),
    Stage.DISBURSED: ("spent", "on"),
    Stage.RECEIVED: ("received", "in"),
}
_NOUNS = {
    Stage.AUTHORIZED: "budget for",
    Stage.OBLIGATED: "commitments to",
    Stage.DISBURSED: "spending on",
    Stage.RECEIVED: "revenue from",
}
_RATES = {
    FigureKind.PER_RESIDENT: " per resident",
    FigureKind.PER_PUPIL: " per pupil",
    FigureKind.PER_YEAR: " a year",
}


def drafts(referent: Referent, name: str) -> Iterator[str]:
    trial, assertion = referent.trial, referent.case.assertion
    measurement = trial.measurement
    if measurement is None:
        return
    if None in measurement.sums and not measurement.scope.labels and not set(measurement.sums) - {None}:
        verb = "owed" if "debt" in measurement.cut else "held"
        amount = rounded(measurement.sums[None].cents)
        yield _sentence(f"{name} {verb} {amount} in {measurement.cut} {_when(measurement)}")
        return
    stages = [
        stage for stage in (*trial.finding.stages, *reversed(Stage)) if stage and stage in measurement.sums
    ]
    for subject in subjects(referent.case.assertion, measurement):
        if trial.other and (
            assertion.kind is AssertionKind.COMPARISON or assertion.figure is FigureKind.CHANGE
        ):
            yield from _movement(name, referent, measurement, trial.other, stages[0], subject)
        yield from _worked_out(name, referent, measurement, stages[0], subject)
        if trial.finding.codes == ("R2",) and len(trial.finding.stages) > 1:
            yield from _both_stages(name, measurement, stages[1], stages[0], subject)
        yield _level(name, measurement, stages[0], subject, _amount(measurement, stages[0]))


def _sentence(text: str) -> str:
    text = " ".join(text.split()).replace(" ,", ",").replace(",,", ",").rstrip(",")
    return f"{text[0].upper()}{text[1:]}."


def name_in_a_sentence(government: Government) -> str:
    if government.type is AgencyType.STATE:
        return f"the {government.name}"
    is_place = government.type in (AgencyType.MUNICIPALITY, AgencyType.COUNTY, AgencyType.TOWNSHIP)
    name = government.short_name if is_place else f"the {government.short_name}"
    return f"{name}, {state_name(government.state)}," if government.state else name


def _amount(measurement: Measurement, stage: Stage) -> str:
    cents = measurement.sums[stage].cents
    if measurement.book.keeping is not Keeping.YEARLY or not measurement.window.short or cents <= 0:
        return rounded(cents)
    floor = Decimal(cents).quantize(Decimal(1).scaleb(max(Decimal(cents).adjusted() - 2, 0)), ROUND_DOWN)
    return f"at least {rounded(int(floor))}"


def _when(measurement: Measurement) -> str:
    window = measurement.window
    if window.days and window.short:
        covers = [volume.document.covers or window.days for volume in window.volumes]
        first, last = max(window.days[0], min(covers)[0]), min(window.days[1], max(end for _, end in covers))
        return f"between {day_name(first)}, and {day_name(last)}"
    if window.name.startswith(("fiscal", "calendar")):
        return (
            f"from {window.name}"
            if len(window.years) > 1 and "through" in window.name
            else f"in {window.name}"
        )
    return window.name


def _source(measurement: Measurement) -> str:
    """Names the fund or the stream of money, where the figure is only that."""
    # A year in its name would be read as the period.
    if only := sorted(measurement.book.only, key=lambda name: any(map(str.isdigit, name))):
        kinds = set(words(only[0]))
        if kinds & PURCHASES:
            return f"under {only[0]}"
        return f"in {only[0]}" + ("" if kinds & PAYMENTS or only[0].endswith(("s", "money")) else " money")
    return "from its general fund" if "general fund" in measurement.cut else ""


def _basis(measurement: Measurement, stage: Stage) -> tuple[str, str]:
    """Words that follow the amount, and words that follow the subject."""
    operating = (
        "in operating funds" if "without capital" in measurement.cut and stage is not Stage.RECEIVED else ""
    )
    has_budget = measurement.budget and stage is Stage.AUTHORIZED
    return operating, f"in its {measurement.budget} budget" if has_budget else ""


def _level(name: str, measurement: Measurement, stage: Stage, subject: str, amount: str) -> str:
    verb, link = _VERBS[stage]
    payee = payee_of(measurement)
    had = "had " if measurement.book.keeping is Keeping.RUNNING else ""
    if is_allocation(measurement):
        said = f"was allocated {amount}"
    elif "one line" in measurement.cut and payee:
        one = (
            f"made a {amount} payment to" if stage is Stage.DISBURSED else f"signed a {amount} contract with"
        )
        said, subject = f"{one} {payee}", ""
    elif payee and stage in (Stage.DISBURSED, Stage.OBLIGATED):
        said, link = f"{had}{'paid' if stage is Stage.DISBURSED else 'awarded'} {payee} {amount}", "for"
    else:
        said = f"{had}{verb} {amount}"
    source = "" if payee and set(words(" ".join(measurement.book.only))) <= PAYMENTS else _source(measurement)
    about = f"{link} {subject}" if subject else ""
    operating, budget = _basis(measurement, stage)
    return _sentence(f"{name} {said} {source or operating} {about} {budget} {_when(measurement)}")


def _both_stages(
    name: str, measurement: Measurement, fitting: Stage, named: Stage, subject: str
) -> Iterator[str]:
    if not payee_of(measurement) and Stage.RECEIVED not in (fitting, named):
        first = _level(name, measurement, fitting, subject, _amount(measurement, fitting)).removesuffix(".")
        had = "had " if measurement.book.keeping is Keeping.RUNNING else ""
        yield f"{first}, and {had}{_VERBS[named][0]} {_amount(measurement, named)}."


def _worked_out(
    name: str, referent: Referent, measurement: Measurement, stage: Stage, subject: str
) -> Iterator[str]:
    assertion, entries = referent.case.assertion, referent.trial.entries
    entry = entries.get(stage)
    if entry and entry.step and assertion.figure in _RATES:
        yield _level(
            name, measurement, stage, subject, rounded(round(entry.value)) + _RATES[assertion.figure]
        )
    elif entry and assertion.figure is FigureKind.SHARE and subject and not assertion.baseline:
        fund = "general fund " * ("general fund" in measurement.cut)
        whole = f"{fund}{_NOUNS[stage].split()[0]}"
        share = f"{float(entry.value):.3g} percent"
        yield _sentence(f"In {name} {subject} made up {share} of total {whole} {_when(measurement)}")
    elif None in entries and assertion.figure in (FigureKind.OVERRUN, FigureKind.UNSPENT):
        yield from _both_stages(name, measurement, Stage.AUTHORIZED, Stage.DISBURSED, subject)
    elif None in entries and not subject:
        taken, spent = (rounded(measurement.sums[stage].cents) for stage in (Stage.RECEIVED, Stage.DISBURSED))
        yield _sentence(f"{name} took in {taken} and spent {spent} {_when(measurement)}")


def _movement(
    name: str, referent: Referent, own: Measurement, base: Measurement, stage: Stage, subject: str
) -> Iterator[str]:
    side = referent.case.assertion.baseline
    if (
        stage not in base.sums
        or base.sums[stage].cents <= 0
        or (side and (side.agency or side.subject or side.stage))
    ):
        return
    change = (Fraction(own.sums[stage].cents, base.sums[stage].cents) - 1) * 100
    noun = _NOUNS[stage] if subject else f"total {_NOUNS[stage].split()[0]}"
    the = "the " * (stage is Stage.AUTHORIZED)
    fund = "general fund " * ("general fund" in own.cut)
    moved = f"{'rose' if change > 0 else 'fell'} {float(abs(change)):,.1f} percent" if change else "was flat"
    plain = " before inflation" * (Basis.AFTER_INFLATION in referent.case.assertion.basis)
    ends = f"from {base.window.name} to {own.window.name}"
    yield _sentence(f"In {name} {the}{fund}{noun} {subject} {moved} {ends}{plain}")
