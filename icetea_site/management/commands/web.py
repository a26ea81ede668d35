import socket
from argparse import ArgumentParser
from typing import Any

import waitress
from django.conf import settings
from django.core.management import BaseCommand

from translation.pipeline import admission


class Command(BaseCommand):
    help = "Run one web process alone, on the address in ICETEA_HOST. `serve` does this for you."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
        parser.add_argument("--socket", type=int, help="an inherited listening socket to use")

    def handle(self, *args: Any, **options: Any) -> None:
        from icetea_site.wsgi import application

        admission.warm()
        where: dict[str, Any] = {"host": settings.HOST, "port": options["port"]}
        if options["socket"] is not None:
            where = {"sockets": [socket.socket(fileno=options["socket"])]}
        waitress.serve(
            application,
            threads=16,
            connection_limit=500,
            asyncore_use_poll=True,
            max_request_body_size=settings.MAX_REQUEST_BYTES,
            # Kept, so that a request through a proxy is never taken for a local one.
            clear_untrusted_proxy_headers=False,
            **where,
        )
