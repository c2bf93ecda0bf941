"""What pages, the API, the PDF and Weaver read. Nothing here writes, and no rank is decided here."""

from grading.cohorts.reading.card import Card, card_for, grade_by_id, grades_of
from grading.cohorts.reading.grade import GradeView
from grading.cohorts.reading.peers import Peer, PeerPage, peers_of
from grading.cohorts.reading.trace import BenchmarkView, DimensionView, InputView, PillarView

__all__ = [
    "BenchmarkView",
    "Card",
    "DimensionView",
    "GradeView",
    "InputView",
    "Peer",
    "PeerPage",
    "PillarView",
    "card_for",
    "grade_by_id",
    "grades_of",
    "peers_of",
]
