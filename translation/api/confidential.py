"""A wish for confidentiality is honoured wherever a request makes it, and however it is typed."""

from collections.abc import Mapping
from typing import Any

_NO = ("", "0", "false", "f", "no", "n", "off", "none")


def asked(*fields: Mapping[str, Any]) -> bool:
    return any(
        name.lower() == "confidential" and str(value).lower() not in _NO
        for mapping in fields
        for name, value in mapping.items()
    )
