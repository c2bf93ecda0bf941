"""Tells who is who in a clause: whose money it is, who was paid, and who paid the agency."""

from dataclasses import dataclass

from grading.claims.reading.clauses import CONTENT, Clause
from grading.claims.reading.places import is_state
from grading.claims.reading.results import AgencyMention, MentionKind
from grading.claims.reading.units import Unit, after, at, before, first
from grading.claims.reading.vocabulary import word_file
from ledgers.vocabulary import AgencyType, Stage

_OBJECT_OF = ("on", "for", "at", "to", "toward", "with", "into")
_DEALS = ("stage.noun.obligated", "stage.verb.obligated", "stage.noun.disbursed", "stage.verb.disbursed")
_RANK = {MentionKind.NAMED: 0, MentionKind.GENERIC: 1, MentionKind.PRONOUN: 2}
_OWN_PARTS = ("department", "dept", "office", "bureau", "division", "fund", "program", "project")


@dataclass(frozen=True, slots=True)
class Parties:
    agency: Unit | None = None
    recipient: Unit | None = None
    payer: Unit | None = None
    # Set when the roles turn the verb around: what a payee "received", the agency paid.
    stage: Stage | None = None
    # The agency only says where: "the state spent $5 million in Akron".
    is_bystander: bool = False


def mention_of(unit: Unit) -> AgencyMention:
    assert isinstance(unit.value, AgencyMention)
    return unit.value


def _preposition(units: list[Unit], unit: Unit) -> str:
    if unit not in units:
        return ""
    earlier = before(units, units.index(unit), "determiner", "filler")
    return earlier.text.rpartition(" ")[2] if earlier.has("preposition", "acts") else ""


def _owns(units: list[Unit], unit: Unit) -> bool:
    return unit.text in ("its", "their", "our") or at(units, units.index(unit) + 1).text == "'s"


def _is_object(units: list[Unit], unit: Unit) -> bool:
    """It stands after "on" or "for" and owns nothing: "on schools", but not "on the city's parks"."""
    owns = unit in units and (
        at(units, units.index(unit) + 1).has("determiner", *CONTENT, "stage.noun")
        or mention_of(unit).kind is MentionKind.PRONOUN
    )
    preposition = _preposition(units, unit)
    # In "its contract with Denver", the contract is Denver's too.
    is_party = preposition == "with" and first(units, "stage.noun.obligated") is not None
    # So is "the budget for Denver".
    is_party |= (
        preposition == "for"
        and at(units, units.index(unit) - 2).has("stage.noun.authorized")
        and mention_of(unit).kind is MentionKind.NAMED
    )
    return preposition in _OBJECT_OF and not owns and not is_party


def _names_an_office(units: list[Unit], unit: Unit) -> bool:
    """ "The mayor's office" is a department."""
    following = after(units, units.index(unit), "determiner") if unit in units else None
    return bool(following and following.text == "office" and mention_of(unit).kind is MentionKind.GENERIC)


def find_parties(clause: Clause) -> Parties:
    units = clause.units
    mentions = [
        unit for unit in dict.fromkeys([*units, *clause.narrowing, *clause.around]) if unit.has("agency")
    ]
    givers = [unit for unit in units if unit.has("payer")] + [
        unit
        for unit in mentions
        if is_state(mention_of(unit)) or (clause.has("transfer.giving") and _is_federal(unit, mentions))
    ]
    local = [unit for unit in mentions if unit not in givers and not _names_an_office(units, unit)]
    owners = [unit for unit in local if not _is_object(units, unit) and not _is_paid_by_another(clause, unit)]
    owners = owners or [
        unit for unit in local if mention_of(unit).kind is MentionKind.NAMED or _is_plain(mention_of(unit))
    ]
    parties = _by_verb(clause, owners, local, givers)
    for unit in mentions:
        is_aside = unit in units and unit not in (parties.agency, parties.recipient, parties.payer)
        if is_aside and (_names_an_office(units, unit) or _is_subject_matter(units, unit, parties)):
            unit.add("topic")
    for party in (parties.recipient, parties.payer):
        if party:
            party.add("used")
    return parties


def _is_paid_by_another(clause: Clause, unit: Unit) -> bool:
    """Chicago, in "the village paid the City of Chicago"."""
    units, verb = clause.units, clause.verb
    is_object = (
        unit in units and before(units, units.index(unit), "determiner") is verb and not _owns(units, unit)
    )
    payer = first(clause.head, "agency")
    is_local = (
        payer is not None
        and not is_state(mention_of(payer))
        and bool(mention_of(payer).types or mention_of(payer).name)
    )
    return is_object and is_local and bool(verb and verb.has("transfer.giving"))


