"""Finds sums of money. One that cannot be read for certain is unread, never something smaller."""

from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache

from grading.claims.reading.hedges import read_hedge
from grading.claims.reading.lexicon import FUNCTION_WORDS, look_up, tags_of
from grading.claims.reading.numbers import Number, read_number
from grading.claims.reading.results import Amount, Hedge
from grading.claims.reading.tokens import Found, Sentence
from grading.claims.reading.vocabulary import Phrases, word_file
from ledgers.money import to_cents

UNCLEAR = "The number or its suffix is not in a form that can be read for certain."
FOREIGN = "It is not in US dollars."
DISAGREE = "The words and the digits give different amounts."

_MOST_DOLLARS = 10**16
_NEGATIONS = ("not", "never", "without", "yet")


@dataclass(frozen=True, slots=True)
class _Sum:
    start: int
    end: int
    dollars: Decimal | None
    scale: int = 1
    # A sign or a word says that it is money.
    marked: bool = True
    spelled: bool = False
    unread: str = ""


@cache
def _vague() -> Phrases[str]:
    return Phrases.of(word_file("amounts")["vague"])


@cache
def _nothing() -> Phrases[str]:
    return Phrases.of({key: word_file("amounts")[key] for key in ("zero", "least")})


def find_amounts(sentence: Sentence) -> list[Found[Amount]]:
    found: list[Found[Amount]] = []
    index = 0
    while index < len(sentence):
        amounts = _amounts_at(sentence, index) if sentence.is_free(index) else []
        found += map(sentence.take, amounts)
        if amounts:
            index = amounts[-1].end
        else:
            # The tail of a number that is not money is not money either.
            number = read_number(sentence, index)
            index = number.end if number and number.spelled else index + 1
    return found


def _amounts_at(sentence: Sentence, start: int) -> list[Found[Amount]]:
    if wordy := _vague_sum(sentence, start) or _zero(sentence, start):
        return [wordy]
    first = _sum_at(sentence, start)
    if not first or _names_a_price_year(sentence, start):
        return []
    if pair := _pair(sentence, first):
        return pair
    if not first.marked and not _is_money_unmarked(sentence, first):
        return []
    return [_amount(sentence, _with_restatement(sentence, first))]


def _names_a_price_year(sentence: Sentence, start: int) -> bool:
    """ "In 2019 dollars"."""
    digits = sentence.word(start)
    is_year = len(digits) == 4 and digits.isdigit() and digits.startswith(("19", "20"))
    return (
        is_year and sentence.word(start - 1) in ("in", "constant") and sentence.word(start + 1) == "dollars"
    )


def _amount(sentence: Sentence, money: _Sum) -> Found[Amount]:
    hedge = read_hedge(sentence, money.start, money.end)
    span = sentence.span(hedge.start, hedge.end)
    if money.dollars is None or abs(money.dollars) >= _MOST_DOLLARS:
        return Found(hedge.start, hedge.end, Amount(span, None, unread=money.unread or UNCLEAR))
    return Found(hedge.start, hedge.end, Amount(span, to_cents(money.dollars), hedge.value))


def _currency_before(sentence: Sentence, start: int) -> tuple[int, str]:
    """The end of a currency sign or code, and "dollar", "foreign" or nothing."""
    words = word_file("amounts")
    word = sentence.word(start)
    if sentence.word(start + 1) == "$":
        if word in ("us", "u.s.", "usd") and (sentence.is_joined(start + 1) or word == "usd"):
            return start + 2, "dollar"
        if (
            word in words["foreign_prefixes"]
            and sentence.is_joined(start + 1)
            and sentence.is_capitalized(start)
        ):
            return start + 2, "foreign"
    if word in ("$", "usd") and not (word == "usd" and sentence.is_capitalized(start - 1) and start > 1):
        return sentence.skip(start + 1, "$"), "dollar"
    if word in words["foreign_signs"] or (word in words["foreign"] and len(word) == 3):
        return sentence.skip(start + 1, "$"), "foreign"
    return start, ""


def _currency_after(sentence: Sentence, start: int) -> tuple[int, str]:
    words = word_file("amounts")
    index = sentence.skip(start, "-", "u.s.", "us", "taxpayer", "tax")
    word = sentence.word(index)
    if word in words["dollar"] or (
        word == "$" and sentence.is_joined(index) and not sentence.is_number(index + 1)
    ):
        return index + 1, "dollar"
    if word in ("canadian", "australian"):
        is_currency = sentence.word(index + 1) in ("dollars", ".", ",", "") or _ends_phrase(
            sentence, index + 1
        )
        return (sentence.skip(index + 1, "dollars"), "foreign") if is_currency else (start, "")
    if word in words["foreign"] or (word in words["foreign_signs"] and not sentence.is_number(index + 1)):
        return index + 1, "foreign"
    return (index + 1, "cent") if word in ("cent", "cents", "¢") else (start, "")


