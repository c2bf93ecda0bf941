"""Reading a report of either format, here or in a child process that can be stopped."""

import json
import os
import subprocess
import sys
from pathlib import Path

from ledgers.errors import BadInput
from ledgers.progress import Progress, silent
from ledgers.statements.facts import read_facts
from ledgers.statements.pdf import check_pdf, is_pdf, open_pdf
from ledgers.statements.report import read_report
from ledgers.statements.results import Extraction
from ledgers.statements.xbrl import read_xbrl


class TooSlow(BadInput):
    """The reading was stopped at its time limit."""


def check_report(path: Path) -> None:
    """Refuses a file that is neither a usable PDF nor inline XBRL."""
    if is_pdf(path):
        check_pdf(path)
    else:
        read_facts(path)


def extract(path: Path, progress: Progress = silent) -> Extraction:
    """A readable file with no statement in it gives an extraction with no lines, and the reason."""
    if not is_pdf(path):
        return read_xbrl(path)
    with open_pdf(path) as pdf:
        return read_report(pdf, progress)


def extract_within(path: Path, seconds: float) -> Extraction:
    """`extract` in a child process, so that a file which hangs or crashes the reader harms nothing else."""
    # Not multiprocessing: a Celery worker is a daemon process, which may not have such children.
    command = [sys.executable, "-P", "-m", "ledgers.statements", str(path)]
    search_path = filter(None, [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")])
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(search_path), "OPENBLAS_NUM_THREADS": "1"}
    try:
        done = subprocess.run(command, capture_output=True, check=True, timeout=seconds, env=environment)
    except subprocess.TimeoutExpired as error:
        cause = f"Reading was stopped after {seconds:g} seconds. Try a file of only the financial statements."
        raise TooSlow(cause, file=path.name) from error
    except subprocess.CalledProcessError as error:
        error.add_note(error.stderr.decode(errors="replace"))
        raise BadInput(
            "The reader failed on this file. It may be damaged, or need over 2 GB of memory.", file=path.name
        ) from error
    answer = json.loads(done.stdout)
    if "refusal" in answer:
        raise BadInput(answer["refusal"], file=path.name, row=answer["row"])
    return Extraction.from_json(answer)
