"""Finds the stage that a clause names, and the basis of its figure."""

from collections.abc import Sequence
from itertools import dropwhile, pairwise

from grading.claims.reading.clauses import CONTENT, Clause
from grading.claims.reading.results import Basis
from grading.claims.reading.units import Unit, after, at, first
from ledgers.vocabulary import Stage

_BEING = frozenset({"is", "are", "was", "were", "be", "been", "being"})
_POSSESSIVES = ("its", "their", "our")
_TOWARD = ("on", "toward", "towards", "for", "from", "under")
_SOME = frozenset({"some", "part", "little", "much", "most", "fraction", "portion", "sliver", "bit", "few"})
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
    if at(clause.leading, len(clause.leading) - 1).text.startswith(("announc", "unveil", "tout")):
        return None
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
    if sizes_a_thing(clause) or (verb and _sizes_the_doer(clause, verb)):
        return described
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


def sizes_a_thing(clause: Clause) -> bool:
    """No verb governs the amount in "paid toward the $9 million library" or "spent some of the $9"."""
    leading = [unit for unit in clause.leading if not unit.has("agency") or unit.text in _POSSESSIVES]
    opening = list(dropwhile(lambda unit: unit.has("determiner", "agency"), leading[::-1]))
    if not clause.anchor.has("amount") or len(opening) == len(leading):
        return False
    joint = at(opening, 0).text
    if joint.endswith("of"):
        return not _SOME.isdisjoint(" ".join(unit.text for unit in opening[:2]).split())
    is_placed = joint.rpartition(" ")[2] in _TOWARD or not (opening or clause.has("acts", "auxiliary"))
    return is_placed and bool(first(clause.noun_phrase, *CONTENT))


def _sizes_the_doer(clause: Clause, verb: Unit) -> bool:
    """In "its $9 million program has spent little", the $9 million is not what was spent."""
    if (
        verb not in clause.trailing
        or not clause.anchor.has("amount")
        or not first(clause.noun_phrase, *CONTENT)
    ):
        return False
    between = clause.trailing[: clause.trailing.index(verb)]
    helpers = [unit.text for unit in between if unit.has("auxiliary")]
    is_passive = not verb.text.endswith("ing") and not _BEING.isdisjoint(helpers)
    has_object = not after(clause.units, clause.units.index(verb), "adverb").has("preposition", "period")
    is_own_clause = not first(between, "that", "relative", "agency", "pronoun") or bool(helpers)
    is_described = at(clause.units, clause.position - 1).has("determiner", "agency")
    return is_described and is_own_clause and not is_passive and (bool(helpers) or has_object)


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
    has_own = bool(verb and verb.has("stage.verb")) or bool(first(clause.head, "stage.noun.none"))
    return has_own or sizes_a_thing(clause)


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
