"""Sets an assertion against each reading of the ledger, and settles on a grade."""
