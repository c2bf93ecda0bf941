"""Private PostgreSQL and Redis servers on loopback.

`python -m tests.services COMMAND…` runs a command with DATABASE_URL naming a new, throwaway cluster.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from redis import Redis, RedisError

from tests.sites import free_port, wait_for


def postgres_programs():
    """The folder of the server's programs, which Debian keeps off the PATH; None if there is none."""
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True), shutil.which("initdb")]
    return Path(found[0]).parent if found[0] else None


class Postgres:
    def __init__(self, folder, durable):
        self.folder, self.port = folder, free_port()
        self.url = f"postgres://postgres@127.0.0.1:{self.port}/postgres"
        self.options = f"-p {self.port} -k {folder} -c listen_addresses=127.0.0.1 -c shared_buffers=256MB"
        if not durable:
            self.options += " -c fsync=off -c synchronous_commit=off -c full_page_writes=off"

    def run(self, program, *arguments, check=True):
        # The server refuses to run as root.
        user = "postgres" if os.geteuid() == 0 else None
        if user:
            shutil.chown(self.folder, user)
        command = [postgres_programs() / program, "-D", self.folder / "data", *arguments]
        subprocess.run(command, user=user, cwd=self.folder, check=check, stdout=subprocess.DEVNULL)

    def start(self):
        self.run("pg_ctl", "-w", "-l", self.folder / "log", "-o", self.options, "start")

    def stop(self):
        if (self.folder / "data" / "postmaster.pid").exists():
            self.run("pg_ctl", "-w", "-m", "immediate", "stop")


@contextmanager
def private_postgres(durable=False):
    with tempfile.TemporaryDirectory(prefix="publicweave-pg-") as folder:
        server = Postgres(Path(folder), durable)
        server.run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C.UTF-8", "--no-sync")
        server.start()
        try:
            yield server
        finally:
            server.stop()


class RedisServer:
    def __init__(self):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        wait_for(self.answers)

    def stop(self):
        self.process.kill()
        self.process.wait()

    def answers(self):
        try:
            with Redis.from_url(self.url) as client:
                return client.ping()
        except RedisError:
            return False


if __name__ == "__main__":
    with private_postgres() as postgres:
        status = subprocess.run(sys.argv[1:], env=os.environ | {"DATABASE_URL": postgres.url}).returncode
    sys.exit(status)
