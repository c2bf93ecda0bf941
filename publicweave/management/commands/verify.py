"""`publicweave verify`."""

from grading import answers
from publicweave.management import answering


class Command(answering.Command):
    help = "Grade each figure of any text against the ledger."
    respond = staticmethod(answers.verify)
