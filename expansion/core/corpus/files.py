"""Find the files of a corpus, and open them through compression and archives."""

import io
import tarfile
import zipfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path, PurePath
from typing import IO, Any, cast

from xopen import xopen

from expansion.core.corpus.formats import read_stream
from expansion.core.corpus.records import CorpusError, Source

_COMPRESSED = {".gz", ".bz2", ".xz", ".zst"}


def read_sources(
    paths: Iterable[str | Path], progress: Callable[[int, int], object] = lambda done, total: None
) -> Iterator[Source]:
    """Every document in these files and folders. `progress` hears how many bytes are read."""
    roots = [Path(path) for path in paths]
    for root in roots:
        if not root.exists():
            raise CorpusError(f"{root}: there is no such file or folder")
    done, total = 0, 0
    path = Path()
    try:
        total = sum(file.stat().st_size for file in _files(roots))
        for path in _files(roots):
            with path.open("rb") as file:
                for source in _unpack(path, file):
                    yield source
                    if file.seekable():
                        progress(done + file.tell(), total)
            done += path.stat().st_size
            progress(done, total)
    except ValueError as error:
        raise CorpusError(f"{path}: {error}") from error
    except PermissionError as error:
        raise CorpusError(f"{error.filename}: there is no permission to read it") from error
    # Each decompressor that xopen may choose has an error class of its own.
    except Exception as error:
        raise CorpusError(f"{path}: the file is damaged or cut short ({error})") from error


def _files(paths: Iterable[Path]) -> Iterator[Path]:
    for path in paths:
        if path.is_dir():
            # A link to a folder could lead round in a circle.
            yield from _files(
                child
                for child in sorted(path.iterdir())
                if not _hidden(child.name)
                and (child.is_file() or (child.is_dir() and not child.is_symlink()))
            )
        else:
            yield path


def _hidden(name: str) -> bool:
    """Whether a file is an operating system's or a tool's, and so no part of the corpus."""
    parts = PurePath(name).parts
    return any(p.startswith(".") or p in {"__MACOSX", "Thumbs.db", "desktop.ini"} for p in parts)


def _unpack(path: PurePath, file: IO[bytes]) -> Iterator[Source]:
    suffixes = [suffix.lower() for suffix in path.suffixes]
    if suffixes[-1:] == [".zip"]:
        with zipfile.ZipFile(file) as folder:
            for item in folder.infolist():
                if item.flag_bits & 1:
                    raise ValueError("the archive is encrypted; unpack it first")
                if not item.is_dir() and not _hidden(item.filename):
                    yield from _member(item.filename, folder.open(item))
    elif ".tar" in suffixes[-2:] or suffixes[-1:] == [".tgz"]:
        with tarfile.open(fileobj=_decompressed(file), mode="r|") as archive:
            for member in archive:
                if member.isfile() and not _hidden(member.name):
                    yield from _member(member.name, cast(IO[bytes], archive.extractfile(member)))
    else:
        yield from _read(path, file)


def _member(name: str, file: IO[bytes]) -> Iterator[Source]:
    try:
        yield from _read(PurePath(name), file)
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from error


def _read(path: PurePath, file: IO[bytes]) -> Iterator[Source]:
    name = path.with_suffix("") if path.suffix.lower() in _COMPRESSED else path
    return read_stream(name, io.BufferedReader(_decompressed(file)))


def _decompressed(file: IO[bytes]) -> Any:
    return xopen(cast(io.BufferedReader, file), "rb", threads=0)
