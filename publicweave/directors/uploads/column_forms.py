"""The forms on which a director says what a table's columns hold."""

import calendar
from collections.abc import Iterator
from typing import Any

from django import forms

from ledgers.vocabulary import LabelKind
from publicweave.directors.fields import FiscalYear, Phrase
from publicweave.directors.models import Upload
from publicweave.directors.uploads.forms import ConfirmationForm
from publicweave.directors.uploads.readers import ledger, operations
from publicweave.directors.uploads.readers.tables import Choices

_YEAR_ENDS = [
    ("", "The month on record, or else December"),
    *(
        (f"{month:02}-{calendar.monthrange(2001, month)[1]}", calendar.month_name[month])
        for month in range(1, 13)
    ),
]


class ColumnsForm(ConfirmationForm):
    """A menu of uses for each column. The declared fields are the kind's own options."""

    USES: list[Any]

    def __init__(self, *args: Any, upload: Upload, **kwargs: Any) -> None:
        super().__init__(*args, upload=upload, **kwargs)
        self.samples: dict[str, list[str]] = dict(self.reading["columns"])
        self.chosen: Choices = upload.columns or self.reading["suggested"]
        for name in self.own_fields():
            self.fields[name].initial = self.chosen.get(name) or self.fields[name].initial
        for index, name in enumerate(self.samples):
            self.fields[f"use_{index}"] = forms.ChoiceField(
                label=name,
                required=False,
                choices=[("", "Not used"), *self.USES],
                initial=self.chosen["uses"].get(name),
            )

    def rows(self) -> Iterator[tuple[forms.BoundField, list[str], forms.BoundField | None]]:
        for index, samples in enumerate(self.samples.values()):
            year = f"year_{index}"
            yield self[f"use_{index}"], samples, self[year] if year in self.fields else None

    def options(self) -> list[forms.BoundField]:
        return [self[name] for name in self.own_fields()]

    def changes_choices(self) -> bool:
        return bool(set(self.changed_data) - set(ConfirmationForm.declared_fields))

    def choices(self) -> Choices:
        return self.storable(self.own_fields()) | {"uses": self._by_column("use")}

    def _by_column(self, prefix: str) -> dict[str, Any]:
        given = (
            (name, self.cleaned_data.get(f"{prefix}_{index}")) for index, name in enumerate(self.samples)
        )
        return {name: value for name, value in given if value}


class LedgerColumnsForm(ColumnsForm):
    USES = [
        ("Amounts", [(use, words) for use, (words, _) in ledger.AMOUNTS.items()]),
        ("When", [(ledger.YEAR, "Fiscal year"), (ledger.DAY, "Date")]),
        ("Which rows", [(ledger.ROW_KIND, "Kind of row")]),
        ("Labels", [(kind.value, kind.capitalize()) for kind in LabelKind]),
    ]

    fiscal_year = FiscalYear(label="Fiscal year of the whole table, if no column gives it", required=False)
    partial_year = FiscalYear(
        label="A fiscal year that is not complete (optional)", required=False, help_text=""
    )
    only = Phrase(
        label="If this is only part of your money, which part?",
        required=False,
        max_length=100,
        help_text="Such as “general fund” or “recovery grants”. Empty if it is all of it.",
    )
    scale = forms.TypedChoiceField(
        label="Amounts are in",
        coerce=int,
        initial=1,
        choices=[(1, "Dollars"), (1000, "Thousands of dollars")],
    )
    year_end = forms.ChoiceField(
        label="For dates: your fiscal year ends in", choices=_YEAR_ENDS, required=False
    )
    negative_spending = forms.BooleanField(
        label="Budgets and spending are printed as negatives", required=False
    )
    negative_revenue = forms.BooleanField(label="Revenue is printed as negatives", required=False)
    as_of = forms.DateField(
        label="If the amounts are running totals, at what date?",
        required=False,
        widget=forms.DateInput({"type": "date"}),
    )
    counted_rows = Phrase(
        label="With a “Kind of row” column: the rows to count",
        required=False,
        max_length=1000,
        help_text="Its values, with semicolons between, such as “Expense; Capital”.",
    )
    revenue_rows = Phrase(
        label="And the rows whose “Paid out” amount is revenue", required=False, max_length=1000
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for index, name in enumerate(self.samples):
            if self.chosen["uses"].get(name) in ledger.AMOUNTS:
                self.fields[f"year_{index}"] = FiscalYear(
                    label="Its own fiscal year, if any",
                    required=False,
                    help_text="",
                    initial=self.chosen.get("years", {}).get(name),
                )

    def choices(self) -> Choices:
        return super().choices() | {"years": self._by_column("year")}


class ProgramColumnsForm(ColumnsForm):
    USES = [(use, operations.USES[use]) for use in (operations.OFFERED, operations.FILLED)]


class AssetColumnsForm(ColumnsForm):
    USES = [(operations.RATED, operations.USES[operations.RATED])]

    good = Phrase(
        label="Ratings that count as good",
        initial=operations.GOOD_CONDITIONS,
        max_length=200,
        help_text="Words, numbers or a range, with commas between: “Excellent, Good”, “4, 5” or “70-100”.",
    )
