"""Turns a sentence into tagged units: amounts, periods, agencies, names, listed phrases and other words."""

from collections.abc import Iterator, Sequence
from datetime import date

from grading.claims.reading.agencies import find_agencies
from grading.claims.reading.amounts import find_amounts
from grading.claims.reading.lexicon import FUNCTION_WORDS, look_up
from grading.claims.reading.numbers import small_number
from grading.claims.reading.periods import find_periods
from grading.claims.reading.proportions import find_multiples, find_proportions
from grading.claims.reading.results import AgencyMention, Gazetteer
from grading.claims.reading.tokens import Found, Sentence
from grading.claims.reading.units import QUANTITY, Unit, after, at, before, first
from grading.claims.reading.vocabulary import word_file

_VERB_TAGS = ("verb", "stage.verb", "direction.verb", "transfer", "attribution.verb")
_PARTICLES = ("up", "out", "down", "off", "its", "their")
_PUNCTUATION = {
    ",": "comma",
    "—": "dash",
    "(": "dash",
    ")": "dash",
    ";": "stop",
    ":": "dash",
    "|": "stop",
    "…": "dash",
}


def read_units(sentence: Sentence, today: date | None, gazetteer: Gazetteer | None) -> list[Unit]:
    """Each reader takes its tokens in turn, so "40 cents of every dollar" is never also an amount."""
    found: dict[str, Sequence[Found]] = {
        "proportion": find_proportions(sentence),
        "amount": find_amounts(sentence),
        "period": find_periods(sentence, today),
        "multiple": find_multiples(sentence),
        "agency": find_agencies(sentence, gazetteer),
    }
    read = {
        item.start: Unit(
            item.start,
            item.end,
            " ".join(sentence.words[item.start : item.end]),
            frozenset({tag}),
            item.value,
        )
        for tag, items in found.items()
        for item in items
    }
    units = _with_names(sentence, list(_phrases(sentence, read)))
    for index in range(len(units)):
        _settle_verb(units, index)
        _settle_comparing(units, index)
        _settle_aside(units, index)
    for unit in units:
        # "The LAFD" names a department as well as its city.
        if (
            isinstance(unit.value, AgencyMention)
            and unit.value.span.text.lower() in word_file("agencies")["departments"]
        ):
            unit.add("topic")
    return units


def _phrases(sentence: Sentence, read: dict[int, Unit]) -> Iterator[Unit]:
    index = stop = 0
    while index < len(sentence):
        if index in read:
            yield read[index]
            index = read[index].end
            continue
        if not sentence.is_free(index):
            index += 1
            continue
        stop = max(stop, index)
        while sentence.is_free(stop):
            stop += 1
        end, tags = look_up(sentence.words, index, stop)
        word = sentence.word(index)
        if not tags and (counted := _counted(sentence, index, stop)):
            end, tags = counted, frozenset({"filler"})
        if word == "-" and not sentence.is_joined(index):
            word = "—"
        if word == "'" and sentence.is_joined(index) and sentence.word(index - 1).endswith("s"):
            word, tags = "'s", frozenset({"determiner"})
        if word in _PUNCTUATION:
            tags = frozenset({_PUNCTUATION[word], "break"})
        elif sentence.tokens[index].text == "IT" and not sentence.is_headline:
            tags = frozenset({"topic"})
        if tags or word[0].isalnum():
            text = " ".join(part for part in (word, *sentence.words[index + 1 : end]) if part != "-")
            yield Unit(
                index, end, text, tags or frozenset({"number" if sentence.is_number(index) else "word"})
            )
        index = end


def _counted(sentence: Sentence, start: int, stop: int) -> int | None:
    """The end of "three-year", "360-officer" or a vote's "9-4", which describe and do not narrow."""
    is_count = sentence.is_number(start) or small_number(sentence.word(start)) is not None
    is_compound = sentence.word(start + 1) == "-" and sentence.is_joined(start + 1) and start + 2 < stop
    counted = sentence.skip(start + 1, "thousand", "million")
    if is_count and sentence.word(counted) in ("residents", "taxpayers"):
        return counted
    following = sentence.word(start + 2)
    describes = following.isdigit() or following in word_file("filler")["counted"]
    return start + 3 if is_count and is_compound and describes else None


