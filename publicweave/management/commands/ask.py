"""`publicweave ask`."""

from grading import answers
from publicweave.management import answering


class Command(answering.Command):
    help = "Answer a question from the ledger, with a grade on every figure."
    respond = staticmethod(answers.ask)
