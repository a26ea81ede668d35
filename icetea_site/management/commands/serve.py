import os
import signal
import socket
import sys
import tempfile
import time
from argparse import ArgumentParser
from contextlib import ExitStack
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from icetea_site.ops.setup import create_first_admin, redis_program, say
from icetea_site.ops.supervisor import Child
from translation.engines import background

ICETEA = [sys.executable, "-m", "icetea_site"]


class Command(BaseCommand):
    help = "Start the web server, a worker and Redis. Ctrl-C stops them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default=settings.HOST, help="default: %(default)s")
        parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
        parser.add_argument("--workers", type=int, default=1, help="default: %(default)s")
        parser.add_argument("--web", type=int, default=1, help="web processes; default: 1")

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        listener = listen(host, port)
        create_first_admin()
        if news := background.on_start():
            say(news)
        for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(stop, lambda *_: sys.exit())
        with ExitStack() as stack:
            children = start(stack, listener, host, workers, options["web"])
            address, announced = listener.getsockname()[:2], False
            while True:
                for child in children:
                    child.revive()
                if not announced and (announced := is_ready(*address)):
                    shown = f"[{host}]" if ":" in host else host
                    url = settings.PUBLIC_URL or f"http://{shown}:{address[1]}"
                    say(f"ICE-TEA is ready at {url}/  (Ctrl-C stops it)")
                time.sleep(0.3)


def listen(host: str, port: int) -> socket.socket:
    """The socket stays with this process, so requests wait while the web server restarts."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, OverflowError) as error:
        raise CommandError(
            f"Cannot listen on {host}, port {port}: {error}. Try another --port or --host."
        ) from error


def start(
    stack: ExitStack, listener: socket.socket, host: str, workers: int, web: int
) -> list[Child]:
    source = str(Path(__file__).resolve().parents[3])
    environment = {
        **os.environ,
        "ICETEA_HOST": host,
        "PYTHONPATH": os.pathsep.join(filter(None, [source, os.environ.get("PYTHONPATH")])),
    }
    children = []

    def add(name: str, command: list[str], *inherit: int) -> None:
        children.append(Child(name, command, environment, inherit))
        stack.callback(children[-1].stop)

    program = redis_program()
    if not settings.REDIS_URL and program:
        # Not under the home: a socket's path may be only about 100 bytes long.
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="icetea-"))
        environment["REDIS_URL"] = f"unix://{folder}/redis.sock"
        settings.PRIVATE_REDIS_NOTE.write_text(environment["REDIS_URL"])
        stack.callback(settings.PRIVATE_REDIS_NOTE.unlink, missing_ok=True)
        private = ["--port", "0", "--unixsocket", f"{folder}/redis.sock", "--dir", folder]
        add("Redis server", [program, *private, "--save", "", "--logfile", "redis.log"])
    if environment.get("REDIS_URL"):
        if workers > 1:
            environment.setdefault("ICETEA_THREADS", str(max(1, (os.cpu_count() or 1) // workers)))
        for _ in range(workers):
            add("worker", [*ICETEA, "worker"])
    else:
        say("No Redis was found, so translations run in a thread of the web server.")
    for _ in range(web):
        add("web server", [*ICETEA, "web", "--socket", str(listener.fileno())], listener.fileno())
    return children


def is_ready(host: str, port: int) -> bool:
    own = HTTPConnection({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port, timeout=2)
    try:
        own.request("GET", "/health", headers={"Host": "localhost"})
        return own.getresponse().status == 200
    except OSError:
        return False
    finally:
        own.close()
