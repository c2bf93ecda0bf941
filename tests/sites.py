"""A whole site, run through the real command in other processes."""

import hashlib
import json
import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

ROOT = Path(__file__).resolve().parent.parent
POSTGRES = os.environ.get("DATABASE_URL", "") if "postgres" in os.environ.get("DATABASE_URL", "") else ""


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(condition, seconds=120):
    """Poll until the condition gives something true, and return that."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


def answers(url):
    try:
        with urllib.request.urlopen(url, timeout=10) as response:
            return response.status == 200
    except urllib.error.HTTPError as error:
        error.close()
        return False
    except OSError:
        return False


def page(url):
    with urllib.request.urlopen(url, timeout=60) as response:
        return response.read().decode()


def database_name(home):
    return "site_" + hashlib.sha256(str(home).encode()).hexdigest()[:16]


def administer(statement):
    with psycopg.connect(POSTGRES, autocommit=True) as connection:
        connection.execute(statement)


@dataclass
class Site:
    home: Path
    variables: dict

    @classmethod
    def open(cls, home, **variables):
        url = urlsplit(POSTGRES)._replace(path=f"/{database_name(home)}").geturl() if POSTGRES else ""
        return cls(home, {"DATABASE_URL": url} | variables)

    @classmethod
    def create(cls, home, like=None, **variables):
        """A site on the same kind of database as the tests: empty, or a copy of one that is not running."""
        site = cls.open(home, **variables)
        home.mkdir(parents=True, exist_ok=True)
        if like:
            shutil.copytree(like.home, home, dirs_exist_ok=True)
        if POSTGRES:
            site.drop()
            template = database_name(like.home) if like else "template1"
            administer(f"CREATE DATABASE {database_name(home)} TEMPLATE {template}")
        return site

    def drop(self):
        if POSTGRES:
            administer(f"DROP DATABASE IF EXISTS {database_name(self.home)} WITH (FORCE)")

    @property
    def environment(self):
        own = {"PUBLICWEAVE_HOME": str(self.home), "DJANGO_SETTINGS_MODULE": "publicweave.settings"}
        inherited = {name: value for name, value in os.environ.items() if name != "DJANGO_ALLOW_ASYNC_UNSAFE"}
        return inherited | own | self.variables

    def start(self, *arguments, **options):
        command = [sys.executable, "-m", "publicweave", *map(str, arguments)]
        return subprocess.Popen(command, cwd=ROOT, env=self.environment, encoding="utf-8", **options)

    def run(self, *arguments, status=0, stdin=""):
        """Run a command, and check its exit status."""
        pipe = subprocess.PIPE
        with self.start(*arguments, stdin=pipe, stdout=pipe, stderr=pipe) as process:
            out, err = process.communicate(stdin)
        assert process.returncode == status, err
        return subprocess.CompletedProcess(arguments, process.returncode, out, err)

    def json(self, *arguments):
        return json.loads(self.run(*arguments, "--json").stdout)

    def python(self, code):
        """Run code with the site's database at hand, and return what it prints."""
        return self.run("shell", "--no-imports", "-c", code).stdout

    @contextmanager
    def running(self, *arguments, **options):
        """A command that goes on until the block ends."""
        with self.start(*arguments, **options) as process:
            try:
                yield process
            finally:
                process.kill()

    @contextmanager
    def web_server(self):
        """The pages alone, with no worker."""
        port = free_port()
        command = [
            sys.executable,
            "-m",
            "waitress",
            f"--listen=127.0.0.1:{port}",
            "publicweave.wsgi:application",
        ]
        with subprocess.Popen(command, cwd=ROOT, env=self.environment) as process:
            try:
                wait_for(lambda: answers(f"http://127.0.0.1:{port}/healthz"))
                yield f"http://127.0.0.1:{port}"
            finally:
                process.terminate()
