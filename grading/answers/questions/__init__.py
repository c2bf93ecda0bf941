"""Reads a question with the checker's readers, after taking out the words that only questions have."""

from grading.answers.questions.reading import read_question
from grading.answers.questions.results import Kind, Question

__all__ = ["Kind", "Question", "read_question"]
