"""A ledger or budget table: the uses chosen on screen become a mapping."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from decimal import Decimal

from ledgers.errors import BadInput
from ledgers.tables.coverage import CALENDAR_YEAR_END
from ledgers.tables.dates import read_fiscal_year
from ledgers.tables.governments import slug
from ledgers.tables.header import YEAR_MARK, Header
from ledgers.tables.mapped import read_mapped
from ledgers.tables.mapping import AmountColumn, Mapping
from ledgers.tables.mapping_file import parse_mapping, write_mapping
from ledgers.tables.proposing import propose
from ledgers.vocabulary import LabelKind, Stage
from publicweave.directors.uploads.readers.sent import LEDGERS, Read, Sent
from publicweave.directors.uploads.readers.tables import Choices, columns_used_as, read_table

# Each use's words on screen, and what it makes of its column.
AMOUNTS = {
    "authorized": ("Budget", AmountColumn("", Stage.AUTHORIZED)),
    "adopted": ("Budget, as adopted", AmountColumn("", Stage.AUTHORIZED, basis="adopted")),
    "amended": ("Budget, as amended", AmountColumn("", Stage.AUTHORIZED, basis="amended")),
    "obligated": ("Contracted or awarded", AmountColumn("", Stage.OBLIGATED)),
    "encumbered": ("Encumbered, not yet paid", AmountColumn("", Stage.OBLIGATED, open_balance=True)),
    "disbursed": ("Paid out", AmountColumn("", Stage.DISBURSED)),
    "received": ("Received", AmountColumn("", Stage.RECEIVED)),
}
YEAR, DAY, ROW_KIND = "year", "day", "kind of row"


def read(sent: Sent) -> Read:
    return read_table(sent, _suggest, _convert)


def _suggest(sent: Sent, names: list[str]) -> Choices:
    known = {
        "agency": sent.agency.key,
        "sheet": sent.answers.get("sheet", ""),
        "year_end": sent.agency.year_end,
    }
    try:
        mapping = propose(sent.path, name=sent.answers["title"], period=None, **known).mapping
    except BadInput:
        return {"uses": {}}
    header = Header(0, tuple(names))
    named = {mapping.year_column: YEAR, mapping.date_column: DAY}
    named |= {column: kind.value for kind, column in mapping.labels.items()}
    choices: Choices = {"uses": {}, "years": {}, "fiscal_year": mapping.year}
    # Where one column holds several kinds of row, spending names its use and revenue is the exception.
    for amount in sorted(mapping.amounts, key=lambda amount: amount.stage is Stage.RECEIVED):
        for index in header.find_all(amount.column):
            use = choices["uses"].setdefault(names[index], _use_of(amount))
            written = header.years(amount.column)[index] if YEAR_MARK in amount.column else ""
            choices["years"][names[index]] = read_fiscal_year(written) if written else amount.year
            for column, values in list((amount.where or mapping.keep).items())[:1]:
                named[column] = ROW_KIND
                is_exception = amount.stage is Stage.RECEIVED and use == "disbursed"
                choices.setdefault("revenue_rows" if is_exception else "counted_rows", "; ".join(values))
        choices.setdefault(_negative(amount.stage), amount.sign < 0)
        choices["scale"] = 1000 if amount.scale == 1000 else 1
    choices["uses"] |= {
        names[index]: use for name, use in named.items() if name for index in header.find_all(name)
    }
    return choices | {"as_of": mapping.as_of and mapping.as_of.isoformat()}


def _use_of(amount: AmountColumn) -> str:
    """None for what has no use on screen, such as an estimate, which was never authorized."""
    bare = AmountColumn("", amount.stage, basis=amount.basis, open_balance=amount.open_balance)
    return next((use for use, (_, kind) in AMOUNTS.items() if kind == bare), "")


def _negative(stage: Stage | None) -> str:
    """The option that says that this stage's amounts are printed below zero."""
    return "negative_revenue" if stage is Stage.RECEIVED else "negative_spending"


def _convert(sent: Sent, choices: Choices) -> Read:
    text = write_mapping(_mapping(sent, choices))
    filing = read_mapped(sent.path, parse_mapping(text))
    years = sorted({year.fiscal_year for year in filing.years})
    if below_zero := [total["column"] for total in filing.totals["columns"] if total["total_cents"] < 0]:
        warning = f"“{below_zero[0]}” adds to less than zero. Are its amounts printed as negatives?"
        filing.totals.setdefault("warnings", []).append(warning)
    own = replace(
        filing,
        source=LEDGERS,
        dataset=f"{sent.kind}:{sent.agency.key}:{slug(filing.title)}",
        period=choices.get("as_of") or f"{years[0]}-{years[-1]}",
        entities=[sent.agency],
    )
    return Read(own, mapping=text)


def _mapping(sent: Sent, choices: Choices) -> Mapping:
    amounts = tuple(_amounts(choices))
    if not amounts:
        raise BadInput("Choose at least one column of amounts.")
    as_of = date.fromisoformat(choices["as_of"]) if choices.get("as_of") else None
    year_column, date_column = _only_column(choices, YEAR), _only_column(choices, DAY)
    dated = year_column or date_column or as_of
    if not dated and not choices.get("fiscal_year") and not all(amount.year for amount in amounts):
        raise BadInput("Choose a column of fiscal years or of dates, or give the table’s fiscal year.")
    return Mapping(
        file="upload",
        sheet=sent.answers.get("sheet", ""),
        title=sent.answers["title"],
        publisher=sent.agency.name,
        agency=sent.agency.key,
        year=None if dated else choices.get("fiscal_year"),
        year_column="" if date_column else year_column,
        date_column=date_column,
        year_end=choices.get("year_end")
        or sent.agency.year_end
        or (CALENDAR_YEAR_END if date_column else ""),
        partial_years=(choices["partial_year"],) if choices.get("partial_year") else (),
        only=(choices["only"],) if choices.get("only") else (),
        labels={kind: column for kind in LabelKind if (column := _only_column(choices, kind))},
        as_of=as_of,
        amounts=amounts,
    )


def _amounts(choices: Choices) -> Iterator[AmountColumn]:
    marker = _only_column(choices, ROW_KIND)
    counted, revenue = (
        tuple(filter(None, map(str.strip, (choices.get(name) or "").split(";"))))
        for name in ("counted_rows", "revenue_rows")
    )
    if bool(marker) != bool(counted) or (revenue and not marker):
        raise BadInput("To count some rows only, choose a “Kind of row” column and name the rows to count.")
    for name, use in sorted(choices["uses"].items()):
        if use in AMOUNTS:
            amount = replace(
                AMOUNTS[use][1],
                column=name,
                scale=Decimal(choices.get("scale") or 1),
                year=choices.get("years", {}).get(name),
                where={marker: counted} if marker else {},
            )
            kinds = [amount]
            if revenue and amount.stage is Stage.DISBURSED:
                kinds.append(replace(amount, stage=Stage.RECEIVED, where={marker: revenue}))
            yield from (replace(it, sign=-1 if choices.get(_negative(it.stage)) else 1) for it in kinds)


def _only_column(choices: Choices, use: str) -> str:
    first, *others = columns_used_as(choices, use) or [""]
    if others:
        raise BadInput(f"“{first}” and “{others[0]}” cannot both be the {use}. Choose one.")
    return first
