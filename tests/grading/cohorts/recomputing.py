"""A local government's letter from the export alone, by the method's words and with none of the engine."""

from decimal import Decimal
from fractions import Fraction

from scipy.stats import rankdata

POINTS = {"recovery": 30, "balance": 25, "capital": 20, "debt": 25}


def merits(row):
    """From the dollars, signed so that higher is better. A pillar with no ratio in the export is a gap."""

    def dollars(name):
        return Fraction(Decimal(row[name] or 0))

    operating, capital, interest = map(dollars, ("operating_expenditure", "capital_outlay", "interest"))
    fractions = {
        "recovery": (dollars("operating_revenue"), operating),
        "balance": (dollars("total_revenue") - operating - capital - interest, operating),
        "capital": (capital, operating + capital),
        "debt": (-interest - dollars("principal"), operating),
    }
    return {name: float(above / below) for name, (above, below) in fractions.items() if row[f"{name}_ratio"]}


def size(row):
    by_population = row["peer_type"] in ("county", "municipality", "township")
    return float(row["population" if by_population else "operating_expenditure"] or 0)


def cohort(row, rows):
    pool = [it for it in rows if all(it[f"{name}_ratio"] for name in POINTS)]
    of_type = [it for it in pool if it["peer_type"] == row["peer_type"]]
    in_state = [it for it in of_type if it["state"] == row["state"]]
    sizes = [size(it) for it in in_state if size(it)]

    def quintile(it):
        own = size(it)
        return own and sizes and min(4, 5 * sum(other < own for other in sizes) // len(sizes)) + 1

    of_size = [it for it in in_state if quintile(it) == quintile(row)] if quintile(row) else []
    others = ([it for it in members if it is not row] for members in (of_size, in_state, of_type, pool))
    return next(members for members in others if len(members) >= 30)


def recompute(row, rows):
    """Its letter and its percentile, as the export writes them."""
    members = [merits(it) for it in (row, *cohort(row, rows))]
    count, scores = len(members), 0
    for name in members[0]:
        ordered = sorted(member[name] for member in members)
        low, high = ordered[count // 20], ordered[count - 1 - count // 20]
        scores += POINTS[name] * rankdata([min(max(member[name], low), high) for member in members])
    percentile = Fraction(100) * Fraction(rankdata(scores)[0] - 1) / (count - 1)
    letter = next(
        letter for letter, cut in zip("ABCDF", (90, 70, 30, 10, 0), strict=True) if percentile >= cut
    )
    return letter, f"{float(percentile):.4f}"
