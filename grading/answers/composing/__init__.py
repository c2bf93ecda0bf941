"""Writes the answer to a question, or raises Refused. Each kind of question has a function."""

from dataclasses import replace

from grading.answers.composing import cards, comparisons, figures, groups, series
from grading.answers.composing.drafts import Draft
from grading.answers.composing.governments import governments_in
from grading.answers.composing.lookups import Lookup
from grading.answers.questions import Question
from grading.answers.questions.cues import kind_of
from grading.answers.questions.obstacles import unanswerable
from grading.answers.results import Refused, Suggestion
from grading.claims.checker import Checker
from grading.claims.ledger.books import Government
from grading.claims.ledger.directory import Namesakes

_NO_PLACE_TOTAL = (
    "The governments of a place have different borders, so their money cannot be added or ranked fairly. The "
    "place's page shows each one's property tax."
)


def compose(question: Question, checker: Checker, chosen: Namesakes | None) -> Draft:
    draft, lookup = Draft(), Lookup(checker.measurer, question.today)
    if question.has("overlap") and not question.has("highest", "lowest", "how_much", "residents", "pupils"):
        cards.who_serves(draft, question, checker.directory, chosen)
    elif question.has("overlap") and question.has("everyone"):
        raise Refused(_NO_PLACE_TOTAL)
    elif question.kind and question.has("findings") and not question.named:
        raise Refused("Ask about one government's findings. The findings page lists them by state and kind.")
    elif question.kind and not question.has("findings"):
        if question.obstacle:
            raise Refused(question.obstacle)
        groups.answer(draft, question, governments_in(question, checker.directory, None, draft, needed=False))
    else:
        _about(draft, question, governments_in(question, checker.directory, chosen, draft), lookup)
    return draft


def _about(draft: Draft, question: Question, governments: list[Government], lookup: Lookup) -> None:
    first = governments[0]
    if cards.is_asked(question):
        for government in governments:
            if question.has("findings"):
                cards.findings(draft, government)
            else:
                cards.grade(draft, question, government, in_full=len(governments) == 1)
    elif question.has("residents", "pupils") and not question.has("money"):
        for government in governments:
            figures.heads(draft, question, government, lookup)
    elif reason := unanswerable(question):
        asked = Suggestion(f"How much did {first.short_name} spend?", first.id)
        raise Refused(reason, asked, Suggestion(f"What grade does {first.short_name} have?", first.id))
    elif len(governments) > 1:
        comparisons.between_governments(draft, question, governments, lookup)
    elif question.rival:
        comparisons.between_subjects(draft, question, first, lookup)
    elif series.is_asked(question) and not _is_one_total(question):
        for stage in question.stages or (question.topic.stage,):
            series.answer(draft, replace(question, topic=replace(question.topic, stage=stage)), first, lookup)
    elif question.has("rank", "others", "median"):
        groups.answer(draft, replace(question, kind=kind_of(first.type, first.subtype)), governments)
    else:
        figures.answer(draft, question, first, lookup)


def _is_one_total(question: Question) -> bool:
    """ "In all, from 2017 to 2020", which a register of payments can answer as well as whole years can."""
    is_run = len(question.periods) == 1 and question.periods[0].last_year is not None
    is_listed = question.has(
        "change", "moved", "by_year", "which_year", "mean", "compare", "than", "listed_years", "each"
    )
    return is_run and question.has("how_much", "combined") and not is_listed
