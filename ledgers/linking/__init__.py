"""Joins each source's entities into agencies: one card for one government, and never two merged."""

from ledgers.linking.matching.profiles import LinkedBy
from ledgers.linking.relinking import finish_interrupted, link_agencies
from ledgers.linking.report import SourceLinks, link_report
from ledgers.linking.review import PairToReview, decide, doubtful_pairs, with_agencies

__all__ = [
    "LinkedBy",
    "PairToReview",
    "SourceLinks",
    "decide",
    "doubtful_pairs",
    "finish_interrupted",
    "link_agencies",
    "link_report",
    "with_agencies",
]
