"""Writes a reading in the one-line notation of the files in cases/."""

from grading.claims.reading.results import AssertionKind, FigureKind, Hedge, MentionKind, SentenceType

PLACES = {
    "Akron", "Aurora", "Austin", "Baltimore", "Boise", "Buffalo", "Center", "Chicago", "Cook County",
    "Dayton", "Dell", "Denver", "Des Moines", "Detroit", "Enterprise", "Evanston", "Fort Worth", "Fresno",
    "Gary", "Hughes", "Jackson", "Kansas City", "King County", "Lake County", "Lincoln", "Los Angeles",
    "Louisville", "Madison", "Mesa", "Milwaukee", "Mobile", "Naperville", "Naperville Park District",
    "New York City", "Oak Forest", "Oak Park", "Omaha", "Peoria", "Philadelphia", "Portland", "Reading",
    "Reno", "Scottsdale", "South Bend", "Springfield", "St. Louis", "St. Paul", "Tacoma", "Toledo",
    "Tucson", "Tulsa", "Winston-Salem",
    "Chicago Public Schools", "Niles Township", "Naperville School District 203",
}  # fmt: skip
_KNOWN = {place.casefold() for place in PLACES}
_HEDGES = {Hedge.EXACT: "", Hedge.ABOUT: "~", Hedge.MORE_THAN: ">", Hedge.LESS_THAN: "<", Hedge.RANGE: ""}


def gazetteer(mention):
    return mention.name.casefold() in _KNOWN


def _plain(number):
    return f"{number:,.2f}".rstrip("0").rstrip(".")


def write_amount(amount):
    if amount.cents is None:
        return "unread"
    high = f" to ${_plain(amount.high_cents / 100)}" if amount.high_cents else ""
    return f"{_HEDGES[amount.hedge]}${_plain(amount.cents / 100)}{high}"


def write_period(period):
    prefix = {"fiscal_year": "FY", "calendar_year": "CY"}.get(period.kind, "")
    if period.kind == "year_ended":
        words = f"year to {period.last_day}"
    elif period.kind == "as_of":
        words = f"as of {period.last_day or 'now'}"
    elif period.kind == "dates":
        words = f"{period.first_day}..{period.last_day}"
    elif period.year:
        words = f"{prefix}{period.year}" + (f"..{period.last_year}" if period.last_year else "")
    else:
        words = f"{period.kind.replace('_', ' ')} {period.offset:+}" + (
            f" x{period.years}" if period.years > 1 else ""
        )
    return "since " * period.since + "part of " * period.partial + words


def write_agency(mention):
    if mention.kind is not MentionKind.NAMED:
        return f"({mention.type_words or mention.span.text.lower()})"
    return mention.name + (f", {mention.state}" if mention.state else "")


def write_subject(subject):
    if subject.refers_back:
        return "(named elsewhere)"
    if subject.parts:
        return " + ".join(map(write_subject, subject.parts))
    return " ".join(term.text for term in subject.terms if not term.optional)


def _size(assertion):
    if assertion.kind is AssertionKind.CAUSE:
        return f"because {assertion.cause.text}"
    direction = f"{assertion.direction} " if assertion.direction else ""
    if assertion.amount:
        return direction + write_amount(assertion.amount)
    if share := assertion.share:
        return f"{_HEDGES[share.hedge]}{_plain(share.percent)}% of {write_subject(assertion.whole) or 'all'}"
    comparison = assertion.comparison
    if comparison.ratio:
        return f"{_HEDGES[comparison.hedge]}x{_plain(comparison.ratio)}"
    if comparison.percent is not None:
        return f"{direction}{_HEDGES[comparison.hedge]}{_plain(abs(comparison.percent))}%"
    return direction + "most" * comparison.superlative


def _side(side):
    parts = [
        side.agency and write_agency(side.agency),
        side.stage,
        side.subject and (write_subject(side.subject) or "all"),
        side.period and write_period(side.period),
    ]
    return " ".join(filter(None, parts))


def write_assertion(assertion):
    if assertion.type is not SentenceType.FACTUAL:
        return assertion.type.value
    if not assertion.about_money:
        return "not money"
    if assertion.kind is AssertionKind.CAUSE:
        return _size(assertion)
    parts = [
        assertion.agency and write_agency(assertion.agency),
        assertion.stage,
        _size(assertion).strip(),
        assertion.figure not in (FigureKind.LEVEL, FigureKind.SHARE, FigureKind.CHANGE) and assertion.figure,
        write_subject(assertion.subject) and "on " + write_subject(assertion.subject),
        assertion.recipient and "to " + assertion.recipient.text,
        assertion.payer and "from " + assertion.payer.text,
        assertion.period and write_period(assertion.period),
        assertion.baseline and _side(assertion.baseline) and "against " + _side(assertion.baseline),
        *sorted(assertion.basis),
        assertion.single and "one line",
    ]
    return " | ".join(filter(None, parts))


def write_reading(reading):
    return [write_assertion(assertion) for assertion in reading.assertions] or [f"no figure: {reading.type}"]
