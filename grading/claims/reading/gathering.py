"""Gathers, around each quantity, the words that belong with it, and leaves rhetorical asides out."""

from itertools import pairwise

from grading.claims.reading.clauses import CONTENT, Clause
from grading.claims.reading.pieces import Piece
from grading.claims.reading.units import QUANTITY, Unit, after, at, first

_PLACING = ("on", "for", "at", "in", "within", "under", "to", "toward", "from")


def _anchor(piece: Piece, *, alone: bool) -> Unit | None:
    if quantity := first(piece.units, *QUANTITY):
        return quantity
    if piece.is_attribution or piece.is_cause or (piece.is_scene and not alone):
        return None
    if piece.has("than") and (comparative := first(piece.units, "direction.comparative")):
        return comparative
    if alone and (gap := next((it for it in piece.units if _passes_a_budget(it)), None)):
        return gap
    if not piece.speaks_of_money:
        return None
    moves = next((unit for unit in piece.units if unit.has("direction.verb") and unit.has("acts")), None)
    return moves or (first(piece.units, "direction.superlative", "direction.noun") if alone else None)


def _passes_a_budget(unit: Unit) -> bool:
    """ "Went over budget" compares two stages with no figure at all."""
    return unit.has("kind.overrun", "kind.unspent") and unit.text.endswith(("budget", "erspent"))


def find_clauses(pieces: list[Piece]) -> list[Clause]:
    alone = not any(piece.has(*QUANTITY) for piece in pieces)
    anchors = [_anchor(piece, alone=alone) for piece in pieces]
    for index, anchor in enumerate(anchors[:-1]):
        # "Spending rose sharply, to $5 million" is one statement, and so is "more than the $5 million".
        following = pieces[index + 1]
        completes = following.opener.has("break") and following.has(*QUANTITY) and not following.has("acts")
        if anchor and not anchor.has(*QUANTITY) and completes:
            anchors[index] = None
    places = [index for index, anchor in enumerate(anchors) if anchor]
    clauses = []
    for order, place in enumerate(places):
        anchor = anchors[place]
        assert anchor is not None
        clause = Clause(pieces[place], anchor, list(pieces[place].units))
        start = places[order - 1] + 1 if order else 0
        stop = places[order + 1] if order + 1 < len(places) else len(pieces)
        earlier = pieces[start:place]
        _take_earlier(clause, earlier if not order else _after_last_join(earlier, clause.piece))
        later = pieces[place + 1 : stop]
        _take_later(
            clause,
            later
            if stop == len(pieces)
            else later[: len(later) - len(_after_last_join(later, pieces[stop]))],
        )
        _part_baseline(clause)
        _drop_predicate(clause)
        clause.source = [unit for piece in pieces if piece.is_attribution for unit in piece.units]
        clauses.append(clause)
    for part, whole in pairwise(clauses):
        _return_predicate(part, whole)
    return clauses


def _return_predicate(part: Clause, whole: Clause) -> None:
    """In "$2 million of the $9 million budgeted has been spent", it is the $2 million that was spent."""
    if part.has("acts", "auxiliary") or not (whole.piece.linked and whole.units[0].text in ("of", "out of")):
        return
    verbs = [unit for unit in whole.trailing if unit.has("acts")]
    if not verbs:
        return
    start = whole.units.index(verbs[-1])
    while whole.units[start - 1].has("auxiliary", "adverb", "filler", "negation", "prediction"):
        start -= 1
    predicate = whole.units[start:]
    # "The $9 million it spent" and "the $9 million budgeted" have no predicate to give.
    if whole.units[start - 1].has("agency", "that") or not (
        first(predicate, "auxiliary") or verbs[1:] or whole.noun_phrase
    ):
        return
    part.units += predicate
    del whole.units[start:]


def _after_last_join(between: list[Piece], following: Piece) -> list[Piece]:
    """Of the pieces between two quantities, those that belong with the second."""
    if following.opener.has("contrast", "conjunction", "stop", "versus", "including") or following.linked:
        return []
    for index in range(len(between) - 1, -1, -1):
        piece = between[index]
        if piece.opener.has("contrast", "stop") or (
            piece.opener.has("conjunction") and not _is_list_item(piece, strict=True)
        ):
            return between[index:]
    # "Parks, $5 million; police, $9 million"
    if between and len(following.units) == 1 and _is_list_item(between[-1]):
        return between[-1:]
    return []


def _is_list_item(piece: Piece, *, strict: bool = False) -> bool:
    plain = not piece.is_scene and not piece.has("acts", "auxiliary", "period", "pronoun", "that")
    begins = at(piece.units, 0)
    return (
        plain
        and len(piece.units) <= 6
        and (begins.has(*CONTENT) or (not strict and begins.text == "the" and piece.has("topic")))
    )


