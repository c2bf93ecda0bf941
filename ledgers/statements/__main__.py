"""The child process of `extract_within`: a path in, JSON out."""

import json
import sys
from pathlib import Path

from ledgers.errors import BadInput
from ledgers.statements.extractor import extract

try:
    answer = extract(Path(sys.argv[1])).to_json()
except BadInput as error:
    answer = {"refusal": error.cause, "row": error.row}
json.dump(answer, sys.stdout)
