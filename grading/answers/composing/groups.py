"""Questions about a group: who is in it, how many they are, and their letters."""

from collections.abc import Sequence

from django.db.models import Count, QuerySet

from grading.answers.composing import rankings
from grading.answers.composing.drafts import Draft, Name, counted, in_a_list
from grading.answers.composing.pools import agencies_of
from grading.answers.composing.rankings import INCOMPLETE, MOST_LISTED, NAMES_SHOWN, Asked
from grading.answers.concepts import Group, GroupCount
from grading.answers.questions import Question
from grading.answers.results import Refused
from grading.claims.ledger.books import Government
from grading.claims.reading.results import FigureKind
from grading.claims.weighing.balances import BALANCES
from grading.cohorts.models import LeadGrade
from ledgers.models import Agency, Filing, Listing
from ledgers.states import state_name
from ledgers.vocabulary import AgencyType

_LETTERS = tuple("ABCDF")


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
        rankings.answer(draft, asked)
    elif not question.has("money", "how_much"):
        raise Refused("Say what to measure the group by: spending, revenue, a tax, debt or its grades.")
    else:
        rankings.answer(draft, asked)


def _asked(question: Question, governments: Sequence[Government]) -> Asked:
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
    return Asked(question, group, Name(f"{kind.name} in {where}{size}"), next(iter(members), None))


def _count(draft: Draft, asked: Asked) -> None:
    agencies = agencies_of(asked.group)
    count = counted(
        agencies.count(), GroupCount(f"The {asked.name} on file", asked.group), listing_of(agencies)
    )
    draft.say("We hold records for ", count, " ", asked.name, ".")
    draft.disclose(INCOMPLETE)


def listing_of(agencies: QuerySet[Agency]) -> str:
    """The citation of the published file that lists the most of them."""
    listings = Listing.objects.filter(entity__agency__in=agencies.values("pk"), filing__status="published")
    most = listings.values_list("filing").annotate(count=Count("pk")).order_by("-count", "-filing")[0]
    return Filing.objects.get(pk=most[0]).citation


def _letters(draft: Draft, asked: Asked) -> None:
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
        graded = counted(
            cards.count(), GroupCount(f"The {asked.name} with a letter", asked.group, _LETTERS), citation
        )
        cards = cards.filter(letter__in=letters)
        concept = GroupCount(f"The {asked.name} graded {' or '.join(letters)}", asked.group, letters)
        count = counted(cards.count(), concept, citation)
        letter = "a letter" if letters == _LETTERS else f"the letter {' or '.join(letters)}"
        verb = "has" if count.value == 1 else "have"
        draft.say("Of the ", asked.name, " that we hold, ", count, f" {verb} {letter}.")
        if question.has("share"):
            share = count.share_of(graded, "The share of those with a letter")
            draft.say("That is ", share, " of the ", graded, " that have a letter.")
    elif not question.has("best", "worst", "highest", "lowest"):
        raise Refused("Ask how many have some letter, or which rank highest or lowest.")
    is_lowest = question.has("worst", "lowest") or letters == ("F",)
    order = "percentile" if is_lowest else "-percentile"
    shown = cards.select_related("agency", "grade__year__filing").order_by(order, "agency__name")
    shown = shown[: min(question.count or NAMES_SHOWN, MOST_LISTED)]
    if shown and not question.has("how_many", "share"):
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
