"""Money is whole cents everywhere. These are the ways in and out."""

from decimal import ROUND_HALF_UP, Decimal

_SCALES = ((10**12, "trillion"), (10**9, "billion"), (10**6, "million"))


def to_cents(dollars: Decimal) -> int:
    return int((dollars * 100).to_integral_value(ROUND_HALF_UP))


def plain(cents: int | None) -> str:
    """Dollars for a CSV cell: "-1234.50", and empty when unknown."""
    return "" if cents is None else f"{Decimal(cents).scaleb(-2):f}"


def exact(cents: int) -> str:
    """Every digit: "$432,592.67", "−$1,200"."""
    whole, fraction = divmod(abs(cents), 100)
    return f"{'−' if cents < 0 else ''}${whole:,}" + (f".{fraction:02d}" if fraction else "")


def rounded(cents: int) -> str:
    """As a newspaper prints it: three digits from a million up ("$17.5 million"), whole dollars below."""
    dollars = (Decimal(abs(cents)) / 100).to_integral_value(ROUND_HALF_UP)
    if dollars < 100:
        return exact(cents)
    sign = "−" if cents < 0 else ""
    if dollars < 10**6:
        return f"{sign}${dollars:,}"
    dollars = dollars.quantize(Decimal(1).scaleb(dollars.adjusted() - 2), ROUND_HALF_UP)
    size, word = next(scale for scale in _SCALES if dollars >= scale[0])
    return f"{sign}${(dollars / size).normalize():,f} {word}"
