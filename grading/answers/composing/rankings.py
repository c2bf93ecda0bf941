"""Ranks a group by one figure: its highest, lowest, median or total, and one member's place in it."""

from dataclasses import dataclass, replace
from fractions import Fraction

from grading.answers.composing import wording
from grading.answers.composing.drafts import Draft, Name, Part, Stated, counted
from grading.answers.composing.figures import topic_of
from grading.answers.composing.pools import Gathered, editions, gather
from grading.answers.concepts import Group, Operation, PoolCount, PoolTotal, Worked
from grading.answers.questions import Question
from grading.answers.results import Refused
from grading.claims.ledger.books import Government
from grading.claims.reading.results import FigureKind, Hedge
from ledgers.states import state_name

MOST_LISTED = 15
NAMES_SHOWN = 5
_THIN = 10
INCOMPLETE = "Our sources are samples in most years, so there may be governments that we do not list at all."


@dataclass(frozen=True, slots=True)
class Asked:
    question: Question
    group: Group
    # "park districts in Illinois"
    name: Name
    # A member whose place is asked for.
    member: Government | None


def _gathered(asked: Asked) -> Gathered:
    question, held = asked.question, editions(asked.group)
    period = next(iter(question.periods), None)
    if period and (period.year is None or period.last_year or period.since or len(question.periods) > 1):
        raise Refused("For a group, name one year, such as 2023.")
    for filing, year in held:
        if period is None or period.year == year:
            gathered = gather(asked.group, filing, year, topic_of(question), question.figure, question.per)
            if gathered and (not asked.member or any(it.id == asked.member.id for it in gathered.members)):
                return gathered
    years = sorted({year for _, year in held})
    if period and period.year not in years:
        span = f" We hold {', '.join(map(str, years))}." if years else ""
        raise Refused(f"We hold no figures for {asked.name} for {period.year}.{span}")
    whom = f"{asked.member.name} and the other " if asked.member else ""
    raise Refused(f"No source that we hold gives that figure for {whom}{asked.name}.")


def answer(draft: Draft, asked: Asked) -> None:
    gathered = _gathered(asked)
    question, members = asked.question, gathered.members
    size = counted(
        len(members), PoolCount(f"The {asked.name} ranked", gathered.pool), gathered.filing.citation
    )
    among: list[Part] = ["the ", size, " ", asked.name, " that have a figure"]
    if asked.member:
        _place(draft, asked, gathered, among)
    elif question.amount:
        _beyond(draft, asked, gathered, among)
    elif question.has("median", "mean"):
        _middle(draft, asked, gathered, among, size)
        if question.has("highest", "lowest"):
            _from_the_middle(draft, asked, gathered)
    elif question.has("highest", "lowest", "gap", "rank"):
        _extremes(draft, asked, gathered, among)
    elif question.has("how_much", "combined") and not question.per:
        draft.say(*among, " together ", *_measured(asked, gathered, _total(asked, gathered)), ".")
    else:
        raise Refused("Ask for the group's highest, lowest, median or total.")
    _disclose(draft, gathered)


def _measured(asked: Asked, gathered: Gathered, figure: Stated) -> list[Part]:
    """Such as "spent $5 per resident on police"."""
    stage, per, topic = gathered.stage, gathered.pool.per, topic_of(asked.question)
    rate = f" per {per.one}" if per else ""
    if stage is None:
        is_debt = asked.question.figure is FigureKind.DEBT
        return (
            ["owed ", figure, f"{rate} in long-term debt"]
            if is_debt
            else ["held ", figure, f"{rate} in reserve"]
        )
    about = topic.text if gathered.scope else "capital projects" if "capital" in topic.basis else ""
    verb, about = wording.VERBS[stage], f" {wording.JOINTS[stage]} {about}" * bool(about)
    if only := gathered.filing.only:
        verb, about = (
            "got an allocation of" if gathered.is_allocation else verb,
            about + wording.in_stream(only[0]),
        )
    return [f"{verb} ", figure, rate, Name(about + f" ({gathered.cut})" * bool(gathered.cut))]


def _statement(draft: Draft, asked: Asked, gathered: Gathered, place: int) -> list[Part]:
    member = gathered.members[place]
    name = draft.name(member.id, member.name)
    where = (
        ""
        if asked.group.state or state_name(member.state) in member.name
        else f", {state_name(member.state)},"
    )
    figure = _measured(asked, gathered, gathered.figure(place))
    return [name, where, " ", *figure, Name(f" in fiscal {member.fiscal_year}")]


