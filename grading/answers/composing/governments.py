"""Which governments a question is about."""

from grading.answers.composing.drafts import Draft
from grading.answers.questions import Question
from grading.answers.results import Refused, Suggestion
from grading.claims.ledger.books import Government
from grading.claims.ledger.directory import Directory, Namesakes
from grading.claims.reading.results import AgencyMention
from ledgers.states import state_name
from ledgers.vocabulary import AgencyType

_MOST_COMPARED = 5
_MOST_OFFERED = 12


def governments_in(
    question: Question, directory: Directory, chosen: Namesakes | None, draft: Draft, *, needed: bool = True
) -> list[Government]:
    found = [directory.resolve(mention, chosen) for mention in question.named]
    states = {it.governments[0].state for it in found if len(it.governments) == 1} | {question.state}
    governments = []
    for mention, namesakes in zip(question.named, found, strict=True):
        if not namesakes.governments:
            raise _unknown(question, mention.span.text, directory)
        nearby = [government for government in namesakes.governments if government.state in states]
        if len(namesakes.governments) > 1 and len(nearby) == 1:
            namesakes = Namesakes((nearby[0],), f"Took {nearby[0].named.description}, in the same state.")
        government = _the_one(question, mention, namesakes, draft)
        governments.append(directory.library_meant(question.text, mention, government) or government)
    is_joined = question.has("compare") or (question.has("either", "than") and not question.rival)
    is_one_pair = len(question.periods) < 2 and len(question.stages) < 2
    if is_joined and len(governments) == 1 and question.strange_names and is_one_pair:
        raise _unknown(question, question.strange_names[0], directory)
    is_state = len(governments) == 1 and governments[0].type is AgencyType.STATE
    if (
        needed
        and is_state
        and (
            own := next(
                (it for it in question.unnamed if it.types and AgencyType.STATE not in it.types), None
            )
        )
    ):
        raise Refused(
            f"We could not tell which {own.type_words} is meant. Name it, or ask which is the highest."
        )
    if not governments and needed:
        governments.append(_unnamed(question, directory, chosen, draft))
    if len(set(governments)) > _MOST_COMPARED:
        raise Refused(f"We compare at most {_MOST_COMPARED} governments at a time.")
    return list(dict.fromkeys(governments))


def _unnamed(question: Question, directory: Directory, chosen: Namesakes | None, draft: Draft) -> Government:
    if chosen:
        mention = next(iter(question.unnamed), None)
        return _the_one(question, mention, directory.resolve(mention, chosen), draft)
    if question.strange_names:
        raise _unknown(question, question.strange_names[0], directory)
    raise Refused("The question names no government. Name one, with its state if others share the name.")


def _unknown(question: Question, name: str, directory: Directory) -> Refused:
    alike = directory.resembling(name)[:_MOST_COMPARED]
    choices = [Suggestion(question.text.replace(name, it.name), it.id, state_name(it.state)) for it in alike]
    advice = "Did you mean one of these?" if choices else "Try the search page."
    return Refused(f"We know no government called “{name}”. {advice}", *choices)


def _the_one(
    question: Question, mention: AgencyMention | None, namesakes: Namesakes, draft: Draft
) -> Government:
    governments = namesakes.governments
    if not governments:
        raise Refused(namesakes.note)
    if len(governments) > 1:
        name = mention.span.text if mention else governments[0].short_name
        choices = (
            Suggestion(question.text, it.id, it.named.description) for it in governments[:_MOST_OFFERED]
        )
        raise Refused(
            f"{len(governments):,} governments are called “{name}”. Which one do you mean?", *choices
        )
    draft.disclose(namesakes.note)
    return governments[0]