def _is_plain(mention: AgencyMention) -> bool:
    return mention.span.text.lower() == f"the {mention.type_words}"


def _is_subject_matter(units: list[Unit], unit: Unit, parties: Parties) -> bool:
    """A second government in the clause narrows the scope, unless it only repeats or places the first."""
    mention = mention_of(unit)
    if mention.kind is MentionKind.NAMED:
        same = parties.agency is not None and mention_of(parties.agency).place == mention.place
        return not is_state(mention) and not (same and not mention.type_words)
    is_service = bool(
        {AgencyType.SCHOOL_DISTRICT, AgencyType.LIBRARY, AgencyType.SPECIAL_DISTRICT} & set(mention.types)
    )
    is_paid = at(units, units.index(unit) - 1).has("transfer.giving") and not _owns(units, unit)
    return (is_service and mention.type_words != "district") or (
        (is_paid or _is_object(units, unit))
        and not _is_plain(mention)
        and mention.kind is MentionKind.GENERIC
    )


def _best(mentions: list[Unit], head: list[Unit]) -> Unit | None:
    """The grammatical subject if it is named, or else a name that could be the same government."""
    leader = next((unit for unit in mentions if unit in head), None)
    if leader and mention_of(leader).kind is not MentionKind.NAMED:
        mentions = [
            unit for unit in mentions if unit is leader or can_be_same(mention_of(leader), mention_of(unit))
        ]
    return min(mentions, key=lambda unit: (_RANK[mention_of(unit).kind], unit not in head), default=None)


def can_be_same(vague: AgencyMention, other: AgencyMention) -> bool:
    """Whether "the city" or "it" could stand for the other mention."""
    types = other.types or (
        (AgencyType.MUNICIPALITY, AgencyType.TOWNSHIP) if other.kind is MentionKind.NAMED else ()
    )
    return not is_state(other) and (not vague.types or not types or bool(set(vague.types) & set(types)))


def _is_payee(unit: Unit) -> bool:
    if unit.has("agency"):
        return mention_of(unit).kind is MentionKind.NAMED
    is_initials = " " not in unit.text and unit.text.endswith(("pd", "fd"))
    return unit.has("name") and not is_initials and not any(word in _OWN_PARTS for word in unit.text.split())


def _by_verb(clause: Clause, owners: list[Unit], local: list[Unit], givers: list[Unit]) -> Parties:
    units, head, verb = clause.units, clause.head, clause.verb
    is_passive = bool(
        verb
        and verb.is_past
        and before(units, units.index(verb), "filler", "negation").text
        in ("was", "were", "been", "is", "are", "be")
    )
    sources = [
        unit
        for unit in [*local, *givers]
        if _preposition(units, unit) in ("from", "by") and not _owns(units, unit)
    ]
    lone = [
        unit
        for unit in head
        if not unit.has("determiner", "filler", "period", "preposition", "prediction", "person")
    ]
    # The last word of a department's long name is no firm.
    is_own_part = any(word in _OWN_PARTS for unit in lone[:-1] for word in unit.text.split())
    doer = lone[-1] if lone and (len(lone) == 1 or (lone[-1].has("name") and not is_own_part)) else None
    if (
        verb
        and (verb.has("transfer.getting") or (is_passive and verb.has("transfer.giving")))
        and clause.anchor not in head
        and not (verb.text == "made" and clause.has("stage.noun.disbursed"))
    ):
        return _when_subject_gets(clause, verb, doer, sources, owners)
    if not verb and doer and doer.has("name") and _is_payee(doer) and clause.has("stage.noun.obligated"):
        # "Acme has a $5 million agreement with the city"
        partners = [unit for unit in local if _preposition(units, unit) == "with"]
        if partners:
            return Parties(partners[0], doer)
    if doer in givers and local:
        paid = Stage.RECEIVED if verb and verb.has("stage.verb.disbursed") else None
        is_place = all(_preposition(units, unit) == "in" for unit in local)
        return Parties(_best(local, []), payer=doer, stage=paid, is_bystander=is_place)
    if (
        verb
        and verb.text.startswith(("pay", "paid"))
        and not is_passive
        and (paid_in := _paid_in(clause, verb, local))
    ):
        return paid_in
    if verb and verb.text.startswith("spen") and not is_passive and _is_spent_by_others(clause, local):
        return Parties(_best(local, []), is_bystander=True)
    agency = _best(owners, head) or next(
        (unit for unit in givers if unit.has("agency") and unit in head), None
    )
    payer = next((unit for unit in sources if unit in givers), None)
    return Parties(agency, _recipient(clause, agency), payer)


