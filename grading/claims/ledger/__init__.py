"""Finds the records that words point to: which government, which period, which lines, on which basis.

Only `directory` and `shelf` touch the database, always by index and for one name or agency at a time.
"""
