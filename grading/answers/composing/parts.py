"""Questions about where money goes or comes from: the largest departments, sources, projects or payees."""

from collections import defaultdict
from dataclasses import replace

from grading.answers.composing import wording
from grading.answers.composing.drafts import Draft, Name, the
from grading.answers.composing.lookups import Found, Lookup
from grading.answers.questions import Question
from grading.answers.results import Refused
from grading.claims.ledger.books import COLUMNS, Government, Line
from grading.claims.ledger.scopes import Scope
from grading.claims.ledger.sums import Sum
from grading.claims.ledger.topics import Topic
from grading.claims.reading.results import FigureKind, Period, Subject
from grading.claims.weighing.balances import BALANCES
from ledgers.vocabulary import Stage

_PARTS_SHOWN = 5
_MOST_PARTS = 15


def is_asked(question: Question) -> bool:
    asks_for_parts = question.has(
        "highest", "lowest", "what_on", "payees", "departments", "projects", "funds", "where", "who"
    )
    is_breakdown = question.has("breakdown") and not question.has("how_much")
    return is_breakdown or (asks_for_parts and question.figure not in BALANCES)


def answer(draft: Draft, question: Question, government: Government, lookup: Lookup) -> None:
    period, is_contracts = next(iter(question.periods), None), question.topic.stage is Stage.OBLIGATED
    is_income = question.topic.stage is Stage.RECEIVED or question.has("income")
    by_payee = question.has("payees") or (question.has("who") and not is_income)
    by_payee |= is_contracts and not question.has("departments", "projects")
    stage = Stage.RECEIVED if is_income and not by_payee else question.topic.stage
    topic = replace(question.topic, stage=Stage.DISBURSED if by_payee and not is_contracts else stage)
    if question.has("breakdown") and "tax" in topic.subject.text:
        topic = replace(topic, subject=Subject(), stage=Stage.DISBURSED)
    if all(term.optional or term.text == "department" for term in topic.subject.terms):
        topic = replace(topic, subject=Subject())
    columns: tuple[str, ...]
    columns = ("recipient",) if by_payee else ("department", "category", "program", "account", "description")
    if is_income and not by_payee:
        columns = ("category", "account", *columns)
    if question.has("projects") and not by_payee:
        columns = ("program", "description")
    elif question.has("funds"):
        columns = ("fund",)
    for found in _with_parts(government, topic, period, lookup, by_payee=by_payee or question.has("funds")):
        for column in columns:
            if len(parts := _split(found, column, lookup)) > 1:
                shown = parts[::-1] if question.has("lowest") else parts
                shown = shown[: min(question.count or _PARTS_SHOWN, _MOST_PARTS)]
                wording.disclose(draft, found)
                draft.say(*wording.statement(draft, found), ".")
                size = "smallest" if question.has("lowest") else "largest"
                noun = "payees" if by_payee else "parts"
                draft.say(f"The {size} {noun}:")
                for label, part in shown:
                    draft.say(Name(label), ": ", part.figure, ".", new_line=True)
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
