"""Questions about a group: its highest, lowest, median, total or count, and one member's place in it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from django.db.models import Count, QuerySet

from grading.answers.composing import wording
from grading.answers.composing.drafts import Draft, Name, Part, Stated, counted, in_a_list
from grading.answers.composing.figures import topic_of
from grading.answers.composing.lookups import BALANCES
from grading.answers.composing.pools import Gathered, agencies_of, editions, gather
from grading.answers.concepts import Group, GroupCount, Operation, PoolCount, PoolTotal, Worked
from grading.answers.questions import Question
from grading.answers.results import Refused
from grading.claims.ledger.books import Government
from grading.claims.reading.results import FigureKind, Hedge
from grading.cohorts.models import LeadGrade
from ledgers.models import Agency, Filing, Listing
from ledgers.states import state_name
from ledgers.vocabulary import AgencyType

_MOST_LISTED = 15
_NAMES_SHOWN = 5
_THIN = 10
_LETTERS = tuple("ABCDF")
_INCOMPLETE = "Our sources are samples in most years, so there may be governments that we do not list at all."


@dataclass(frozen=True, slots=True)
class _Asked:
    question: Question
    group: Group
    # "park districts in Illinois"
    name: Name
    # A member whose place is asked for.
    member: Government | None


def answer(draft: Draft, question: Question, governments: Sequence[Government]) -> None:
    asked = _asked(question, governments)
    if not agencies_of(asked.group).exists():
        raise Refused(f"We hold no records of {asked.name}.")
    is_money = question.has("money") or bool(question.topic.subject.terms)
    if question.letters or (question.has("grade", "best", "worst") and not question.topic.subject.terms):
        _letters(draft, asked)
    elif question.has("how_many") and not is_money:
        _count(draft, asked)
    elif (
        question.has("why", "change", "moved", "share", "ratio", "which_year")
        or len(question.stages) > 1
        or question.figure
        not in (
            FigureKind.LEVEL,
            *BALANCES,
        )
    ):
        raise Refused("For a group we rank one year's amounts, in all or per head, and nothing else.")
    elif question.has("size") and not is_money:
        draft.disclose("We take a government's size to be its spending.")
        _by_money(draft, asked, _gathered(asked))
    elif not question.has("money", "how_much"):
        raise Refused("Say what to measure the group by: spending, revenue, a tax, debt or its grades.")
    else:
        _by_money(draft, asked, _gathered(asked))


def _asked(question: Question, governments: Sequence[Government]) -> _Asked:
    if (kind := question.kind) is None:
        raise Refused("Name the group to measure it against, such as “Illinois park districts”.")
    types = {of for of, _ in kind.types}
    county = next((it for it in governments if it.type is AgencyType.COUNTY and it.type not in types), None)
    members = [it for it in governments if it is not county]
    if question.strange_names and not question.topic.subject.terms:
        raise Refused(f"We know no state, county or government called “{question.strange_names[0]}”.")
    if len(members) > 1 or (
        members and not question.has("rank", "others", "compare", "median", "mean", "than")
    ):
        raise Refused("We group governments by state or by county. Ask who serves a town to see its own.")
    state = question.state or next((it.state for it in governments), "")
    fips = Agency.objects.get(pk=county.id).county_fips if county else ""
    where = f"{county.name}, {state_name(state)}" if county else state_name(state) if state else "the country"
    low, high = question.residents
    size = f" with {low:,} or more residents" if low else f" with {high:,} or fewer residents" if high else ""
    group = Group(kind.types, state, fips, kind.form, question.residents)
    return _Asked(question, group, Name(f"{kind.name} in {where}{size}"), next(iter(members), None))


def _count(draft: Draft, asked: _Asked) -> None:
    agencies = agencies_of(asked.group)
    count = counted(
        agencies.count(), GroupCount(f"The {asked.name} on file", asked.group), listing_of(agencies)
    )
    draft.say("We hold records for ", count, " ", asked.name, ".")
    draft.disclose(_INCOMPLETE)


def listing_of(agencies: QuerySet[Agency]) -> str:
    """The citation of the published file that lists the most of them."""
    listings = Listing.objects.filter(entity__agency__in=agencies.values("pk"), filing__status="published")
    most = listings.values_list("filing").annotate(count=Count("pk")).order_by("-count", "-filing")[0]
    return Filing.objects.get(pk=most[0]).citation


def _letters(draft: Draft, asked: _Asked) -> None:
    question = asked.question
    cards = LeadGrade.objects.filter(agency__in=agencies_of(asked.group).values("pk")).exclude(letter="")
    if not (any_card := cards.select_related("grade__year__filing").first()):
        raise Refused(f"None of the {asked.name} that we hold has a letter.")
    if question.periods or asked.member:
        raise Refused(
            "For a group we give the letter that each card leads with. Ask about one government's year."
        )
    letters = question.letters or (("F",) if "failing" in question.text.lower() else ())
    letters = letters or (_LETTERS if question.has("how_many") else ())
    citation = any_card.grade.year.filing.citation
    if letters:
        cards = cards.filter(letter__in=letters)
        concept = GroupCount(f"The {asked.name} graded {' or '.join(letters)}", asked.group, letters)
        count = counted(cards.count(), concept, citation)
        letter = "a letter" if letters == _LETTERS else f"the letter {' or '.join(letters)}"
        verb = "has" if count.value == 1 else "have"
        draft.say("Of the ", asked.name, " that we hold, ", count, f" {verb} {letter}.")
    elif not question.has("best", "worst", "highest", "lowest"):
        raise Refused("Ask how many have some letter, or which rank highest or lowest.")
    is_lowest = question.has("worst", "lowest") or letters == ("F",)
    order = "percentile" if is_lowest else "-percentile"
    shown = cards.select_related("agency", "grade__year__filing").order_by(order, "agency__name")
    shown = shown[: min(question.count or _NAMES_SHOWN, _MOST_LISTED)]
    if shown and not question.has("how_many"):
        items = [
            (draft.name(it.agency_id, it.agency.name), Name(f" ({it.letter}, fiscal {it.fiscal_year})"))
            for it in shown
        ]
        end = "lowest" if is_lowest else "highest"
        draft.say(f"The {end} ranked among the ", asked.name, ": ", *in_a_list(items, "; "), ".")
        draft.sources += [it.grade.year.filing.citation for it in shown]
    draft.disclose("Each is ranked among its own peers, in the newest year for which it has a letter.")
    if provisional := cards.filter(provisional=True).count():
        draft.disclose(f"The letter is provisional for {provisional:,} of those considered.")


def _gathered(asked: _Asked) -> Gathered:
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


def _by_money(draft: Draft, asked: _Asked, gathered: Gathered) -> None:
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


def _measured(asked: _Asked, gathered: Gathered, figure: Stated) -> list[Part]:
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


def _statement(draft: Draft, asked: _Asked, gathered: Gathered, place: int) -> list[Part]:
    member = gathered.members[place]
    name = draft.name(member.id, member.name)
    where = (
        ""
        if asked.group.state or state_name(member.state) in member.name
        else f", {state_name(member.state)},"
    )
    figure = _measured(asked, gathered, gathered.figure(place))
    return [name, where, " ", *figure, Name(f" in fiscal {member.fiscal_year}")]


def _extremes(draft: Draft, asked: _Asked, gathered: Gathered, among: list[Part]) -> None:
    question, count = asked.question, len(gathered.members)
    wants_both = question.has("gap") or (question.has("highest") and question.has("lowest"))
    is_lowest = question.has("lowest") and not wants_both
    listed = min(question.count or (_NAMES_SHOWN if question.has("rank") else 1), _MOST_LISTED, count)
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


def _total(asked: _Asked, gathered: Gathered) -> Stated:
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


def _middle(draft: Draft, asked: _Asked, gathered: Gathered, among: list[Part], size: Stated) -> None:
    if asked.question.has("mean") and not gathered.pool.per:
        mean = _total(asked, gathered).for_each(size, "The mean")
        draft.say("On average, ", *among, " ", *_measured(asked, gathered, mean), ".")
        draft.say("The median is ", _median(gathered), ".")
    else:
        draft.say(
            "Among ", *among, ", the median government ", *_measured(asked, gathered, _median(gathered)), "."
        )


def _from_the_middle(draft: Draft, asked: _Asked, gathered: Gathered) -> None:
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


def _beyond(draft: Draft, asked: _Asked, gathered: Gathered, among: list[Part]) -> None:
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
    for place in places[:_MOST_LISTED] if not asked.question.has("how_many") else ():
        draft.say(*_statement(draft, asked, gathered, place), ".", new_line=True)


def _place(draft: Draft, asked: _Asked, gathered: Gathered, among: list[Part]) -> None:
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
        more = f" and {len(names) - _NAMES_SHOWN:,} more" if len(names) > _NAMES_SHOWN else ""
        draft.disclose(f"Left out, {reason}: {'; '.join(names[:_NAMES_SHOWN])}{more}.")
    draft.disclose("" if gathered.left_out else "None of those that we list was left out.", _INCOMPLETE)
    if len(gathered.members) < _THIN:
        draft.disclose(f"The group is thin: fewer than {_THIN} have a figure.")
