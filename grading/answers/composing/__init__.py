"""Writes the answer to a question, or raises Refused. Each kind of question has a function."""

from grading.answers.composing import cards, comparisons, figures, groups
from grading.answers.composing.drafts import Draft
from grading.answers.composing.governments import governments_in
from grading.answers.composing.lookups import Lookup
from grading.answers.questions import Question
from grading.answers.results import Refused, Suggestion
from grading.claims.checker import Checker
from grading.claims.ledger.books import Government
from grading.claims.ledger.directory import Namesakes

_ASKS_FOR_MONEY = (
    "money",
    "how_much",
    "share",
    "breakdown",
    "borrowed",
    "balanced",
    "kept_to_budget",
    "payees",
)
_NO_CAUSE = (
    "A ledger shows how much, and never why. A director's note on the government's report card may explain "
    "it."
)
_NOT_MONEY = (
    "We hold local governments' revenue, spending, budgets and debt, with their grades, findings and the "
    "places that they serve. We found none of those in the question."
)


def compose(question: Question, checker: Checker, chosen: Namesakes | None) -> Draft:
    draft, lookup = Draft(), Lookup(checker.measurer, question.today)
    if question.has("overlap") and not question.has("highest", "lowest", "how_much"):
        cards.who_serves(draft, question, checker.directory, chosen)
    elif question.kind and not question.has("findings"):
        if question.obstacle:
            raise Refused(question.obstacle)
        groups.answer(draft, question, governments_in(question, checker.directory, None, draft, needed=False))
    else:
        _about(draft, question, governments_in(question, checker.directory, chosen, draft), lookup)
    return draft


def _about(draft: Draft, question: Question, governments: list[Government], lookup: Lookup) -> None:
    first = governments[0]
    is_about_card = question.has("findings", "grade") or bool(question.letters)
    is_about_card |= question.has("best", "worst") and not question.topic.subject.terms
    if is_about_card and not question.has("judgment", "unheld"):
        for government in governments:
            if question.has("findings"):
                cards.findings(draft, government)
            else:
                cards.grade(draft, question, government, in_full=len(governments) == 1)
    elif question.has("residents", "pupils") and not question.has("money"):
        for government in governments:
            figures.heads(draft, question, government, lookup)
    elif reason := _unanswerable(question):
        asked = Suggestion(f"How much did {first.short_name} spend?", first.id)
        raise Refused(reason, asked, Suggestion(f"What grade does {first.short_name} have?", first.id))
    elif len(governments) > 1:
        comparisons.between_governments(draft, question, governments, lookup)
    elif question.rival:
        comparisons.between_subjects(draft, question, first, lookup)
    elif comparisons.is_about_change(question):
        comparisons.over_time(draft, question, first, lookup)
    else:
        figures.answer(draft, question, first, lookup)


def _unanswerable(question: Question) -> str:
    if question.obstacle:
        return question.obstacle
    if question.has("why"):
        return _NO_CAUSE
    if question.has("how_many") and "dollars" not in question.text.lower():
        return "Beside money we hold counts of residents and pupils, and of nothing else."
    if question.has("rank", "others", "median", "mean"):
        return "Name the group to measure it against, such as “Illinois park districts”."
    return "" if question.has(*_ASKS_FOR_MONEY) else _NOT_MONEY