def _is_name_part(sentence: Sentence, unit: Unit) -> bool:
    if (
        unit.value is not None
        or not sentence.is_capitalized(unit.start)
        or unit.has(*FUNCTION_WORDS, "payer")
    ):
        return unit.value is None and len(unit.text) == 1 and sentence.tokens[unit.start].text.endswith(".")
    if not sentence.is_capitalized(unit.end - 1) or unit.has("basis.general_fund"):
        return False
    return unit.start > 0 or unit.has("word", "topic")


def _with_names(sentence: Sentence, units: list[Unit]) -> list[Unit]:
    """Joins runs of capitalised words, so that nothing inside "Total Quality Paving" is taken for a cue."""
    if sentence.is_headline:
        return units
    joined: list[Unit] = []
    index = 0
    while index < len(units):
        end = index
        while _is_name_part(sentence, at(units, end)) if end < len(units) else False:
            end += 1
            links = at(units, end).text in ("&", "of", "'s") or (
                at(units, end).text == "and" and end - index == 1 and units[index].has("word")
            )
            links |= at(units, end).has("comma") and at(units, end + 1).text in ("inc", "llc", "llp", "ltd")
            end += links and end + 1 < len(units) and _is_name_part(sentence, units[end + 1])
        while end > index and units[end - 1].has("stage.noun", "kind") and at(units, end - 2).text != "of":
            end -= 1
        run = units[index:end]
        if first(run, "word") or (len(run) > 1 and first(run, "topic", "optional")):
            tags = {"name"} | {tag for tag in ("topic", "optional", "money") if first(run, tag)}
            if any(unit.text in word_file("agencies")["titles"] for unit in run[:-1]) and run[-1].has("word"):
                tags = {"person"}
            joined.append(
                Unit(run[0].start, run[-1].end, " ".join(unit.text for unit in run), frozenset(tags))
            )
            index = end
        else:
            joined.append(units[index])
            index += 1
    return _with_people(joined)


def _with_people(units: list[Unit]) -> list[Unit]:
    """In "Chicago Mayor Jane Doe" the title was read as a mention, and the name after it is a person's."""
    for index, unit in enumerate(units):
        earlier = at(units, index - 1)
        if unit.has("name") and earlier.text.rpartition(" ")[2] in word_file("agencies")["titles"]:
            unit.tags = frozenset({"person"})
    return units


def _settle_verb(units: list[Unit], index: int) -> None:
    """Decides whether a word that can be a verb is one here: "spending $5" against "police spending"."""
    unit = units[index]
    earlier, later = (
        before(units, index, "adverb", "filler"),
        after(units, index, "adverb", "filler", "whole"),
    )
    in_noun_phrase = earlier.has("determiner") or (
        earlier.has("preposition") and earlier.text not in ("to", "by")
    )
    if unit.has("word"):
        acts = unit.is_past and not in_noun_phrase and not later.has("word", "topic", "optional")
        acts |= unit.text.endswith(("s", "ing")) and earlier.has("agency", "comma") and later.has("amount")
    elif not unit.has(*_VERB_TAGS):
        return
    elif unit.text in ("up", "down"):
        acts = later.has(*QUANTITY) or later.text in ("by", "from", "to") or earlier.has("auxiliary")
        acts |= bool(first(units[:index], "cause.before"))
        acts &= not earlier.has("acts") or earlier.has("verb.other")
    elif unit.is_past or unit.text.startswith("to "):
        acts = not (in_noun_phrase and not later.has(*QUANTITY))
    else:
        # "Raised its police spending 9 percent"
        is_moved = (
            unit.has("stage.noun")
            and later.has("proportion")
            and bool(first(units[:index], "direction.verb"))
        )
        acts = not (
            earlier.has("determiner") or (is_moved and earlier.has("topic", "word", "name"))
        ) and _is_present_verb(unit, earlier, later)
    if acts:
        unit.add("acts")
        unit.drop(
            "stage.noun", "direction.noun", "topic", "optional", "money", "whole", "filler", "preposition"
        )
        if unit.text == "sank" and any(other.text == "into" for other in units[index:]):
            unit.drop("direction")
        if unit.text.startswith("drop") and earlier.has("agency") and _is_spent_on(units[index + 1 :]):
            unit.tags = frozenset({"acts", "stage", "stage.verb", "stage.verb.disbursed"})
        if unit.text in ("cut", "wrote") and _is_cheque(units[index + 1 : index + 6]):
            unit.tags = frozenset(
                {"acts", "stage", "stage.verb", "stage.verb.disbursed", "transfer", "transfer.giving"}
            )
        if unit.text.startswith("rais"):
            unit.drop("direction" if later.has("amount") else "stage")
    else:
        if unit.has("stage.verb") and unit.is_past:
            unit.add("participle", "participle." + unit.under("stage.verb"))
        unit.drop(*_VERB_TAGS)
        unit.tags = unit.tags - {"stage", "direction", "attribution"} or frozenset({"word"})


