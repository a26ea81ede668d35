"""The core's records as JSON, and back.

Jobs keep these for good, so a record may gain a field with a default, but never lose or rename one
without a migration.
"""

from functools import cache
from typing import Any, TypeVar, cast

from pydantic import TypeAdapter

T = TypeVar("T")


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def dump(kind: Any, value: object) -> Any:
    return _adapter(kind).dump_python(value, mode="json")


def load(kind: type[T], data: Any) -> T:
    """Raises ValueError when the data have another shape."""
    value: T = _adapter(cast(Any, kind)).validate_python(data)
    return value
