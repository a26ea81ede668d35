"""What every operation of the API needs."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest

from translation.api.schemas import Error
from translation.jobs import Owner

TOO_LARGE = (
    f"The request is over the limit of {settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 2**20} MB, or has "
    "too many fields. Split the text, or send it as a file."
)


def owner(request: HttpRequest) -> Owner:
    found: Owner = request.auth  # type: ignore[attr-defined]
    return found


def answers(schema: Any, *errors: int, status: int = 200) -> dict[int, Any]:
    """An operation's answer and its own errors, beside those that any operation can give."""
    return {status: schema, **dict.fromkeys((400, 401, 403, 413, 429, *errors), Error)}
