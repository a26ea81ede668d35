"""A throw-away PostgreSQL server. `python -m tests.postgresql COMMAND` runs tests against one."""

import itertools
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

import psycopg


def program(name):
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    found = debian[-1] if debian else shutil.which(name)
    assert found, "These tests need PostgreSQL; `./run test` installs it."
    return found


@contextmanager
def postgresql_server():
    with tempfile.TemporaryDirectory(prefix="icetea-pg-") as folder:
        # PostgreSQL refuses to run as root.
        user = "postgres" if os.geteuid() == 0 else None
        if user:
            shutil.chown(folder, user)

        def run(name, *arguments):
            command = [program(name), "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        numbers = itertools.count()

        def new_database():
            name = f"icetea{next(numbers)}"
            with psycopg.connect(host=folder, user="postgres", autocommit=True) as server:
                server.execute(f"CREATE DATABASE {name}")
            return f"postgres://postgres@{quote(folder, safe='')}/{name}"

        run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-sync")
        options = f"-k {folder} -c listen_addresses= -c fsync=off"
        run("pg_ctl", "-l", f"{folder}/log", "-o", options, "start")
        try:
            yield new_database
        finally:
            run("pg_ctl", "-m", "immediate", "stop")


if __name__ == "__main__":
    with postgresql_server() as make:
        environment = {**os.environ, "ICETEA_TEST_DATABASE_URL": make()}
        sys.exit(subprocess.call(sys.argv[1:], env=environment))
