"""Why no sum of money can answer a question, in words for the one who asked."""

from collections.abc import Sequence

from grading.answers.questions.results import Question
from grading.claims.reading.units import Unit, first

_NO_HOUSEHOLD = "A ledger shows a government's totals, and not one household's bill or one person's pay."
_NO_OPINION = "That calls for a judgment, and we give only what the records say."
_OBSTACLES = {
    "prediction": "The records show what has happened, and not what will or might.",
    "condition": "The records show what has happened, and not what would have.",
    "opinion": _NO_OPINION,
    "negation": "We cannot answer a question that is put in the negative.",
    "excluding": "We cannot leave a part out of a figure. Ask for the whole and for that part in turn.",
    "kind.household": _NO_HOUSEHOLD,
    "rate.household": _NO_HOUSEHOLD,
    "person": _NO_HOUSEHOLD,
    "rate.other_rate": "We can divide a figure by residents or pupils, and by nothing else.",
    "kind.savings": (
        "A ledger shows what was spent, and not what would have been, so it cannot show a saving."
    ),
    "kind.other": "No ledger that we hold states this kind of figure.",
}
_KNOWN_VERBS = ("stage.verb", "direction", "verb.link", "kind", "ratio", "transfer.giving")
_PLAIN_VERBS = ("make", "made", "go", "went", "come", "came", "take", "took", "put", "use", "look")
# The readers pass over these, since they do not change a claim. They do change what is asked.
_TELLING = frozenset(
    """
    extra additional single rest side average line before after until without except when night last next
    """.split()
)
_ASKS_FOR_MONEY = (
    "money",
    "how_much",
    "share",
    "breakdown",
    "borrowed",
    "balanced",
    "kept_to_budget",
    "payees",
    "projects",
    "departments",
)
_NO_CAUSE = (
    "A ledger shows how much, and never why. A director's note on the government's report card may explain "
    "it."
)
_NOT_MONEY = (
    "We hold local governments' revenue, spending, budgets and debt, with their grades, findings and the "
    "places that they serve. We found none of those in the question."
)


def obstacle_in(units: Sequence[Unit], cues: set[str]) -> str:
    if "judgment" in cues:
        return _NO_OPINION
    if "unheld" in cues:
        return f"We hold no tax rates or credit ratings. {_NO_HOUSEHOLD}"
    for tag, reason in _OBSTACLES.items():
        if first(units, tag) or (tag == "excluding" and "all_but" in cues):
            return reason
    for unit in units:
        is_known = unit.has(*_KNOWN_VERBS) or unit.text.startswith(_PLAIN_VERBS)
        if (unit.has("acts", "verb") and not is_known) or unit.text in _TELLING:
            return f"We could not tell what “{unit.text}” asks for here."
    return ""


def unanswerable(question: Question) -> str:
    """For a question about one government, or a few that it names."""
    if question.obstacle:
        return question.obstacle
    if question.has("why"):
        return _NO_CAUSE
    if question.has("highest", "lowest") and question.has("moved", "change"):
        return "We rank by one year's amounts, and not by their changes. Ask how one figure changed."
    if question.has("how_many") and "dollars" not in question.text.lower():
        return "Beside money we hold counts of residents and pupils, and of nothing else."
    if question.has("ratio"):
        return (
            "We work out shares of a whole, and figures per resident or pupil. Ask for each amount in turn."
        )
    is_vague = not (
        question.has("flow", "breakdown", "borrowed", "balanced", "kept_to_budget", "payees", "projects")
        or question.topic.subject.terms
    )
    if is_vague and question.has("having"):
        return "We hold no figure for its cash or assets. Ask what it took in, spent or owed."
    return "" if question.has(*_ASKS_FOR_MONEY) else _NOT_MONEY
