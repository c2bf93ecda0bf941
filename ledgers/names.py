"""Governments' names: how they are shown, and the one normaliser for indexes and queries."""

import re
import unicodedata

from ledgers.vocabulary import AgencyType

# Written out both for display and for matching.
_SHORTENED = {
    "auth": "authority",
    "bd": "board",
    "co": "county",
    "coll": "college",
    "comm": "community",
    "cons": "consolidated",
    "consol": "consolidated",
    "coop": "cooperative",
    "cnty": "county",
    "dist": "district",
    "elem": "elementary",
    "hts": "heights",
    "ind": "independent",
    "indep": "independent",
    "jt": "joint",
    "lib": "library",
    "sch": "school",
    "schs": "schools",
    "twp": "township",
    "twsp": "township",
    "unif": "unified",
    "vlg": "village",
}
# Written out for matching only: people say these as they are printed.
_SPOKEN = {
    "ccsd": "community consolidated school district",
    "chsd": "community high school district",
    "cusd": "community unit school district",
    "esd": "elementary school district",
    "fpd": "fire protection district",
    "ft": "fort",
    "hsd": "high school district",
    "isd": "independent school district",
    "mt": "mount",
    "sd": "school district",
    "st": "saint",
    "ste": "sainte",
    "usd": "unified school district",
}
_EXPANSIONS = _SHORTENED | _SPOKEN
_DOTTED = {"st": "St.", "ste": "Ste.", "mt": "Mt.", "ft": "Ft.", "no": "No.", "dr": "Dr.", "jr": "Jr."}
_LOWER = {"and", "at", "by", "for", "in", "of", "on", "the"}
_UPPER = {
    *("boces", "ccsd", "cdd", "chsd", "csd", "cusd", "dc", "ems", "esd", "esu", "fpd", "hsd", "isd", "jpa"),
    *("msd", "mud", "pud", "re", "roe", "rsu", "sau", "sd", "sid", "ufsd", "usd", "wcid"),
}
_INNER_CAPITAL = {
    name.lower(): name for name in ("DeKalb", "DeSoto", "DeWitt", "DuPage", "LaGrange", "LaPorte", "LaSalle")
}
_ROMAN = re.compile(r"x{0,3}(ix|iv|v?i{0,3})")
_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?\.?")
_FORMS = "city and county|city and borough|charter township|city|town|village|borough|township|municipality"
_FORM_LAST = re.compile(rf"(.+?)(?:,\s*| civil | )({_FORMS})(?: of)?", re.IGNORECASE)
_FORM_FIRST = re.compile(rf"(?:the )?({_FORMS}|county|state|commonwealth) of (.+)", re.IGNORECASE)


def normalise(text: str) -> str:
    """Lower-case words with no accents, punctuation or abbreviations, so that spellings of one name meet."""
    if not text.isascii():
        text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    text = re.sub(r"['’`]", "", text.casefold()).replace("&", " and ")
    words = re.findall(r"[^\W_]+", re.sub(r"\bmc\s+", "mc", text))
    return " ".join(_EXPANSIONS.get(word, word) for word in words)


def ordinary_case(name: str) -> str:
    """A name printed in capitals, as a newspaper would set it. Any other is left as it is."""
    name = " ".join(name.split())
    if not name.isupper():
        return name
    return _WORD.sub(_set_word, re.sub(r"\bmc ", "mc", name.lower()))


def _set_word(match: re.Match[str]) -> str:
    printed = match[0]
    word = printed.rstrip(".")
    after_digit = match.string[: match.start()][-1:].isdigit()
    if after_digit:
        return printed if word in ("st", "nd", "rd", "th") else printed.upper()
    if word in _SHORTENED and not match.string.startswith("-", match.end()):
        return _SHORTENED[word].capitalize()
    if word in _UPPER or _ROMAN.fullmatch(word):
        return printed.upper()
    if word in _LOWER and match.start():
        return printed
    if word.startswith(("mc", "o'", "d'", "l'")) and len(word) > 3:
        return printed[:2].capitalize() + printed[2:].capitalize()
    return _DOTTED.get(word) or _INNER_CAPITAL.get(word) or printed.capitalize()


def display_name(printed: str, agency_type: AgencyType) -> str:
    """From "NAPERVILLE CITY" or "Aguilar, Town of" to "City of Naperville" and "Town of Aguilar"."""
    name = ordinary_case(printed)
    if agency_type is AgencyType.STATE:
        return name if _FORM_FIRST.fullmatch(name) else f"State of {name}"
    if agency_type not in (AgencyType.MUNICIPALITY, AgencyType.TOWNSHIP) or _FORM_FIRST.fullmatch(name):
        return name
    match = _FORM_LAST.fullmatch(name)
    if not match:
        return name
    place, form = match[1], ordinary_case(match[2].upper())
    return f"{place} {form}" if form.endswith("Township") else f"{form} of {place}"


def bare_name(name: str) -> str:
    """A display name without its leading form: "Naperville" for "City of Naperville"."""
    match = _FORM_FIRST.fullmatch(name)
    if not match:
        return name
    form = match[1].lower()
    return f"{match[2]} {form.split()[-1].capitalize()}" if form in ("county", "township") else match[2]
