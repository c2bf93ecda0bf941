"""Form fields that several of the directors' forms use."""

from typing import Any

from django import forms
from django.core.validators import MaxLengthValidator
from django.utils import timezone

EARLIEST_YEAR = 1970
# A capital plan looks well ahead.
YEARS_AHEAD = 30


class Prose(forms.CharField):
    """Paragraphs. With no `maxlength`, a browser cannot silently cut off what was pasted."""

    def __init__(self, limit: int, rows: int = 4, **kwargs: Any) -> None:
        super().__init__(widget=forms.Textarea({"rows": rows}), **kwargs)
        too_long = f"That is %(show_value)d characters, and the limit is {limit:,}. Nothing was cut."
        self.validators.append(MaxLengthValidator(limit, too_long))

    def to_python(self, value: Any) -> str:
        # A browser sends each line break as two characters.
        return (super().to_python(value) or "").replace("\r\n", "\n")


class Phrase(forms.CharField):
    """One line, whatever was pasted into it."""

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


class FiscalYear(forms.IntegerField):
    def __init__(self, **kwargs: Any) -> None:
        kwargs.setdefault("help_text", "The calendar year in which it ends: 2023–24 is 2024.")
        super().__init__(min_value=EARLIEST_YEAR, max_value=timezone.now().year + YEARS_AHEAD, **kwargs)


class Dollars(forms.DecimalField):
    """An amount as people copy it: "$1,200,000", or "(35,000)" for a negative one."""

    widget = forms.TextInput

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_digits=16, decimal_places=2, **kwargs)

    def to_python(self, value: Any) -> Any:
        text = "".join(str("" if value is None else value).replace("−", "-").split())
        text = text.replace("$", "").replace(",", "")
        return super().to_python(f"-{text[1:-1]}" if text[:1] + text[-1:] == "()" else text)


class PlainForm(forms.Form):
    """Labels without colons, as everywhere else on the site."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, label_suffix="", **kwargs)

    def offer(self, name: str, choices: list[Any]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices
