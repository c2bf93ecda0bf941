"""What the Census Bureau's item and function codes mean, in a resident's words."""

from ledgers.parsed import ParsedLabel
from ledgers.vocabulary import Measure, Stage

FUNCTIONS = {
    "01": "Airports",
    "03": "Commercial activities",
    "04": "Jails and prisons",
    "05": "Other corrections",
    "09": "School lunches",
    "10": "School tuition and transport",
    "11": "Other school systems",
    "12": "Elementary and secondary education",
    "16": "College auxiliary enterprises",
    "18": "Higher education",
    "19": "Scholarships",
    "21": "Other education",
    "22": "Employment security",
    "23": "Financial administration",
    "24": "Fire protection",
    "25": "Judicial and legal",
    "26": "Legislature",
    "29": "Central staff",
    "30": "General support",
    "31": "Public buildings",
    "32": "Health",
    "36": "Hospitals",
    "42": "Health and hospitals",
    "44": "Highways",
    "45": "Toll highways",
    "46": "Highways",
    "50": "Housing and community development",
    "52": "Libraries",
    "54": "Agriculture",
    "55": "Fish and game",
    "56": "Forestry",
    "59": "Natural resources",
    "60": "Parking",
    "61": "Parks and recreation",
    "62": "Police",
    "66": "Protective inspection",
    "67": "Public welfare: categorical assistance",
    "68": "Public welfare: other cash assistance",
    "74": "Public welfare: medical vendor payments",
    "75": "Public welfare: other vendor payments",
    "77": "Public welfare institutions",
    "79": "Public welfare",
    "80": "Sewerage",
    "81": "Solid waste",
    "85": "Veterans' services",
    "87": "Ports",
    "89": "Other and unallocated",
    "90": "Liquor stores",
    "91": "Water utility",
    "92": "Electric utility",
    "93": "Gas utility",
    "94": "Transit",
}

DISTRICT_FUNCTIONS = {
    "01": "airport",
    "02": "cemetery",
    "03": "commercial",
    "04": "jail",
    "05": "corrections",
    "09": "school building",
    "24": "fire",
    "32": "health",
    "40": "hospital",
    "41": "industrial development",
    "42": "mortgage credit",
    "44": "highway",
    "45": "toll highway",
    "50": "housing",
    "51": "drainage",
    "52": "library",
    "59": "natural resources",
    "60": "parking",
    "61": "park",
    "62": "police",
    "63": "flood control",
    "64": "irrigation",
    "77": "welfare institution",
    "79": "public welfare",
    "80": "sewer",
    "81": "solid waste",
    "86": "reclamation",
    "87": "port",
    "88": "soil and water conservation",
    "89": "other single-purpose",
    "91": "water",
    "92": "electric power",
    "93": "gas",
    "94": "transit",
    "96": "fire and water",
    "97": "natural resources and water",
    "98": "sewer and water",
    "99": "multi-purpose",
}

SCHOOL_LEVELS = {
    "01": "elementary",
    "02": "high school",
    "03": "unit",
    "04": "college",
    "05": "vocational or special",
    "06": "non-operating",
    "07": "education service",
}

