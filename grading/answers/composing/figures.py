"""Questions about one government in one period."""

from collections import defaultdict
from dataclasses import replace

from grading.answers.composing import wording
from grading.answers.composing.drafts import Draft, Name, counted, in_a_list, the
from grading.answers.composing.lookups import BALANCES, Found, Lookup
from grading.answers.concepts import Heads
from grading.answers.describing import heads_in
from grading.answers.questions import Question
from grading.answers.results import Refused
from grading.claims.ledger.books import COLUMNS, Government, Keeping, Line
from grading.claims.ledger.scopes import Scope
from grading.claims.ledger.sums import Sum
from grading.claims.ledger.topics import Topic
from grading.claims.ledger.windows import fiscal_years
from grading.claims.reading import read_subject
from grading.claims.reading.results import FigureKind, Period, Subject
from ledgers.vocabulary import Stage

_PARTS_SHOWN = 5
_MOST_PARTS = 15


def answer(draft: Draft, question: Question, government: Government, lookup: Lookup) -> None:
    period = next(iter(question.periods), None)
    asks_for_parts = question.has("highest", "lowest", "what_on", "payees", "departments", "where", "who")
    is_about_progress = question.has("kept_to_budget") or (question.has("share") and question.has("progress"))
    if question.figure in (FigureKind.SURPLUS, FigureKind.DEFICIT) or question.has("balanced"):
        _gap(draft, question, government, period, lookup, Stage.RECEIVED)
    elif question.figure in (FigureKind.OVERRUN, FigureKind.UNSPENT) or is_about_progress:
        _gap(draft, question, government, period, lookup, Stage.AUTHORIZED)
    elif question.has("share"):
        _share(draft, question, government, period, lookup)
    elif (question.has("breakdown") and not question.has("how_much")) or (
        asks_for_parts and question.figure not in BALANCES
    ):
        _parts(draft, question, government, period, lookup)
    else:
        found = lookup.best(government, topic_of(question), period, question.figure)
        state(draft, question, found, lookup)
        if question.per:
            divisor = wording.per_head(draft, found, question.per, lookup)[1]
            draft.say("That is ", found.figure, " divided among ", divisor, f" {question.per.one}s.")


def topic_of(question: Question) -> Topic:
    if question.has("borrowed"):
        return replace(question.topic, subject=read_subject(wording.BORROWING), stage=None)
    return question.topic


def state(draft: Draft, question: Question, found: Found, lookup: Lookup) -> None:
    wording.disclose(draft, found)
    if question.per:
        each, _ = wording.per_head(draft, found, question.per, lookup)
        draft.say(*wording.statement(draft, found, each, f" per {question.per.one}"), ".")
    else:
        draft.say(*wording.statement(draft, found), ".")


def _gap(
    draft: Draft,
    question: Question,
    government: Government,
    period: Period | None,
    lookup: Lookup,
    base: Stage,
) -> None:
    """Spending against revenue, or against the budget."""
    topic = replace(question.topic, stage=base)
    both = (it for it in lookup.each(government, topic, period) if Stage.DISBURSED in it.measurement.sums)
    found = next((it for it in both if _is_comparable(it, base) and it.stage is base), None)
    if found is None:
        held = "revenue" if base is Stage.RECEIVED else "a budget"
        raise Refused(
            f"We hold no whole year of {held} and spending from one source for {the(government.name)}."
        )
    spent = lookup.at(found.measurement, Stage.DISBURSED, topic)
    wording.disclose(draft, found)
    draft.say(*wording.statement(draft, found), ", and spent ", spent.figure, ".")
    is_over = spent.figure.value > found.figure.value
    larger, smaller = (spent, found) if is_over else (found, spent)
    gap = larger.figure.less(smaller.figure, f"{government.name}, the gap")
    if base is Stage.RECEIVED:
        draft.say(f"That is a {'deficit' if is_over else 'surplus'} of ", gap, ".")
        draft.disclose("This is revenue less all spending, capital included. Borrowing is not revenue.")
    else:
        is_running = found.measurement.book.keeping is Keeping.RUNNING
        draft.say(
            "That is ", gap, " over budget." if is_over else " unspent." if is_running else " under budget."
        )
        if question.has("progress") and found.figure.value > 0:
            share = spent.figure.share_of(found.figure, f"{government.name}, the share spent")
            draft.say("The share spent is ", share, ".")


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
    for asked in (replace(topic, stage=stage) for stage in stages):
        for part in lookup.each(government, asked, period):
            own = part.measurement
            whole_topic = replace(asked, subject=question.whole, payer="", basis=frozenset())
            for measurement in lookup.measurer.within(own.book, whole_topic, own.window)[:1]:
                total = measurement.sums.get(part.stage)
                if total and total.cents > 0 and not measurement.is_unnamed_part and part.stage:
                    _say_share(draft, part, lookup.at(measurement, part.stage, whole_topic))
                    if part.stage is not topic.stage and topic.stage:
                        draft.disclose("We hold no budget for this, so the share is of what was spent.")
                    return
    raise lookup.refusal(government, topic, period, FigureKind.LEVEL)


