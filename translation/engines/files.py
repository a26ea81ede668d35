"""Installed engines' files. A site's hosts share no disk, so the files go through the database."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from django.conf import settings
from django.db import transaction
from filelock import FileLock

from translation.core.engines.conversion import fingerprint
from translation.models import ConfiguredEngine, EnginePiece

_BYTES_IN_A_PIECE = 8 * 2**20


def folder(name: str) -> Path:
    return Path(settings.HOME, "engines", name)


@contextmanager
def staging(name: str) -> Iterator[Path]:
    """The place for a folder that is being made. Whatever is left there is removed."""
    staged = folder(f"{name}.partial")
    staged.parent.mkdir(exist_ok=True)
    with FileLock(folder(f"{name}.lock")):
        # What a process left that was killed.
        shutil.rmtree(staged, ignore_errors=True)
        try:
            yield staged
        finally:
            shutil.rmtree(staged, ignore_errors=True)


def keep(staged: Path) -> str:
    """Give a finished folder its place, and return its name."""
    name = fingerprint(staged)
    target = folder(name)
    # The same model may be there already, and at work. Only a damaged copy gives way.
    if not target.is_dir() or fingerprint(target) != name:
        shutil.rmtree(target, ignore_errors=True)
        staged.rename(target)
    publish(name)
    return name


def publish(name: str) -> None:
    if not settings.SEVERAL_HOSTS or EnginePiece.objects.filter(folder=name).exists():
        return
    with transaction.atomic():
        # Of two hosts that publish at once, the second waits here, and then replaces the first's.
        list(ConfiguredEngine.objects.filter(folder=name).select_for_update())
        EnginePiece.objects.filter(folder=name).delete()
        for path in folder(name).iterdir():
            with path.open("rb") as file:
                for content in iter(partial(file.read, _BYTES_IN_A_PIECE), b""):
                    EnginePiece.objects.create(folder=name, file=path.name, content=content)


def fetch(name: str) -> bool:
    """Whether this host has the files, if need be after copying them from the database."""
    if not name or folder(name).is_dir():
        return bool(name)
    with staging("fetching") as staged:
        if not folder(name).is_dir():
            staged.mkdir()
            for piece in EnginePiece.objects.filter(folder=name).defer("content"):
                with (staged / Path(piece.file).name).open("ab") as file:
                    file.write(EnginePiece.objects.get(pk=piece.pk).content)
            if fingerprint(staged) == name:
                staged.rename(folder(name))
    return folder(name).is_dir()


def discard(name: str) -> None:
    """Those of an engine that was replaced or deleted, unless another still uses them."""
    if name and not ConfiguredEngine.objects.filter(folder=name).exists():
        EnginePiece.objects.filter(folder=name).delete()
        shutil.rmtree(folder(name), ignore_errors=True)