_TAXES = {
    "01": "Property tax",
    "09": "General sales tax",
    "10": "Alcohol sales tax",
    "11": "Amusement tax",
    "12": "Insurance premium tax",
    "13": "Motor fuel tax",
    "14": "Pari-mutuel betting tax",
    "15": "Utility tax",
    "16": "Tobacco tax",
    "19": "Other selective sales taxes",
    "20": "Liquor licenses",
    "21": "Amusement licenses",
    "22": "Corporation licenses",
    "23": "Hunting and fishing licenses",
    "24": "Motor vehicle licenses",
    "25": "Driver's licenses",
    "27": "Utility licenses",
    "28": "Business licenses",
    "29": "Other licenses",
    "40": "Individual income tax",
    "41": "Corporate income tax",
    "50": "Estate and gift tax",
    "51": "Transfer tax",
    "53": "Severance tax",
    "99": "Other taxes",
}
_OTHER_REVENUE = {
    "01": "Special assessments",
    "11": "Sale of property",
    "20": "Interest earnings",
    "21": "Dividends",
    "30": "Fines and forfeits",
    "40": "Rents",
    "41": "Royalties",
    "50": "Private donations",
    "95": "Net lottery revenue",
    "99": "Miscellaneous revenue",
}
_AID = {"B": "Federal", "C": "State", "D": "Local"}
_SPENDING = {
    "E": ("Current operations", Measure.OPERATING_EXPENDITURE),
    "F": ("Construction", Measure.CAPITAL_OUTLAY),
    "G": ("Land and equipment", Measure.CAPITAL_OUTLAY),
    "I": ("Interest on debt", Measure.INTEREST),
    "J": ("Assistance and subsidies", Measure.OPERATING_EXPENDITURE),
    "L": ("Payments to the state", Measure.OPERATING_EXPENDITURE),
    "M": ("Payments to other local governments", Measure.OPERATING_EXPENDITURE),
    "Q": ("Payments to school districts", Measure.OPERATING_EXPENDITURE),
    "S": ("Payments to the federal government", Measure.OPERATING_EXPENDITURE),
}
# Lines that stand outside the Bureau's revenue and expenditure totals.
_MEMORANDA: dict[str, tuple[str, str, Stage | None, Measure | None]] = {
    "19U": ("Debt", "Long-term debt at the start of the year", None, Measure.LONG_DEBT_OPENING),
    "19T": ("Debt", "Private-purpose debt at the start of the year", None, Measure.LONG_DEBT_OPENING),
    "29U": ("Debt", "Long-term debt issued", Stage.RECEIVED, Measure.DEBT_ISSUED),
    "24T": ("Debt", "Private-purpose debt issued", None, None),
    "39U": ("Debt", "Principal repaid", Stage.DISBURSED, Measure.PRINCIPAL),
    "34T": ("Debt", "Private-purpose debt retired", None, None),
    "49U": ("Debt", "Long-term debt at the end of the year", None, Measure.LONG_DEBT_CLOSING),
    "44T": ("Debt", "Private-purpose debt at the end of the year", None, Measure.LONG_DEBT_CLOSING),
    "61V": ("Debt", "Short-term debt at the start of the year", None, Measure.SHORT_DEBT_OPENING),
    "64V": ("Debt", "Short-term debt at the end of the year", None, Measure.SHORT_DEBT_CLOSING),
    "W01": ("Cash and securities", "Held in sinking funds", None, None),
    "W31": ("Cash and securities", "Held in bond funds", None, None),
    "W61": ("Cash and securities", "Held in other funds", None, None),
    "Z00": ("Salaries and wages", "Salaries and wages", Stage.DISBURSED, None),
}
_TRUSTS = {"X": "Retirement trust", "Y": "Insurance trust"}
THOUSANDS = 1000


def label_for(code: str) -> ParsedLabel:
    letter, function = code[0], FUNCTIONS.get(code[1:], f"Function {code[1:]}")
    if letter in "TUABCD":
        return _revenue_label(code, function)
    if letter in _SPENDING:
        account, measure = _SPENDING[letter]
        return ParsedLabel(
            Stage.DISBURSED,
            (Measure.TOTAL_EXPENDITURE, measure),
            code=code,
            department="" if code == "I89" else function,
            account=account,
            multiplier=THOUSANDS,
        )
    unlisted = (_TRUSTS.get(letter, "Other items"), f"Item {code}", None, None)
    category, account, stage, counted = _MEMORANDA.get(code, unlisted)
    return ParsedLabel(
        stage,
        (counted,) if counted else (),
        code=code,
        category=category,
        account=account,
        memo=True,
        multiplier=THOUSANDS,
    )


def _revenue_label(code: str, function: str) -> ParsedLabel:
    letter, number = code[0], code[1:]
    measures = [Measure.TOTAL_REVENUE] + ([] if code == "U11" else [Measure.OPERATING_REVENUE])
    department = payer = ""
    if letter == "T":
        category, account = "Taxes", _TAXES.get(number, f"Tax {code}")
        measures += [Measure.PROPERTY_TAX] if code == "T01" else []
    elif letter == "U":
        category, account = "Other revenue", _OTHER_REVENUE.get(number, f"Revenue {code}")
    elif letter == "A":
        category, account, department = "Charges", "Charges", function
        measures.append(Measure.CHARGES)
    else:
        category, account, department = "Aid from other governments", f"{_AID[letter]} aid", function
        payer = f"{_AID[letter]} government"
    return ParsedLabel(
        Stage.RECEIVED,
        tuple(measures),
        code=code,
        department=department,
        category=category,
        account=account,
        payer=payer,
        multiplier=THOUSANDS,
    )
