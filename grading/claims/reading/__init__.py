"""Reads English sentences about public money into assertions. It knows no ledger and imports no Django."""