def _is_spent_on(following: list[Unit]) -> bool:
    """ "Dropped $5 million on a stadium" is no fall."""
    words = [unit for unit in following if not unit.has("filler", "determiner")]
    return at(words, 0).has("amount") and at(words, 1).text == "on"


def _is_cheque(following: list[Unit]) -> bool:
    """ "Cut Acme a check" is no cut."""
    return any(unit.text in ("check", "checks") for unit in following)


def _is_present_verb(unit: Unit, earlier: Unit, later: Unit) -> bool:
    is_noun_too = unit.has("stage.noun", "direction.noun", "topic", "money", "whole", "filler")
    if is_noun_too and (later.text == "of" or later.has("auxiliary")):
        return False
    if unit.text in ("total", "average") and not earlier.has("stage.noun", "prediction", "topic"):
        return False
    if later.has(*QUANTITY, "direction.comparative", "direction.superlative"):
        return True
    if earlier.has("auxiliary", "negation", "prediction", "pronoun") or earlier.text in (
        "to",
        "it",
        "they",
        "we",
    ):
        return True
    if is_noun_too:
        takes_object = later.has("determiner", "agency", "name") and later.text != "'s"
        moves = unit.has("direction.verb") and earlier.has("agency", "stage.noun") and not later.has("edge")
        return (takes_object and not unit.text.endswith("ing")) or (
            moves and not unit.text.startswith("fall ")
        )
    if earlier.has("preposition") and earlier.text != "by":
        return False
    return (
        earlier.has("agency", "stage.noun", "comma", "name", "contrast", "subordinator")
        or not later.has("word", "topic", "optional", "edge")
        or unit.has("attribution.verb")
        or (unit.text == "include" and later.has("name"))
    )


def _settle_aside(units: list[Unit], index: int) -> None:
    """Marks the unlisted words that grammar alone shows to be no part of a subject's name."""
    unit, earlier = units[index], at(units, index - 1)
    later = after(units, index, "filler")
    has_object = later.has("determiner", "topic", "name", "word", "money") or later.text in _PARTICLES
    if unit.has("number") and earlier.text in ("its", "their", "'s", "all") and later.text.endswith("s"):
        # "Its 73 libraries" are all of them.
        unit.tags = frozenset({"filler"})
    elif unit.has("word") and has_object and not unit.has("acts"):
        is_gerund = unit.text.endswith("ing") and earlier.has("amount", "preposition", "stage.noun", "topic")
        if is_gerund or (earlier.text == "to" and not unit.text.endswith("s")):
            unit.add("action")


def _settle_comparing(units: list[Unit], index: int) -> None:
    unit, later = units[index], after(units, index, "filler")
    # "Exceeded $5 million" only hedges the amount.
    if unit.has("direction.comparative") and not unit.text.endswith(("er", "more", "less")):
        unit.add("acts")
        if later.has("amount"):
            unit.tags = frozenset({"acts", "verb", "verb.link"})
        else:
            unit.add("than")
    # In "twice as much on police as on parks", the second "as" works like "than".
    if unit.has("multiple", "proportion") and at(units, index + 1).text == "as":
        for skipped in units[index + 1 : index + 3]:
            if skipped.value is None:
                skipped.tags = frozenset({"filler"})
        unit.add("as")
        if second := next((other for other in units[index + 3 :] if other.text == "as"), None):
            second.tags = frozenset({"than"})
