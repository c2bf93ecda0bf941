"""Chooses the columns of money, and the stage that each stands for."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from decimal import Decimal

from ledgers.errors import BadInput
from ledgers.tables.header import Header
from ledgers.tables.mapping import AmountColumn
from ledgers.tables.proposing.headings import (
    UNVOTED,
    Meaning,
    is_revenue,
    meaning_of,
    says,
    scale_of,
    words_of,
    year_in,
)
from ledgers.tables.proposing.profiles import ColumnProfile
from ledgers.vocabulary import Stage

_MONEY = r"amounts?|amt|dollars?|\$|usd|total|sum|value|cost|net|gross|debit|ytd"
_SURELY_MONEY = r"amounts?|amt|dollars?|\$"
_CODE = (
    r"ids?|no|nbr|num|number|#|codes?|cd|key|zip|phone|date|dt|days|type|status|line|seq|count|ref|reference"
    r"|fund|dept|department|account|acct|object|unit|org|program|project|vendor|class|category|center|ward"
    r"|district|period|month|quarter|latitude|longitude|population"
)
_NOT_A_STAGE = (
    r"%|pct|percent\w*|rate|ratio|per|variance|var|diff\w*|changes?|increase|decrease|vs|over|under"
    r"|remaining|available|unspent|unexpended|unencumbered|uncommitted|ftes?|positions|hours|qty|quantity"
    r"|price|transfers?|amendments?|adjustments?|discount|prior|previous|last|pre"
    r"|tax (amount|amt)|freight|retainage"
)
_BARE_DOCUMENT = r"checks?|invoices?|vouchers?|warrants?|contracts?|po|purchase order|transactions?"
_KIND_HEADING = (
    r"type|revenues?|rev|expen\w+|exp|scenario|version|phase|stage|cycle|category|class|group|kind"
)
_KIND_VALUE = (
    r"revenues?|expenses?|expenditures?|spending|receipts|disbursements|actuals?|budget|adopted|proposed"
    r"|amended|revised|recommended|estimated?|projected|encumbrances?|appropriations?"
)
_PART_OF_YEAR = (
    r"q [1-4]|jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?"
    r"|nov(ember)?|dec(ember)?"
)
_MOST_KINDS = 8


@dataclass(frozen=True, slots=True)
class _Option:
    amount: AmountColumn
    column: ColumnProfile
    # The heading with "{year}" in place of its year, where it has one.
    pattern: str = ""

    @property
    def merit(self) -> tuple[bool, ...]:
        words = self.column.words
        # A check's total stands again on each of its lines.
        repeated = says(words, "(check|invoice|voucher|contract) total|total (check|invoice)")
        return (
            not repeated,
            not says(words, "current|month|monthly|mtd|period|quarter|qtd|q"),
            says(words, "total|ytd|net|paid|payments?|line"),
            says(words, _SURELY_MONEY),
            not says(words, "check|warrant"),
            self.column.printed_as_money,
        )


def choose_amounts(
    columns: list[ColumnProfile], header: Header, context: str, has_payees: bool, notes: list[str]
) -> list[AmountColumn]:
    """`context` is the table's titles and file name, which speak for a column that is only "Amount"."""
    money = [column for column in columns if _is_money(column)] or _last_resort(columns, notes)
    if any(meaning_of(column.words) for column in money):
        money = [c for c in money if meaning_of(c.words) or says(c.words, _MONEY) or year_in(c.heading)]
    kinds = _kind_columns(columns, money)
    options = [option for column in money for option in _options(column, kinds, context, has_payees, notes)]
    voted = [option for option in options if option.amount.basis not in UNVOTED]
    if any(option.amount.stage is Stage.AUTHORIZED for option in voted):
        if names := dict.fromkeys(
            f'"{o.column.name}"' for o in options if o not in voted and not o.amount.where
        ):
            notes.append(f"Left out, as proposals or estimates and not voted budgets: {', '.join(names)}.")
        options = voted
    elif len(voted) < len(options):
        notes.append("A proposal or an estimate is mapped as authorized. Remove it unless it was adopted.")
    if not options:
        raise BadInput("the table holds only expected revenue, which is no stage of money that has moved")
    return _by_pattern(_one_for_each_stage(options, notes), header)


def _is_money(column: ColumnProfile) -> bool:
    words = column.words
    if (
        not column.numbers
        or says(words, _NOT_A_STAGE)
        or (says(words, "balance") and not says(words, "enc.*"))
    ):
        return False
    if column.years and (says(words, "year|yr|fy|bfy") or all(1990 < n < 2100 for n in column.numbers)):
        return False
    if says(words, _SURELY_MONEY):
        return True
    if says(words.rpartition(" ")[2], _CODE) and not says(words, "to date"):
        return False
    if column.printed_as_money:
        return True
    if any(len(text) > 1 and text.startswith("0") and text.isdigit() for text in column.values):
        return False
    if re.fullmatch(_BARE_DOCUMENT, words) or says(words, "authority"):
        return False
    return bool(meaning_of(words) or says(words, _MONEY) or year_in(column.heading))


def _last_resort(columns: list[ColumnProfile], notes: list[str]) -> list[ColumnProfile]:
    numeric = [c for c in columns if c.numbers and not c.years and not says(c.words, _CODE)]
    if not numeric:
        listed = ", ".join(f'"{column.name[:40]}"' for column in columns[:30]) or "all empty"
        raise BadInput(f"no column holds money. The columns are {listed}")
    notes.append(
        f'No heading speaks of money, so the last column of numbers, "{numeric[-1].name}", was taken.'
    )
    return numeric[-1:]