def _sum_at(sentence: Sentence, start: int) -> _Sum | None:
    negative = sentence.word(start) == "−" or (
        sentence.word(start) == "-" and sentence.word(start - 1) in ("of", "was", "at", "to")
    )
    negative &= sentence.is_joined(start + 1) and not sentence.is_joined(start)
    index, before = _currency_before(sentence, start + negative)
    if before and sentence.word(index) in ("-", "−") and sentence.is_joined(index + 1):
        index, negative = index + 1, True
    number = read_number(sentence, index) or _bare_scale(sentence, index)
    if not number:
        return None
    end, cents = _cents(sentence, number.end) if number.spelled else (number.end, None)
    end, after = _currency_after(sentence, end)
    if after == "dollar" and cents is None:
        end, cents = _cents(sentence, end)
    if "foreign" in (before, after):
        return _Sum(start, end, None, unread=FOREIGN)
    marked = bool(before or after or cents is not None)
    if number.value is None or (marked and _is_garbled(sentence, index, number)):
        return _Sum(start, end, None, marked=marked and (bool(before) or after != "cent"))
    dollars = number.value / 100 if after == "cent" and not before else number.value + (cents or 0)
    return _Sum(start, end, -dollars if negative else dollars, number.scale, marked, number.spelled)


def _bare_scale(sentence: Sentence, start: int) -> Number | None:
    """The one that is understood in "million-dollar" and "another trillion dollars"."""
    powers = {"thousand": 3, "million": 6, "billion": 9, "trillion": 12}
    power = powers.get(sentence.word(start))
    if not power or _currency_after(sentence, start + 1)[1] != "dollar":
        return None
    is_one = sentence.word(start + 1) == "-" or sentence.word(start - 1) in (
        "another",
        "the",
        "that",
        "first",
    )
    return Number(start + 1, Decimal(10**power) if is_one else None, 10**power, spelled=True)


def _is_garbled(sentence: Sentence, index: int, number: Number) -> bool:
    """ "$1.067" may be a slip for "$1,067", and "$1, 200" for "$1,200"."""
    if number.spelled or number.scale > 1:
        return False
    digits, following = sentence.word(index), sentence.word(number.end + 1)
    if len(digits.partition(".")[2]) > 2:
        return True
    if sentence.word(number.end) not in (",", ".") or not sentence.is_number(number.end + 1) or "." in digits:
        return False
    runs_on = len(following.replace(".", ",").split(",")[0]) == 3 and len(digits.split(",")[-1]) <= 3
    return runs_on or ((read_number(sentence, number.end + 1) or number).scale > 1 and len(digits) <= 3)


def _cents(sentence: Sentence, start: int) -> tuple[int, Decimal | None]:
    """The tail of a cheque: "and 44/100", "and forty cents"."""
    index = sentence.skip(start, ",", "and", "&")
    word = sentence.word(index)
    if sentence.word(index + 1) == "/" and sentence.word(index + 2) == "100" and len(word) <= 2:
        return index + 3, Decimal(word if word.isdigit() else 0) / 100
    number = read_number(sentence, index)
    if number and number.value is not None and number.value < 100 and sentence.word(number.end) == "cents":
        return number.end + 1, number.value / 100
    return (index + 2, Decimal(0)) if (word, sentence.word(index + 1)) == ("no", "cents") else (start, None)


def _restated(sentence: Sentence, first: _Sum) -> _Sum | None:
    index = sentence.skip(first.end, ".", ",")
    is_set_off = sentence.word(first.end) == "$" or (
        sentence.word(index) == "$" and sentence.word(first.end - 1) == "100"
    )
    if sentence.word(index) != "(" and not (first.spelled and is_set_off):
        return None
    second = _sum_at(sentence, sentence.skip(index, "("))
    if not second or second.spelled == first.spelled or not (first.marked or second.marked):
        return None
    closes = sentence.word(second.end) == ")"
    if not closes and not first.spelled:
        return None
    return replace(second, end=sentence.skip(second.end + closes, "dollars"))


def _with_restatement(sentence: Sentence, first: _Sum) -> _Sum:
    """ "Forty thousand dollars ($40,000)" is one amount."""
    second = _restated(sentence, first)
    if not second:
        return first
    words, digits = (first, second) if first.spelled else (second, first)
    both = replace(first, end=second.end)
    if words.dollars is None or digits.dollars is None:
        return replace(both, dollars=None)
    # The words often leave the cents to the digits.
    if words.dollars not in (digits.dollars, int(digits.dollars)):
        return replace(both, dollars=None, unread=DISAGREE)
    return replace(both, dollars=digits.dollars)


def _ends_phrase(sentence: Sentence, index: int) -> bool:
    """No noun stands here for a number to count."""
    if index >= len(sentence) or not (
        sentence.tokens[index].is_word or sentence.word(index) in ("%", "-", "/")
    ):
        return True
    tags = look_up(sentence.words, index)[1]
    if sentence.word(index) == "of":
        return sentence.word(index + 1) in ("its", "the", "that")
    ends = FUNCTION_WORDS | {"stage.noun.authorized", "kind.deficit", "kind.surplus", "rate", "adverb"}
    return bool(tags & ends) or sentence.word(index) in ("last", "more", "less", "contract", "grant")


