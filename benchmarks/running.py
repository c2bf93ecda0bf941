"""Runs whole commands in other processes, and says what they cost."""

import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.sites import ROOT, Site, answers, free_port, wait_for

MEGABYTE = 1024**2
# A child's peak memory starts from its parent's, so a small process stands in between.
_MEASURING = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


@dataclass(frozen=True, slots=True)
class Cost:
    seconds: float
    peak_megabytes: float


def cost_of(command: Sequence[str | Path], environment: Mapping[str, str] | None = None) -> Cost:
    done = subprocess.run(
        [sys.executable, "-S", "-c", _MEASURING, *command],
        cwd=ROOT,
        env=environment,
        capture_output=True,
        text=True,
    )
    if done.returncode:
        raise RuntimeError(f"{command} failed:\n{done.stderr}")
    seconds, peak = map(float, done.stdout.split())
    return Cost(seconds, peak * (1 if sys.platform == "darwin" else 1024) / MEGABYTE)


def run(site: Site, *arguments: str | Path) -> Cost:
    return cost_of([sys.executable, "-m", "publicweave", *arguments], site.environment)


def prepared_site(home: Path, database_url: str = "") -> Site:
    """An empty site with its tables made, which happens once in a site's life and so is never timed."""
    site = Site(home, {"DATABASE_URL": database_url, "REDIS_URL": ""})
    run(site, "migrate")
    return site


def database_bytes(site: Site) -> int:
    return sum(path.stat().st_size for path in site.home.glob("publicweave.sqlite3*"))


@contextmanager
def gunicorn(arguments: Sequence[str], health: str, environment: Mapping[str, str]) -> Iterator[str]:
    """One worker, which leaves a core for whatever sends the requests."""
    address = f"127.0.0.1:{free_port()}"
    command = [
        sys.executable,
        "-m",
        "gunicorn",
        "--workers",
        "1",
        "--bind",
        address,
        "--log-level",
        "warning",
    ]
    with subprocess.Popen([*command, *arguments], cwd=ROOT, env=environment) as process:
        try:
            wait_for(lambda: answers(f"http://{address}{health}"))
            yield f"http://{address}"
        finally:
            process.terminate()


@contextmanager
def web_server(site: Site) -> Iterator[str]:
    with gunicorn(["--config", "python:publicweave.gunicorn"], "/healthz", site.environment) as url:
        yield url