def _is_spent_by_others(clause: Clause, local: list[Unit]) -> bool:
    """ "Tulsa drivers spent $5 on parking", "the Dodgers spent $5 in Los Angeles"."""
    head = clause.head
    if not local or clause.anchor in head:
        return False
    people = set(word_file("agencies")["people"]) - {"taxpayers"}
    is_stranger = bool(first(head, "name", "word")) and not first(head, "agency", "topic", "optional")
    return at(head, len(head) - 1).text in people or (
        is_stranger and all(_preposition(clause.units, unit) == "in" for unit in local)
    )


def _paid_in(clause: Clause, verb: Unit, local: list[Unit]) -> Parties | None:
    """ "Drivers paid Chicago $5" and "residents paid $5 in taxes" give revenue."""
    units, head = clause.units, clause.head
    people = [unit for unit in head if unit.text in word_file("agencies")["people"]]
    following = after(units, units.index(verb), "determiner")
    is_paid = following in local and not _owns(units, following) and not first(head, "agency")
    is_levied = bool(people) and any(
        unit.text.endswith(("taxes", "fines", "fees", "tickets", "charges")) for unit in clause.trailing
    )
    if not (is_levied or (is_paid and first(head, *CONTENT))):
        return None
    for unit in people:
        unit.add("used")
    payer = None if people else first(head[::-1], *CONTENT)
    return Parties(_best(local, []), payer=payer, stage=Stage.RECEIVED)


def _when_subject_gets(
    clause: Clause, verb: Unit, doer: Unit | None, sources: list[Unit], owners: list[Unit]
) -> Parties:
    own = [unit for unit in owners if unit not in sources]
    source = sources[0] if sources else None
    turned = Stage.DISBURSED if verb.has("stage.verb.received") else None
    if source and source.has("agency") and not is_state(mention_of(source)):
        # Firms share names with small towns, and it is the city's ledger that holds the payment.
        is_city = mention_of(source).types in ((), (AgencyType.MUNICIPALITY,))
        getter = first(clause.head, "agency")
        if not getter or (
            is_city
            and getter is doer
            and not mention_of(getter).types
            and _is_payee(getter)
            and not mention_of(getter).state
        ):
            return Parties(source, doer if doer and _is_payee(doer) else None, stage=turned)
    if (
        doer
        and doer.has("name")
        and (_is_payee(doer) or verb.text == "paid")
        and not (doer.has("topic", "money") and turned and not _is_firm(doer))
    ):
        return Parties(_best(own, []), doer, stage=turned)
    if not source and _is_staff(clause.head):
        return Parties(_best(own, clause.head), stage=turned)
    is_paid = verb.has("stage.verb.disbursed") and doer is not None and doer.has("agency")
    return Parties(_best(own, clause.head), payer=source, stage=Stage.RECEIVED if is_paid else None)


def _is_staff(head: list[Unit]) -> bool:
    """What "its officers earned", the agency paid."""
    last = next((unit.text.rpartition(" ")[2] for unit in head[::-1] if unit.has(*CONTENT)), "")
    earners = word_file("figures")["earners"]
    return last in earners or last.removesuffix("s") in earners


def _is_federal(unit: Unit, mentions: list[Unit]) -> bool:
    """Beside another government, a bare "Washington" that gives money is the one in the capital."""
    return unit.text == "washington" and unit is mentions[0] and any(map(_is_payee, mentions[1:]))


def _is_firm(unit: Unit) -> bool:
    return any(word in word_file("agencies")["firms"] for word in unit.text.split())


def _recipient(clause: Clause, agency: Unit | None) -> Unit | None:
    units, verb = clause.units, clause.verb
    for index, unit in enumerate(units):
        if unit is agency or not _is_payee(unit) or at(units, index + 1).has("topic", "optional", "word"):
            continue
        start = _start_of_role(units, index)
        earlier = before(units, start, "determiner", "filler", "word")
        is_given = earlier is verb and earlier.has("transfer.giving") and index < clause.position
        preposition = _preposition(units, units[start])
        deals = clause.has(*_DEALS)
        holds = at(units, index + 1).text == "'s" and first(
            units[index + 2 : index + 4], "stage.noun.obligated"
        )
        if is_given or holds or preposition == "to" or (preposition == "with" and deals):
            for role in units[start:index]:
                role.add("used")
            return unit
    return None


def _start_of_role(units: list[Unit], index: int) -> int:
    """Where "its health insurer" begins, if such words come before the name at `index`."""
    if at(units, index - 1).text not in word_file("agencies")["roles"]:
        return index
    while at(units, index - 1).has(*CONTENT, "filler") or at(units, index - 1).text in ("its", "their"):
        index -= 1
    return index