def _extremes(draft: Draft, asked: Asked, gathered: Gathered, among: list[Part]) -> None:
    question, count = asked.question, len(gathered.members)
    wants_both = question.has("gap") or (question.has("highest") and question.has("lowest"))
    is_lowest = question.has("lowest") and not wants_both
    listed = min(question.count or (NAMES_SHOWN if question.has("rank") else 1), MOST_LISTED, count)
    places = [count - 1 - n if is_lowest else n for n in range(listed)]
    if listed > 1:
        draft.say(f"These are the {'lowest' if is_lowest else 'highest'} of ", *among, ".")
        for place in places:
            draft.say(*_statement(draft, asked, gathered, place), ".", new_line=True)
    else:
        draft.say(*_statement(draft, asked, gathered, places[0]), ".")
        draft.say(f"That is the {'lowest' if is_lowest else 'highest'} of ", *among, ".")
    if wants_both and count > 1:
        draft.say(
            "At the other end, ", *_statement(draft, asked, gathered, count - 1), ".", new_line=listed > 1
        )
        gap = gathered.figure(0).less(gathered.figure(count - 1), "The highest less the lowest")
        draft.say("The gap is ", gap, ".")


def _total(asked: Asked, gathered: Gathered) -> Stated:
    cents = sum(member.cents for member in gathered.members)
    return Stated(
        Fraction(cents), PoolTotal(f"All {asked.name} ranked", gathered.pool), gathered.filing.citation
    )


def _median(gathered: Gathered) -> Stated:
    count = len(gathered.members)
    high, low = gathered.figure((count - 1) // 2), gathered.figure(count // 2)
    if count % 2:
        return high
    concept = Worked("The median", Operation.MEDIAN, (high.concept, low.concept))
    return replace(high, value=(high.value + low.value) / 2, concept=concept)


def _middle(draft: Draft, asked: Asked, gathered: Gathered, among: list[Part], size: Stated) -> None:
    if asked.question.has("mean") and not gathered.pool.per:
        mean = _total(asked, gathered).for_each(size, "The mean")
        draft.say("On average, ", *among, " ", *_measured(asked, gathered, mean), ".")
        draft.say("The median is ", _median(gathered), ".")
    else:
        draft.say(
            "Among ", *among, ", the median government ", *_measured(asked, gathered, _median(gathered)), "."
        )


def _from_the_middle(draft: Draft, asked: Asked, gathered: Gathered) -> None:
    is_highest = asked.question.has("highest")
    place = 0 if is_highest else len(gathered.members) - 1
    end, median = gathered.figure(place), _median(gathered)
    gap = (
        end.less(median, "The highest less the median")
        if is_highest
        else median.less(end, "The median less the lowest")
    )
    draft.say(*_statement(draft, asked, gathered, place), f", the {'highest' if is_highest else 'lowest'}.")
    draft.say("That is ", gap, " from the median.")


def _beyond(draft: Draft, asked: Asked, gathered: Gathered, among: list[Part]) -> None:
    amount = asked.question.amount
    if not amount or amount.cents is None or amount.hedge not in (Hedge.MORE_THAN, Hedge.LESS_THAN):
        raise Refused("Ask how many are over an amount, or under it.")
    if "least" in amount.span.text or "most" in amount.span.text:
        draft.disclose("A government at exactly that amount is not counted.")
    is_above, limit = amount.hedge is Hedge.MORE_THAN, amount.cents
    places = [
        n for n, it in enumerate(gathered.members) if (it.value > limit if is_above else it.value < limit)
    ]
    bounds = (limit, None) if is_above else (None, limit)
    concept = PoolCount(f"The {asked.name} past the amount", gathered.pool, *bounds)
    count = counted(len(places), concept, gathered.filing.citation)
    draft.say("Of ", *among, ", ", count, f" are {'above' if is_above else 'below'} that amount.")
    for place in places[:MOST_LISTED] if not asked.question.has("how_many") else ():
        draft.say(*_statement(draft, asked, gathered, place), ".", new_line=True)


def _place(draft: Draft, asked: Asked, gathered: Gathered, among: list[Part]) -> None:
    assert asked.member is not None
    place = next(n for n, it in enumerate(gathered.members) if it.id == asked.member.id)
    ahead = sum(it.value > gathered.members[place].value for it in gathered.members)
    concept = PoolCount(f"The {asked.name} with a higher figure", gathered.pool, ahead_of=asked.member.id)
    draft.say(*_statement(draft, asked, gathered, place), ".")
    draft.say("Of ", *among, ", ", counted(ahead, concept, gathered.filing.citation), " had a higher one.")
    draft.say("The median is ", _median(gathered), ".")


def _disclose(draft: Draft, gathered: Gathered) -> None:
    filing = gathered.filing
    years = sorted({member.fiscal_year for member in gathered.members})
    span = f"fiscal {years[0]}" + (f" or {years[-1]}" if len(years) > 1 else "")
    draft.disclose(
        f"Source: {filing.publisher}: {filing.title}. Each government's figure is for its own {span}."
    )
    draft.disclose(gathered.scope and f"Lines counted: {gathered.scope}.")
    for reason, names in gathered.left_out.items():
        more = f" and {len(names) - NAMES_SHOWN:,} more" if len(names) > NAMES_SHOWN else ""
        draft.disclose(f"Left out, {reason}: {'; '.join(names[:NAMES_SHOWN])}{more}.")
    draft.disclose("" if gathered.left_out else "None of those that we list was left out.", INCOMPLETE)
    if len(gathered.members) < _THIN:
        draft.disclose(f"The group is thin: fewer than {_THIN} have a figure.")