def _kind_columns(columns: list[ColumnProfile], money: list[ColumnProfile]) -> list[ColumnProfile]:
    """Columns whose values say what a row's amount is: "Revenue" or "Expense", "Budget" or "Actual"."""
    found = []
    for column in columns:
        if column in money or len(column.values) > _MOST_KINDS:
            continue
        values = [_spelt_out(text, column) for text in column.values]
        telling = [words for words in values if says(words, _KIND_VALUE) and len(words.split()) < 4]
        meanings = {meaning_of(words) for words in telling}
        if (len(meanings) > 1 and 2 * len(telling) >= len(values)) or (
            telling == values and says(column.words, _KIND_HEADING)
        ):
            found.append(column)
    return found[:2]


def _spelt_out(text: str, column: ColumnProfile) -> str:
    words = words_of(text)
    short = {"r": "revenue", "rev": "revenue", "e": "expense", "exp": "expense", "x": "expense"}
    return short.get(words, words) if says(column.words, _KIND_HEADING) else words


def _options(
    column: ColumnProfile, kinds: list[ColumnProfile], context: str, has_payees: bool, notes: list[str]
) -> list[_Option]:
    choices: list[tuple[str, dict[str, str]]] = [("", {})]
    for kind in kinds:
        told = {text: _spelt_out(text, kind) for text in sorted(kind.values)}
        choices = [
            (f"{words} {said}", where | {kind.name: text})
            for words, where in choices
            for text, said in told.items()
            if says(said, _KIND_VALUE)
        ]
    rows: dict[Meaning, list[dict[str, str]]] = defaultdict(list)
    for words, where in choices:
        if meaning := _meaning(column, words, words_of(context), has_payees, notes):
            rows[meaning].append(where)
    year, pattern = year_in(column.heading) or (None, "")
    scale = Decimal(scale_of(column.heading) or scale_of(context) or 1)
    negative = sum(count for number, count in column.numbers.items() if number < 0)
    sign = -1 if negative > 3 * sum(count for number, count in column.numbers.items() if number > 0) else 1
    if sign < 0 and rows:
        notes.append("Amounts are printed as negatives, so their sign is reversed.")
    amount = AmountColumn(column.name, year=year, sign=sign, scale=scale)
    return [
        _Option(
            replace(
                amount,
                stage=meaning.stage,
                basis=meaning.basis,
                open_balance=meaning.stage is Stage.OBLIGATED and says(column.words, r"encumb\w*|enc"),
                where={k.name: tuple(dict.fromkeys(where[k.name] for where in wheres)) for k in kinds},
            ),
            column,
            pattern,
        )
        for meaning, wheres in rows.items()
    ]


def _meaning(
    column: ColumnProfile, row: str, context: str, has_payees: bool, notes: list[str]
) -> Meaning | None:
    """From the heading first, then the row's own kind, then the table's titles."""
    own = f"{column.words} {row}"
    meaning, general = meaning_of(own), meaning_of(context)
    if not meaning_of(column.words) and not says(row, "actuals?") and not has_payees and general:
        budget_file = general.stage is Stage.AUTHORIZED and not says(context, "actuals?")
        if meaning is None or (budget_file and meaning.stage is not Stage.AUTHORIZED):
            meaning = general
            notes.append(f'"{column.name}" is taken as {meaning.stage}, from the title or the file\'s name.')
    if meaning is None:
        contracts = general == Meaning(Stage.OBLIGATED)
        meaning = Meaning(Stage.OBLIGATED if contracts else Stage.DISBURSED)
        if contracts or not has_payees:
            notes.append(
                f'Nothing says which stage "{column.name}" is. It is taken as {meaning.stage}: check.'
            )
    if not is_revenue(own) and (says(own, r"expen\w+|spending") or not is_revenue(context)):
        return meaning
    if meaning.stage in (Stage.DISBURSED, Stage.RECEIVED):
        return Meaning(Stage.RECEIVED)
    notes.append("Expected revenue is left out: it is neither authority to spend nor money received.")
    return None


def _one_for_each_stage(options: list[_Option], notes: list[str]) -> list[_Option]:
    """Two columns of one stage, basis and year would be added together, so only the likelier stays."""
    rivals: dict[object, list[_Option]] = defaultdict(list)
    for option in options:
        rivals[option.amount.stage, option.amount.basis, option.amount.year].append(option)
    chosen = []
    for group in rivals.values():
        months = [option for option in group if says(option.column.words, _PART_OF_YEAR)]
        if len(months) == len(group):
            chosen += months
            continue
        best = max((option for option in group if option not in months), key=lambda option: option.merit)
        chosen.append(best)
        if others := ", ".join(f'"{option.column.name}"' for option in group if option is not best):
            notes.append(
                f'"{best.column.name}" is taken as {best.amount.stage}. Left out beside it: {others}.'
            )
    return chosen


def _by_pattern(options: list[_Option], header: Header) -> list[AmountColumn]:
    """One "Actuals {year}" stands for several years, if it names those columns and no others."""
    amounts = []
    for option in options:
        alike = [other for other in options if other.pattern == option.pattern]
        general = replace(option.amount, column=option.pattern, year=None)
        same = [o for o in alike if replace(o.amount, column=option.pattern, year=None) == general]
        named = [header.names[index] for index in header.years(option.pattern)] if option.pattern else []
        whole = len(same) > 1 and named == [other.column.name for other in same]
        amount = general if whole else option.amount
        if amount not in amounts:
            amounts.append(amount)
    return amounts
