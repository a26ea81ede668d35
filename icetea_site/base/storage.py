"""The database's files: saying plainly when they fail, and clearing deleted text from them."""

import errno
import sqlite3
from contextlib import closing
from typing import Any

from django.db import InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

FULL = "The server's disk is full, so nothing was changed. Try again when there is room."
AWAY = "The database does not answer, so nothing was changed. Try again in a moment."
POSTGRESQL_DISK_FULL = "53100"


def explain(error: BaseException) -> str:
    """Empty for an error that is not the storage's."""
    cause: Any = error.__cause__
    if (
        (isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT))
        or getattr(cause, "sqlite_errorname", "") in ("SQLITE_FULL", "SQLITE_IOERR_SHMSIZE")
        or getattr(cause, "sqlstate", "") == POSTGRESQL_DISK_FULL
    ):
        return FULL
    return AWAY if isinstance(error, OperationalError | InterfaceError) else ""


def scrub() -> None:
    """Empty SQLite's write-ahead log, which still holds what was deleted."""
    if connection.vendor == "sqlite":
        # It holds up writers while it waits, so it gives way to a long reader such as `backup`.
        with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=0.5)) as database:
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def fault_response(request: HttpRequest, error: Exception) -> HttpResponse | None:
    if not (message := explain(error)):
        return None
    status = 507 if message == FULL else 503
    if "HX-Request" in request.headers:
        return HttpResponse(message, status=status, content_type="text/plain; charset=utf-8")
    if "text/html" in request.headers.get("Accept", ""):
        # Without the request, whose user and session are in that database.
        return HttpResponse(render_to_string("500.html", {"reason": message}), status=status)
    return JsonResponse({"error": message}, status=status)


class StorageFaultMiddleware(MiddlewareMixin):
    process_exception = staticmethod(fault_response)
