"""Weaver: answers from the ledger, with a grade on every figure. `ask` and `verify` are the ways in."""

from grading.answers.results import Answer, Figure, Rung
from grading.answers.weaver import LONGEST_TEXT, ask, verify

__all__ = ["LONGEST_TEXT", "Answer", "Figure", "Rung", "ask", "verify"]
