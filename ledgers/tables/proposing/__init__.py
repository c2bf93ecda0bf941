"""Proposes a mapping for a table never seen, from its column names and what stands under them."""

from ledgers.tables.proposing.profiles import ColumnProfile
from ledgers.tables.proposing.proposal import Proposal, propose

__all__ = ["ColumnProfile", "Proposal", "propose"]
