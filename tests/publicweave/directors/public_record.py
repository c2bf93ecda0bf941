"""The public's downloads, for tests that something changed none of them."""

import csv
from io import StringIO

from django.core.management import call_command


def exported(what="grades", *options):
    printed = StringIO()
    call_command("export", what, *options, stdout=printed)
    return list(csv.DictReader(StringIO(printed.getvalue())))
