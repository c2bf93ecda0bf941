"""The worker and the scheduler as processes: running one, and keeping both beside `serve`."""

import os
import signal
import subprocess
import sys
import threading
import time
from argparse import SUPPRESS, ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings

STOP_SECONDS = 5


def add_attached_argument(parser: ArgumentParser) -> None:
    parser.add_argument("--attached", action="store_true", help=SUPPRESS)


def run_celery(arguments: list[str], *, attached: bool) -> None:
    from publicweave.celery import app

    if attached:
        threading.Thread(target=_stop_with_parent, daemon=True).start()
    app.start(["--quiet", *arguments, "--loglevel", "WARNING"])


def _stop_with_parent() -> None:
    """The parent holds our standard input open, so its end, however abrupt, closes it."""
    while os.read(0, 1):
        pass
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(STOP_SECONDS)
    # A job is still running. Its row remains, so the next worker takes it up.
    os._exit(1)


@contextmanager
def worker_and_scheduler() -> Iterator[None]:
    environment = os.environ | {"PUBLICWEAVE_URL": settings.SITE_URL}
    children = [
        subprocess.Popen(
            [sys.executable, "-m", "publicweave", command, "--attached"],
            stdin=subprocess.PIPE,
            env=environment | {"PYTHONPATH": _import_path()},
        )
        for command in ("worker", "scheduler")
    ]
    try:
        yield
    finally:
        for child in children:
            assert child.stdin
            child.stdin.close()
        for child in children:
            try:
                child.wait(STOP_SECONDS + 1)
            except subprocess.TimeoutExpired:
                child.kill()
                child.wait()


def _import_path() -> str:
    """Where this package was found, which in a checkout may be neither installed nor the current folder."""
    return os.pathsep.join(filter(None, (str(settings.PACKAGE.parent), os.environ.get("PYTHONPATH"))))
