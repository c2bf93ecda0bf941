"""Questions about one government in one period."""

from dataclasses import replace

from grading.answers.composing import parts, wording
from grading.answers.composing.drafts import Draft, Name, Stated, counted, the
from grading.answers.composing.lookups import Found, Lookup, on_basis
from grading.answers.concepts import Heads
from grading.answers.describing import heads_in
from grading.answers.questions import Question
from grading.answers.results import Refused
from grading.claims.ledger.books import Government, Keeping
from grading.claims.ledger.topics import Topic
from grading.claims.ledger.windows import fiscal_years
from grading.claims.reading import read_subject
from grading.claims.reading.results import Basis, FigureKind, Period
from grading.claims.weighing.balances import BALANCES
from ledgers.inflation import LATEST_YEAR
from ledgers.vocabulary import Stage

_SPENDING_BASES = (Stage.RECEIVED, Stage.AUTHORIZED)


def answer(draft: Draft, question: Question, government: Government, lookup: Lookup) -> None:
    period = next(iter(question.periods), None)
    is_about_progress = question.has("kept_to_budget") or (question.has("share") and question.has("progress"))
    base = next((it for it in _SPENDING_BASES if set(question.stages) == {it, Stage.DISBURSED}), None)
    if base and not question.per and not question.has("share"):
        _gap(draft, question, government, period, lookup, base)
    elif question.figure in (FigureKind.SURPLUS, FigureKind.DEFICIT) or question.has("balanced"):
        _gap(draft, question, government, period, lookup, Stage.RECEIVED)
    elif question.figure in (FigureKind.OVERRUN, FigureKind.UNSPENT) or is_about_progress:
        _gap(draft, question, government, period, lookup, Stage.AUTHORIZED)
    elif question.has("share"):
        _share(draft, question, government, period, lookup)
    elif len(question.stages) > 1:
        _each_stage(draft, question, government, period, lookup)
    elif parts.is_asked(question):
        parts.answer(draft, question, government, lookup)
    else:
        found = lookup.best(government, topic_of(question), period, question.figure)
        figure = compared(draft, question, found, lookup)
        if question.has("paid_in"):
            draft.disclose("This is from all who pay it. Its residents pay other governments too.")
        if question.per:
            divisor = wording.per_head(draft, found, question.per, lookup)[1]
            draft.say("That is ", found.figure, " divided among ", divisor, f" {question.per.one}s.")
        if Basis.AFTER_INFLATION in question.topic.basis:
            restated = wording.in_dollars_of(LATEST_YEAR, figure, found.year)
            draft.say("In ", Name(f"{LATEST_YEAR} dollars"), " that is ", restated, ".")


def topic_of(question: Question) -> Topic:
    if question.has("borrowed"):
        return replace(question.topic, subject=read_subject(wording.BORROWING), stage=None)
    return question.topic


def require_plain_figures(question: Question) -> None:
    if question.has("share", "balanced", "kept_to_budget") or question.figure not in (
        FigureKind.LEVEL,
        *BALANCES,
    ):
        raise Refused("We compare amounts, and amounts per resident or pupil. Ask for each of these in turn.")
    if question.has("payees", "departments", "projects"):
        raise Refused("We rank departments and payees by one year's amount, and by nothing else.")


def compared(draft: Draft, question: Question, found: Found, lookup: Lookup) -> Stated:
    """States a figure, for each head if that was asked, and returns it."""
    wording.disclose(draft, found)
    figure = wording.per_head(draft, found, question.per, lookup)[0] if question.per else found.figure
    draft.say(
        *wording.statement(draft, found, figure, f" per {question.per.one}" if question.per else ""), "."
    )
    return figure


def _each_stage(
    draft: Draft, question: Question, government: Government, period: Period | None, lookup: Lookup
) -> None:
    for stage in question.stages:
        compared(
            draft, question, lookup.best(government, replace(question.topic, stage=stage), period), lookup
        )


