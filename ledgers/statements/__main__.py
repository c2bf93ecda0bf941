"""The child process of `extract_within`: a path in, JSON out."""

import json
import sys
from pathlib import Path

from ledgers.errors import BadInput
from ledgers.statements.extractor import extract

_MOST_MEMORY = 2 * 1024**3

if sys.platform == "linux":
    import resource

    # A small PDF can unpack to many gigabytes.
    allowed = [limit for limit in resource.getrlimit(resource.RLIMIT_DATA) if limit > 0]
    resource.setrlimit(resource.RLIMIT_DATA, (min([_MOST_MEMORY, *allowed]),) * 2)

try:
    answer = extract(Path(sys.argv[1])).to_json()
except BadInput as error:
    answer = {"refusal": error.cause, "row": error.row}
json.dump(answer, sys.stdout)
