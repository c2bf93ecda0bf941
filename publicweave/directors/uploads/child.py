"""Works on an uploaded file in a child process, so that one which hangs or crashes a reader harms nothing."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from typing import ParamSpec, TypeVar

from ledgers.errors import BadInput

_P = ParamSpec("_P")
_T = TypeVar("_T")


def within(seconds: float, work: Callable[_P, _T], *args: _P.args, **kwargs: _P.kwargs) -> _T:
    """`work` is a module-level function that needs no Django. Its BadInput is raised here."""
    # Not multiprocessing: a Celery worker is a daemon process, which may not have such children.
    command = [sys.executable, "-P", "-m", __name__]
    search_path = filter(None, [str(Path(__file__).parents[3]), os.environ.get("PYTHONPATH")])
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(search_path)}
    task = pickle.dumps((work, args, kwargs))
    try:
        done = subprocess.run(
            command, input=task, capture_output=True, check=True, timeout=seconds, env=environment
        )
    except subprocess.TimeoutExpired as error:
        raise BadInput(
            f"Reading was stopped after {seconds:g} seconds. Try a file of only the pages or rows that matter."
        ) from error
    except subprocess.CalledProcessError as error:
        error.add_note(error.stderr.decode(errors="replace"))
        raise BadInput("The reader failed on this file. It may be damaged.") from error
    result, refusal = pickle.loads(done.stdout)
    if refusal:
        cause, row = refusal
        raise BadInput(cause, row=row)
    return result


def _serve() -> None:
    with redirect_stdout(sys.stderr):
        work, args, kwargs = pickle.load(sys.stdin.buffer)
        try:
            answer = work(*args, **kwargs), None
        except BadInput as error:
            answer = None, (error.cause, error.row)
    pickle.dump(answer, sys.stdout.buffer)


if __name__ == "__main__":
    _serve()