def _take_earlier(clause: Clause, pieces: list[Piece]) -> None:
    has_verb = clause.has("acts", "auxiliary") or clause.anchor.has("multiple")
    head = [
        unit
        for unit in clause.head
        if not unit.has("filler", "period", "preposition", "prediction", "negation", "rate", "basis")
    ]
    needs_head = not head or not has_verb or all(unit.has("that") or unit.text == "it" for unit in head)
    needs_head |= clause.piece.opener.text == "whose"
    main = [piece for piece in pieces if not piece.is_scene and not _is_fronted(piece)]
    if len(main) > 1 and _only_renames(*main[:2]):
        del main[0]
    if needs_head and main:
        # With no verb of its own the amount completes the piece before: "Police got the most: $5 million".
        whole = not has_verb or not main[0].has("acts", "auxiliary")
        donor = (
            main[-1]
            if (not has_verb and main[-1].has("acts")) or clause.piece.opener.has("relative")
            else main[0]
        )
        if clause.piece.opener.has("relative") and donor.has("acts", "auxiliary"):
            clause.narrowing += donor.units[
                donor.units.index(first(donor.units[::-1], "acts", "auxiliary") or donor.units[0]) + 1 :
            ]
        elif (
            not has_verb
            and not donor.has("acts", "auxiliary")
            and clause.piece.opener.has("dash")
            and first(clause.trailing, *CONTENT)
        ):
            clause.narrowing += [unit for unit in donor.units if unit.has("topic", "name")]
        else:
            clause.units[:0] = (
                donor.units if whole and not donor.has("direction.superlative") else _thing_named(donor)
            )
            if whole and donor is not main[-1] and donor.has("acts") and main[-1].units[0].has("name"):
                # "Paid its top vendor, Acme Paving, $5 million"
                clause.units[len(donor.units) : len(donor.units)] = main[-1].units
            if not whole and not first(clause.trailing, *CONTENT):
                clause.narrowing += [
                    unit for unit in donor.units if unit.has("topic") and unit not in clause.units
                ]
    elif needs_head and head:
        # "The Fire Department said it spent …"
        clause.narrowing += [
            unit
            for piece in pieces
            if piece.is_attribution
            for unit in piece.units
            if unit.has("topic", "name") and not piece.has("agency")
        ]
    for piece in pieces:
        if piece.opener.has("versus") and clause.has("direction", "multiple"):
            # "Compared with 2014, it spent $5 million more"
            clause.against += piece.units
            continue
        if piece.opener.text == "with" and piece.units[0].has("name") and clause.has("stage.noun.obligated"):
            # "Its largest contract, with Acme, is worth $5 million"
            clause.units += [piece.opener, *piece.units]
        if (
            _is_fronted(piece) and piece.units[0].text in _PLACING and piece.has("topic", "name")
        ) or piece.units[0].has("excluding"):
            clause.narrowing += piece.units
        if not (piece.is_attribution or piece.is_cause or piece.opener.has("relative")):
            clause.around += [
                unit
                for unit in piece.units
                if not piece.is_scene or len(piece.units) < 4 or not unit.has("period")
            ]


def _only_renames(piece: Piece, following: Piece) -> bool:
    """In "that body, the Naperville Park District, collected", the first words add nothing to the name."""
    name = [unit for unit in following.units if not unit.has("determiner")]
    is_name = len(name) == 1 and (name[0].has("name") or bool(getattr(name[0].value, "name", "")))
    return is_name and not piece.has("acts", "auxiliary", "topic", "money", "period", "stage.noun")


def _is_fronted(piece: Piece) -> bool:
    """It opens the sentence without being its subject: "In 2018," "Facing a deficit," "Frankly,"."""
    begins = after(piece.units, -1, "filler", "period", "rate", "basis.after_inflation", "whole", "opinion")
    is_participle = begins.has("acts") or (
        begins.has("word") and begins.text.endswith("ing") and len(piece.units) > 1
    )
    return begins.has("edge", "preposition", "excluding") or is_participle


def _thing_named(piece: Piece) -> list[Unit]:
    """Its subject, or the parks in "the largest item is parks"."""
    head = _before_verb(piece)
    rest = piece.units[len(head) :]
    is_ranked = (
        first(head, "direction.superlative") and at(rest, 0).has("auxiliary") and first(rest, *CONTENT)
    )
    return [*(unit for unit in head if unit.has("agency", "period")), *rest[1:]] if is_ranked else head


def _before_verb(piece: Piece) -> list[Unit]:
    verb = first(piece.units, "acts", "auxiliary")
    return piece.units[: piece.units.index(verb)] if verb else piece.units


