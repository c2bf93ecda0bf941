"""Finds the stage that a clause names, and the basis of its figure."""

from collections.abc import Sequence
from itertools import pairwise

from grading.claims.reading.clauses import Clause
from grading.claims.reading.results import Basis
from grading.claims.reading.units import Unit, at, first
from ledgers.vocabulary import Stage

_STAGES = {stage.value: stage for stage in Stage}


def stage_of(unit: Unit) -> Stage | None:
    return _STAGES.get(unit.under("stage.verb") or unit.under("stage.noun") or unit.under("participle"))


def stage_in(clause: Clause, cue: Unit) -> Stage | None:
    """Spending that was only approved ("voted 5-2 to spend", "approved $5 in spending") is authorized."""
    stage = stage_of(cue)
    is_infinitive = any(unit.text == "to" and later is cue for unit, later in pairwise(clause.units))
    if stage is not Stage.DISBURSED or (cue.has("acts") and not is_infinitive):
        return stage
    if first(clause.leading, "stage.verb.approved"):
        return Stage.AUTHORIZED
    # Money that it had "to spend", or borrowed "to pay" for something, is not said to have gone.
    if is_infinitive and cue in clause.trailing:
        return Stage.AUTHORIZED if cue.text == "spend" else None
    return stage


def _noun(units: Sequence[Unit]) -> Unit | None:
    """The noun that names a stage. A budget outranks what it holds, and "contract payments" are payments."""
    nouns = [unit for unit in units if unit.has("stage.noun", "participle") and stage_of(unit)]
    nouns = [unit for unit in nouns if not at(units, units.index(unit) + 1).has("optional")]
    if planned := next((unit for unit in nouns if stage_of(unit) is Stage.AUTHORIZED), None):
        return planned
    for unit in nouns:
        following = at(units, units.index(unit) + 1)
        return following if following in nouns and not unit.has("participle") else unit
    return None


def stage_cue(units: Sequence[Unit]) -> Unit | None:
    """The words that name a stage in a loose run of units: a verb first, or else a noun."""
    return next((unit for unit in units if unit.has("stage.verb") and stage_of(unit)), None) or _noun(units)


def find_stage_cue(clause: Clause) -> Unit | None:
    verb = clause.verb
    described = _noun(clause.noun_phrase) if clause.anchor.has("amount") else None
    if verb and stage_of(verb):
        return _overruling_noun(clause, verb, described) or verb
    if described:
        return described
    if earlier := next(
        (unit for unit in clause.leading[::-1] if unit.has("stage.verb") and stage_of(unit)), None
    ):
        return earlier
    # What money was spent "on" does not name its stage.
    purpose = next(
        (unit for unit in clause.trailing if unit.text == "on" and verb and verb.has("stage.verb")), None
    )
    trailing = clause.trailing[: clause.trailing.index(purpose)] if purpose else clause.trailing
    return _noun([*clause.leading, *trailing]) or stage_cue(trailing) or _in_budget(clause)


def _in_budget(clause: Clause) -> Unit | None:
    """The budget of "in the 2019 budget" or "under the spending plan"."""
    units = [*clause.around, *clause.units]
    opened = False
    for unit in units:
        if unit.has("preposition", "acts", "amount"):
            opened = unit.text in ("in", "under", "from")
        elif opened and unit.has("stage.noun.authorized"):
            return unit
    return None


def _overruling_noun(clause: Clause, verb: Unit, described: Unit | None) -> Unit | None:
    """Some verbs give way to a noun: "got a $5 million contract", "the budget spends $5 million"."""
    stage = stage_of(verb)
    is_loose = stage is Stage.RECEIVED or verb.text.startswith(("sign", "ink", "execut", "used"))
    if (
        described
        and (is_loose or clause.units.index(verb) > clause.position)
        and stage_of(described) is not Stage.DISBURSED
    ):
        return described
    planned = first(clause.head, "stage.noun.authorized") if clause.anchor not in clause.head else None
    if (
        planned
        and stage is not Stage.AUTHORIZED
        and not first(clause.leading, "auxiliary")
        and (is_loose or not verb.is_past)
    ):
        return planned
    if is_loose or (stage is Stage.DISBURSED and not verb.is_past and not verb.text.endswith("ing")):
        contracts = first(clause.trailing[:2], "stage.noun.obligated") or first(
            clause.leading[clause.units.index(verb) :], "stage.noun"
        )
        return _in_budget(clause) or (contracts if is_loose and contracts and stage_of(contracts) else None)
    return None


def names_no_stage(clause: Clause) -> bool:
    """Whether it has a money word of its own, so that it does not take the stage of the clause before."""
    verb = clause.verb
    return bool(verb and verb.has("stage.verb")) or bool(first(clause.head, "stage.noun.none"))


def find_basis(units: Sequence[Unit]) -> frozenset[Basis]:
    found = {Basis(unit.under("basis")) for unit in units if unit.has("basis")}
    if any(unit.has("topic") and unit.text.startswith("capital") for unit in units):
        found.add(Basis.CAPITAL)
    return frozenset(found)


def is_single_line(clause: Clause) -> bool:
    """ "A $5 million contract" and "one payment of $5 million" single out a line."""
    line = first(clause.noun_phrase, "line") or first(clause.leading[::-1], "line")
    if not line:
        return bool(clause.verb and clause.verb.text.endswith((" a check", " a payment", " a deal")))
    articles = [
        unit.text
        for unit in clause.units[: clause.units.index(line)]
        if unit.has("determiner") or unit.text in ("one", "single")
    ]
    return articles[-1:] in (["a"], ["an"], ["one"], ["single"])
