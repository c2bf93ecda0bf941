"""Writing grades: what to grade, reading it from the ledger, and freezing the result."""
