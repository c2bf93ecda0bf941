"""A second look at the words before they are convicted: signs that the reading has missed something.

A misread sentence is measured against the wrong record, and would be called Misleading however true it is.
"""

import re

from grading.claims.ledger.label_words import words
from grading.claims.reading.leftovers import listed
from grading.claims.reading.lexicon import is_function_word, look_up, tags_of
from grading.claims.reading.results import Assertion, AssertionKind, FigureKind, Side, Subject

_BEFORE_A_DIFFERENCE = re.compile(r"\b(by|another|additional|extra|further|remaining|first|last)\s+$", re.I)
_AFTER_A_DIFFERENCE = re.compile(
    r"\s+(more|less|over|above|below|beyond|short|extra|higher|lower|apiece|under$"
    r"|each(?! (fiscal )?year))\b",
    re.I,
)
_OF_ANOTHER_FIGURE = re.compile(
    r"\s+(of\s+)?(what|as much|the amount|the figure|that\b|last|the (prior|previous))", re.I
)
_PURPOSE = re.compile(r"\b(?:on|for|towards?)\s+(?:(?:the|its|their|a|an)\s+)?([a-z]+)", re.I)
_WORD = re.compile(r"[a-z]+", re.I)
# "To fight rats" says why, and does not narrow.
_AIM = re.compile(r"\bto [a-z].*", re.I)
_WHOLE_AIM = re.compile(r"\bto ([a-z]+) [^·,;.]*[a-z]{3}")
_THAN = re.compile(r"\bthan [a-z][a-z ]*[a-z]")
_COUNTING = re.compile(r"\b(count|factor|add|includ)(e|ed|ing)\b")
_SOME_OF = re.compile(
    r"\b(?:(?:one|two|three|some|part) of|[aA] single(?! (?:fiscal|year))|own (?:money|funds|cash|dollars))\b"
)
_MOVEMENTS = ("growth", "increase", "increases", "decline", "decrease", "rise")
_NEXT_WORD = re.compile(r" ([a-z]+)", re.I)
_LAST_WORD = re.compile(r"([a-z]+)(?:['’]s)? $", re.I)
# What money can be said to be "on" or "for" without being any less than all of it.
_ANYTHING = re.compile(
    r"all|average|everything|operat\w*|expen\w*|spending|services?|government|budget\w*|itself|total|general|"
    r"fiscal|calendar|years?|entire|whole|full|first|capital|city|county|town|village|district|record|"
    r"pay|borrow\w*|bonds?|debts?|grant\w*",
    re.I,
)


def misgiving(assertion: Assertion) -> str:
    quote, said = assertion.quote, assertion.amount or assertion.share
    if said and said.span.is_within(quote):
        before, after = quote.text[: said.span.start - quote.start], quote.text[said.span.end - quote.start :]
        is_level = assertion.kind is AssertionKind.FIGURE and assertion.figure is FigureKind.LEVEL
        if is_level and (_BEFORE_A_DIFFERENCE.search(before) or _AFTER_A_DIFFERENCE.match(after)):
            return f"“{said.span.text}” may be a part or a difference here, and we cannot tell of what."
        if assertion.share and not assertion.baseline and _OF_ANOTHER_FIGURE.match(after):
            return f"We cannot tell what “{said.span.text}” is a share of."
    if word := _other_measure(assertion):
        return f"We could not place “{word}”, which may change what is being measured."
    unread = _unread(assertion)
    if assertion.baseline == Side() and (against := _THAN.search(unread)):
        return f"We cannot tell what “{against[0]}” sets it against."
    missed = [
        word for word in _WORD.findall(_AIM.sub("", unread)) if tags_of(word.lower()) & {"topic", "money"}
    ]
    if not assertion.subject.terms and not assertion.recipient:
        missed += [purpose[1] for purpose in _PURPOSE.finditer(unread)]
    placed = {word for subject in _subjects(assertion) for word in words(subject.text)}
    missed = [word for word in missed if not _ANYTHING.fullmatch(word) and not placed.issuperset(words(word))]
    return f"We could not place the word “{missed[0]}”, which may narrow the claim." if missed else ""


def _other_measure(assertion: Assertion) -> str:
    """What "fell as a share of the budget", or "grew 7% a year", did not do so in all."""
    is_gap = assertion.figure in (FigureKind.OVERRUN, FigureKind.UNSPENT)
    if assertion.baseline is None and not is_gap and not assertion.share:
        return ""
    left = [(span.text.lower(), span.is_within(assertion.quote)) for span in assertion.leftovers]
    own = {word: look_up(word.split(), 0)[1] for word, is_own in left if is_own}
    moves = assertion.share or any("direction.verb" in own[word] for word in own if word not in _MOVEMENTS)
    found = [word for word in own if "prediction" in own[word] or (moves and word in _MOVEMENTS)]
    if not assertion.share:
        found += [
            word for word, _ in left if word in listed("remeasuring") or "rate.per_year" in own.get(word, ())
        ]
    return next(iter(found), "")


def part_meant(assertion: Assertion) -> str:
    """ "$2 million for police to fight carjackings" may be all of their money, or a part of it."""
    unread = _unread(assertion)
    aims = (found[0] for found in _WHOLE_AIM.finditer(unread) if "purpose.aim" in tags_of(found[1]))
    words = next(aims, "") or next(iter(_SOME_OF.findall(unread)), "")
    return words and f"“{words}” may mean a part of this money, which the ledger does not single out."


def counted_in(assertion: Assertion) -> str:
    """ "Counting pensions", a department costs more than the lines under its name."""
    left = [span.text.lower() for span in assertion.leftovers]
    extras = [word for word in left if tags_of(word) & {"topic", "money"}]
    is_counted = extras and _COUNTING.search(" ".join(left))
    return f"The claim may count {extras[0]} that the ledger keeps elsewhere." if is_counted else ""


def passed_over(assertion: Assertion) -> tuple[str, ...]:
    """Words of a level's subject that were read as something else: "claims" in "health insurance claims"."""
    if assertion.kind is not AssertionKind.FIGURE or assertion.figure is not FigureKind.LEVEL:
        return ()
    quote, unread = assertion.quote, _unread(assertion)
    ends = (phrase.end - quote.start for phrase in assertion.subject.phrases)
    found = [_NEXT_WORD.match(unread, end) for end in ends if end > 0] or [*_PURPOSE.finditer(unread)]
    starts = (phrase.start - quote.start for phrase in assertion.subject.phrases)
    found += [_LAST_WORD.search(unread, 0, start) for start in starts if start > 0]
    return tuple(word for match in found if match and not is_function_word(word := match[1].lower()))


def _subjects(assertion: Assertion) -> list[Subject]:
    against = assertion.baseline.subject if assertion.baseline else None
    return [subject for subject in (assertion.subject, assertion.whole, against) if subject]


def _unread(assertion: Assertion) -> str:
    """The quote, with marks in place of each part that was read."""
    quote, side = assertion.quote, assertion.baseline or Side()
    parts = (assertion.amount, assertion.period, assertion.agency, side.period, side.agency)
    spans = [assertion.stage_words, assertion.recipient, assertion.payer]
    spans += [part.span for part in parts if part]
    spans += [phrase for subject in _subjects(assertion) for phrase in subject.phrases]
    text = quote.text
    for span in spans:
        if span and span.start < quote.end and quote.start < span.end:
            start, end = max(span.start, quote.start) - quote.start, min(span.end, quote.end) - quote.start
            text = text[:start] + "·" * (end - start) + text[end:]
    return text
