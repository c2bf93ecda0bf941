"""The rules that need no figure from the ledger: R1 with no record at all, R10 and R11."""

from dataclasses import replace

from grading.claims.rules.facts import Finding, Footing, fired


def no_record(reason: str, *, is_comparison: bool = False) -> Finding:
    """R1, or R9 for a comparison."""
    return replace(fired("R9" if is_comparison else "R1", reason), footing=Footing.NONE)


def unrecorded_cause(cause: str) -> Finding:
    """R10."""
    return fired(
        "R10",
        f"The claim gives a cause (“{cause}”), and no reviewed document records one for this agency, "
        "subject and period. The cause is unrecorded, which does not make it false.",
    )


def outside_the_ledger(reason: str) -> Finding:
    """R11."""
    return fired("R11", reason)
