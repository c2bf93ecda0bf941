"""Grades and findings: frozen runs of the engine over the ledger, and what pages read from them."""
