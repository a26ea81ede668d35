"""The `--jsonl` form of `expand` and `translate`: a JSON line in, a JSON line out."""

import json
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from pathlib import Path
from queue import SimpleQueue
from typing import Any, BinaryIO, TypeVar

from django.core.management import CommandError
from pydantic import BaseModel, Field, ValidationError

from icetea_site.base.text import decode

MAX_BATCH = 64
MAX_CHARACTERS = 2_000_000


class TextRequest(BaseModel, strict=True):
    text: str = Field(max_length=MAX_CHARACTERS)
    context: str | None = Field(None, max_length=MAX_CHARACTERS)


class ExpandRequest(TextRequest):
    start: int | None = None
    candidates: list[str] | None = Field(None, max_length=1000)


Request = TypeVar("Request", bound=TextRequest)


def parse(kind: type[Request], line: bytes) -> Request:
    """Raises ValueError, naming the field at fault."""
    try:
        return kind.model_validate_json(decode(line, "utf-8").text)
    except ValidationError as error:
        fault = error.errors()[0]
        raise ValueError(": ".join([*map(str, fault["loc"]), fault["msg"]])) from error


def _open(name: str) -> Any:
    try:
        return nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb")
    except OSError as error:
        raise CommandError(f"{name}: {error.strerror}.") from error


def texts(names: Sequence[str]) -> Iterator[str]:
    """Each file whole, or standard input."""
    for name in names or ["-"]:
        with _open(name) as file:
            try:
                yield decode(file.read()).text
            except ValueError as error:
                raise CommandError(f"{name}: {error}") from error


def batches(names: Sequence[str]) -> Iterator[list[bytes]]:
    """Lines, as many at a time as have arrived: a caller may wait for each answer."""
    for name in names or ["-"]:
        with _open(name) as file:
            yield from _batches(file)


def _batches(file: BinaryIO) -> Iterator[list[bytes]]:
    arrived: SimpleQueue[bytes] = SimpleQueue()
    room = threading.Semaphore(2 * MAX_BATCH)

    def read() -> None:
        # On its own handle: a thread blocked on sys.stdin's would stop Python from exiting.
        with open(file.fileno(), "rb", closefd=False) as own:
            for line in own:
                room.acquire()
                arrived.put(line)
        arrived.put(b"")

    threading.Thread(target=read, daemon=True).start()
    while True:
        batch = [arrived.get()]
        while len(batch) < MAX_BATCH and not arrived.empty():
            batch.append(arrived.get())
        room.release(len(batch))
        if any(batch):
            yield list(filter(None, batch))
        if not batch[-1]:
            return


def write(answer: dict[str, Any]) -> None:
    # Unicode's own line breaks are escaped, since some readers split on them.
    line = json.dumps(answer, ensure_ascii=False).translate(
        {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}
    )
    print(line, flush=True)