def _gap(
    draft: Draft,
    question: Question,
    government: Government,
    period: Period | None,
    lookup: Lookup,
    base: Stage,
) -> None:
    """Spending against revenue, or against the budget."""
    if question.has("payees", "departments", "projects"):
        raise Refused("Name one department or project, and we can set its spending against its budget.")
    topic = replace(question.topic, stage=base)
    wide = replace(topic, basis=topic.basis - {Basis.OPERATING}) if base is Stage.RECEIVED else topic
    both = (it for it in lookup.each(government, wide, period) if Stage.DISBURSED in it.measurement.sums)
    found = next((it for it in both if _is_comparable(it, base) and it.stage is base), None)
    if found is None:
        held = "revenue" if base is Stage.RECEIVED else "a budget"
        raise Refused(
            f"We hold no whole year of {held} and spending from one source for {the(government.name)}."
        )
    spent = lookup.at(found.measurement, Stage.DISBURSED, topic)
    if base is Stage.RECEIVED and Basis.OPERATING in topic.basis:
        found, spent = (
            _on_its_basis(found, replace(topic, stage=it), lookup) for it in (base, Stage.DISBURSED)
        )
    wording.disclose(draft, found)
    draft.say(*wording.statement(draft, found), ", and spent ", spent.figure, ".")
    is_over = spent.figure.value > found.figure.value
    larger, smaller = (spent, found) if is_over else (found, spent)
    gap = larger.figure.less(smaller.figure, f"{government.name}, the gap")
    if base is Stage.RECEIVED:
        draft.say(f"That is a {'deficit' if is_over else 'surplus'} of ", gap, ".")
        cut = spent.measurement.cut if Basis.OPERATING in topic.basis else ""
        draft.disclose(
            f"This is revenue less spending ({cut or 'capital included'}). Borrowing is not revenue."
        )
    else:
        is_running = found.measurement.book.keeping is Keeping.RUNNING
        draft.say(
            "That is ", gap, " over budget." if is_over else " unspent." if is_running else " under budget."
        )
        if question.has("progress") and found.figure.value > 0:
            share = spent.figure.share_of(found.figure, f"{government.name}, the share spent")
            draft.say("The share spent is ", share, ".")
    if question.per:
        each = gap.for_each(
            wording.per_head(draft, found, question.per, lookup)[1], f"The gap, per {question.per.one}"
        )
        draft.say("That comes to ", each, f" per {question.per.one}.")


def _on_its_basis(found: Found, topic: Topic, lookup: Lookup) -> Found:
    readings = lookup.measurer.within(found.measurement.book, topic, found.measurement.window)
    return lookup.at(next(on_basis(readings, topic)), topic.stage, topic)


def _is_comparable(found: Found, base: Stage) -> bool:
    """A project's running total can be set against its budget on any day."""
    own = found.measurement
    is_project = own.book.keeping is Keeping.RUNNING and not own.is_unnamed_part
    return found.is_whole_period or (is_project and base is Stage.AUTHORIZED)


def _share(
    draft: Draft, question: Question, government: Government, period: Period | None, lookup: Lookup
) -> None:
    topic = question.topic
    if topic.is_whole and not topic.basis:
        raise Refused("Say what the share is of, as in “What share of its spending went to police?”")
    # People say "budget" for all that a government spends, and the answer says which it used.
    stages = (topic.stage, Stage.DISBURSED) if topic.stage is Stage.AUTHORIZED else (topic.stage,)
    # "What share of its revenue goes to police" sets spending against revenue.
    is_of_revenue = topic.stage is Stage.RECEIVED and question.has("outgoing")
    for asked in (replace(topic, stage=stage) for stage in ((Stage.DISBURSED,) if is_of_revenue else stages)):
        for part in lookup.each(government, asked, period):
            own = part.measurement
            whole_topic = replace(asked, subject=question.whole, payer="", basis=frozenset())
            for measurement in lookup.measurer.within(own.book, whole_topic, own.window)[:1]:
                stage = topic.stage if is_of_revenue else part.stage
                total = measurement.sums.get(stage)
                is_a_part = total and total.cents > 0 and total != own.sums[part.stage]
                if is_a_part and not measurement.is_unnamed_part and stage:
                    _say_share(draft, part, lookup.at(measurement, stage, whole_topic))
                    if stage is not topic.stage and topic.stage:
                        draft.disclose("We hold no budget for this, so the share is of what was spent.")
                    return
    raise lookup.refusal(government, topic, period, FigureKind.LEVEL)


def _say_share(draft: Draft, part: Found, whole: Found) -> None:
    assert whole.stage is not None
    share = part.figure.share_of(whole.figure, f"{part.figure.concept.title}, as a share")
    about = (
        f" {wording.JOINTS[whole.stage]} {wording.subject(whole)}" if wording.subject(whole) else " in all"
    )
    wording.disclose(draft, part)
    draft.say(*wording.statement(draft, part), ".")
    draft.say(
        f"It {wording.VERBS[whole.stage]} ", whole.figure, Name(about), ", so the share is ", share, "."
    )


def heads(draft: Draft, question: Question, government: Government, lookup: Lookup) -> None:
    kind = Heads.PUPILS if question.has("pupils") else Heads.RESIDENTS
    runs = [run for period in question.periods[:1] for run in fiscal_years(government, period, lookup.today)]
    volumes = [
        volume
        for book in lookup.library.books(government)
        for volume in book.volumes
        if getattr(volume, kind) and not volume.hold and (not runs or volume.fiscal_year in runs[0])
    ]
    if not volumes:
        raise Refused(
            f"We hold no count of {kind.one}s for {the(government.name)}{' for that year' * bool(runs)}."
        )
    volume = max(volumes, key=lambda it: it.fiscal_year)
    concept = heads_in(government.id, government.name, volume, kind)
    count = counted(getattr(volume, kind), concept, volume.document.citation)
    name = draft.name(government.id, government.name)
    draft.say(
        "The filing for fiscal ", Name(volume.fiscal_year), " gives ", name, " ", count, f" {kind.one}s."
    )
    draft.disclose(f"Source: {volume.document.title}. A publisher's head count may be from an earlier year.")