def _say_share(draft: Draft, part: Found, whole: Found) -> None:
    assert part.stage is not None
    share = part.figure.share_of(whole.figure, f"{part.figure.concept.title}, as a share")
    about = f" {wording.JOINTS[part.stage]} {wording.subject(whole)}" if wording.subject(whole) else " in all"
    wording.disclose(draft, part)
    draft.say(*wording.statement(draft, part), ".")
    draft.say(f"It {wording.VERBS[part.stage]} ", whole.figure, Name(about), ", so the share is ", share, ".")


def _parts(
    draft: Draft, question: Question, government: Government, period: Period | None, lookup: Lookup
) -> None:
    """The largest departments, sources or payees."""
    is_income = question.topic.stage is Stage.RECEIVED or question.has("income")
    by_payee = question.has("payees") or (question.has("who") and not is_income)
    stage = Stage.RECEIVED if is_income and not by_payee else question.topic.stage
    topic = replace(question.topic, stage=Stage.DISBURSED if by_payee else stage)
    if question.has("breakdown") and "tax" in topic.subject.text:
        topic = replace(topic, subject=Subject(), stage=Stage.DISBURSED)
    if all(term.optional or term.text == "department" for term in topic.subject.terms):
        topic = replace(topic, subject=Subject())
    columns: tuple[str, ...]
    columns = ("recipient",) if by_payee else ("department", "category", "program", "account", "description")
    if is_income and not by_payee:
        columns = ("category", "account", *columns)
    for found in _with_parts(government, topic, period, lookup, by_payee=by_payee):
        for column in columns:
            if len(parts := _split(found, column, lookup)) > 1:
                shown = parts[::-1] if question.has("lowest") else parts
                shown = shown[: min(question.count or _PARTS_SHOWN, _MOST_PARTS)]
                wording.disclose(draft, found)
                draft.say(*wording.statement(draft, found), ".")
                items = [(Name(label), ", ", part.figure) for label, part in shown]
                size = "smallest" if question.has("lowest") else "largest"
                noun = "payees" if by_payee else "parts"
                draft.say(f"The {size} {noun}: ", *in_a_list(items, "; "), ".")
                return
    if not by_payee and not any(lookup.each(government, topic, period)):
        raise lookup.refusal(government, topic, period, FigureKind.LEVEL)
    raise Refused(
        f"The records that we hold for {the(government.name)} do not divide that money by {columns[0]}."
    )


def _with_parts(
    government: Government, topic: Topic, period: Period | None, lookup: Lookup, *, by_payee: bool
) -> list[Found]:
    if not by_payee:
        return list(lookup.each(government, topic, period))
    # A register of payments is one part of the money, which `each` would pass over for the whole agency.
    registers = lookup.measurer.measure(government, topic, period, lookup.today)
    held = [lookup.at(it, topic.stage, topic) for it in registers if topic.stage in it.sums and not it.minor]
    return [*held, *lookup.each(government, topic, period)]


def _split(found: Found, column: str, lookup: Lookup) -> list[tuple[str, Found]]:
    """The largest first."""
    own, place = found.measurement, COLUMNS.index(column)
    groups: dict[str, list[Line]] = defaultdict(list)
    for line in own.sums[found.stage].lines:
        groups[line.heading.labels[place]].append(line)
    sums = sorted(
        ((label, Sum.of(lines)) for label, lines in groups.items() if label), key=lambda it: -it[1].cents
    )
    ends = sums if len(sums) <= 2 * _MOST_PARTS else sums[:_MOST_PARTS] + sums[-_MOST_PARTS:]
    parts = []
    for label, total in ends:
        scope = Scope(frozenset(line.heading for line in total.lines), label, frozenset({(place, label)}))
        part = lookup.at(replace(own, scope=scope, sums={found.stage: total}), found.stage, found.topic)
        parts.append((" ".join(label.split()), part))
    return parts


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