def _follows_money_word(sentence: Sentence, start: int) -> bool:
    index = read_hedge(sentence, start, start).start
    for _ in range(5):
        index -= 1
        tags = tags_of(sentence.word(index))
        if tags & {
            "stage.verb.disbursed",
            "stage.verb.authorized",
            "stage.noun",
            "kind.debt",
            "kind.deficit",
        }:
            return True
        if sentence.word(index) in ("collected", "received", "awarded", "invested", "took", "amount"):
            return True
        if sentence.word(index) in ("on", "for", "population", "serving", "with"):
            break
    return False


def _is_money_unmarked(sentence: Sentence, money: _Sum) -> bool:
    """ "Spent 5 million on police" is money, and "5 million residents" is not."""
    if _restated(sentence, money):
        return True
    is_large = money.scale >= 1000 or "," in sentence.word(money.start)
    is_an_amount = sentence.words[max(0, money.start - 2) : money.start] == ["amount", "of"]
    if not is_large or not (is_an_amount or _ends_phrase(sentence, money.end)):
        return False
    return _follows_money_word(sentence, money.start)


def _pair(sentence: Sentence, first: _Sum) -> list[Found[Amount]]:
    """A range, or the two ends of a change that share one scale word: "from $3 to $4 million"."""
    lead, link = sentence.word(first.start - 1), sentence.word(first.end)
    is_dash = link == "-" and sentence.is_joined(first.end) == sentence.is_joined(first.end + 1)
    if not (link in ("to", "or") or is_dash or (link == "and" and lead == "between")):
        return []
    second = _sum_at(sentence, sentence.skip(first.end + 1, "to", "-"))
    if not second or first.dollars is None or second.dollars is None or not (first.marked or second.marked):
        return []
    if not second.marked and not (_ends_phrase(sentence, second.end) and (second.scale > 1 or is_dash)):
        return []
    if not first.marked and (
        first.dollars >= 1000 > first.scale or (not second.spelled and sentence.word(second.start) == "$")
    ):
        return []
    is_change = lead == "from" and sentence.word(first.start - 2) not in ("anywhere", "somewhere")
    is_change &= not sentence.word(first.start - 2).startswith("rang")
    low = first.dollars
    if first.scale == 1 and low < 1000 and low * second.scale <= second.dollars * (20 if is_change else 1):
        low *= second.scale
    if is_change:
        return [_amount(sentence, replace(first, dollars=low)), _amount(sentence, second)]
    # "Rose $2 million to $10 million" is a change and a level.
    earlier = read_hedge(sentence, first.start, first.end).start - 1
    after_change = sentence.word(earlier) == "by" or "direction.verb" in tags_of(sentence.word(earlier))
    if low >= second.dollars or (after_change and link == "to" and low == first.dollars):
        return []
    if second.dollars >= _MOST_DOLLARS or (
        link == "-" and not sentence.is_joined(first.end) and low * 10 < second.dollars
    ):
        return []
    start = first.start - 1 if lead in ("between", "from") else earlier + 1
    amount = Amount(sentence.span(start, second.end), to_cents(low), Hedge.RANGE, to_cents(second.dollars))
    return [Found(start, second.end, amount)]


def _vague_sum(sentence: Sentence, start: int) -> Found[Amount] | None:
    """ "Millions of dollars" claims only a floor."""
    found = _vague().match(sentence.words, start)
    if not found:
        return None
    end, floors = found
    says_money = sentence.word(end - 1).startswith("dollar")
    if not says_money and not (_follows_money_word(sentence, start) and _ends_phrase(sentence, end)):
        return None
    return Found(start, end, Amount(sentence.span(start, end), int(floors[0]) * 100, Hedge.MORE_THAN))


def _zero(sentence: Sentence, start: int) -> Found[Amount] | None:
    found = _nothing().match(sentence.words, start)
    if not found:
        return None
    end, kinds = found
    before = sentence.words[max(0, start - 5) : start]
    if kinds[0] == "least" and not any(word in _NEGATIONS for word in before):
        return None
    last = sentence.word(end - 1)
    # "Need not pay any of it" does not say that nothing was paid.
    if last in ("any", "none") and (sentence.word(end) != "of" or "to" in before[-2:]):
        return None
    if last in ("nothing", "anything", "any", "none", "zero", "zilch"):
        after_verb = any("stage.verb" in tags_of(word) for word in before[-2:])
        is_passive = any(
            "stage.verb" in tags_of(word) and "stage.noun" not in tags_of(word)
            for word in sentence.words[end : end + 10]
        )
        if not (after_verb or (start == 0 and is_passive)) or sentence.word(end) in (
            "but",
            "like",
            "close",
            "near",
            "short",
        ):
            return None
        if last == "zero" and not _ends_phrase(sentence, end):
            return None
    # "Almost nothing" has no size to measure.
    if sentence.word(start - 1) in ("almost", "nearly", "virtually", "practically", "to"):
        return Found(start - 1, end, Amount(sentence.span(start - 1, end), None, unread=UNCLEAR))
    return Found(start, end, Amount(sentence.span(start, end), 0))