def _take_later(clause: Clause, pieces: list[Piece]) -> None:
    in_list = at(clause.units, len(clause.units) - 1).has(*CONTENT) and any(
        piece.opener.has("conjunction") or piece.has("conjunction")
        for piece in pieces[:4]
        if _is_list_item(piece)
    )
    for piece in pieces:
        in_list &= _is_list_item(piece) and piece.opener.has("comma", "conjunction")
        begins = after(piece.units, -1, "filler", "period")
        lacks_subject = not first(clause.trailing, *CONTENT)
        if in_list:
            clause.units += [piece.opener, *piece.units]
            in_list = not piece.has("conjunction") and not piece.opener.has("conjunction")
        elif piece.opener.has("versus") or (piece.opener.has("break") and begins.has("than")):
            clause.against += piece.units
        elif piece.opener.text == "including" and clause.has("topic") and _is_booked_elsewhere(piece):
            piece.opener.add("excluding")
            clause.narrowing += [piece.opener, *piece.units]
        elif piece.is_scene or not piece.opener.has("break"):
            continue
        elif [unit.text for unit in clause.units if unit is not clause.anchor] == ["at"]:
            # "At $5 million, overtime was the largest cost"
            clause.units[:0] = _before_verb(piece)
            clause.around += piece.units
        elif begins.has("excluding"):
            clause.narrowing += piece.units
        elif _resumes(clause, piece, begins, lacks_subject=lacks_subject):
            clause.units += piece.units
        elif not piece.has(*CONTENT, "acts", "direction.superlative", "direction.comparative", "than"):
            clause.around += piece.units


def _is_booked_elsewhere(piece: Piece) -> bool:
    """With these, a department's cost is more than the lines under its name."""
    return any(unit.text.startswith(("pension", "benefit")) for unit in piece.units)


def _resumes(clause: Clause, piece: Piece, begins: Unit, *, lacks_subject: bool) -> bool:
    """Whether the statement goes on after an interruption: "$5 million, a record, on police"."""
    if begins.has("acts", "auxiliary") and not clause.has("acts", "auxiliary"):
        return not begins.text.endswith("ing")
    if begins.has("stage.noun") and not clause.trailing:
        return True
    is_place = begins.text in ("on", "for", "to", "toward") or (
        begins.text in ("in", "at", "from", "of") and piece.has("topic", "name", "agency")
    )
    return (
        is_place
        and lacks_subject
        and at(piece.units, 0).text not in ("mostly", "largely", "mainly", "primarily")
    )


def _part_baseline(clause: Clause) -> None:
    """Moves what the quantity is set against out of the statement."""
    trailing = clause.trailing
    marker = first(trailing, "than")
    if marker:
        index = trailing.index(marker) + 1
    elif (
        clause.anchor.has("than")
        or (clause.anchor.has("multiple") and _takes_object(clause))
        or (clause.anchor.has("proportion") and _is_restated(clause))
    ):
        index = 0
    else:
        index = len(trailing)
    # "Revenue exceeded spending by $5 million"
    if (verb := first(clause.leading, "than")) and clause.lead.text == "by":
        start = clause.units.index(verb) + 1
        against = clause.units[start : clause.position - 1]
        clause.against += against
        del clause.units[start : clause.position - 1]
        # What exceeds "the overtime budget" is overtime.
        if first(against, "stage.noun.authorized") and not first(clause.units, "stage.noun"):
            clause.narrowing += [unit for unit in against if unit.has(*CONTENT, "basis")]
    elif index < len(trailing):
        clause.against += trailing[index:]
        del clause.units[len(clause.units) - len(trailing) + index :]


def _is_restated(clause: Clause) -> bool:
    """ "Half of what it paid the year before" compares; "half of what it spent went to police" does not."""
    trailing = clause.trailing
    is_one_verb = sum(unit.has("acts") for unit in trailing) < 2
    opening = [unit.text for unit in trailing[:2]]
    return opening[:1] == ["what"] or (
        opening == ["of", "what"] and is_one_verb and bool(first(trailing, "period"))
    )


def _takes_object(clause: Clause) -> bool:
    """ "Twice the budget" names a baseline, and "doubled the budget" does not."""
    last = clause.anchor.text.split()[-1]
    is_verb = (
        last.endswith(("ed", "ing"))
        or clause.lead.text == "to"
        or clause.lead.has("prediction")
        or last.endswith("les")
    )
    is_verb |= bool(first(clause.leading, "direction.verb")) or last.endswith("fold")
    return not is_verb


def _drop_predicate(clause: Clause) -> None:
    """In "the $5 million spent on parks drew protests", the claim ends before "drew"."""
    if not clause.anchor.has("amount") or first(clause.leading, "acts", "auxiliary") or clause.piece.linked:
        return
    named = False
    for index in range(clause.position + 1, len(clause.units)):
        unit, earlier = clause.units[index], clause.units[index - 1]
        later = after(clause.units, index, "filler", "auxiliary", "negation")
        is_finite = (
            unit.has("acts", "auxiliary", "prediction")
            and earlier.text not in ("to", "that", "it")
            and not earlier.has("auxiliary", "agency")
        )
        # What the money "would have covered" is no stage of it.
        is_own = unit.has("stage.verb", "kind") or (later.has("stage.verb", "kind") and unit.text != "would")
        if is_finite and named and not is_own:
            clause.around += [other for other in clause.units[index:] if other.has("agency", "opinion")]
            del clause.units[index:]
            return
        named |= unit.has(*CONTENT, "stage.noun", "kind")
