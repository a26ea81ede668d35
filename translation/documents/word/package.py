"""The zip archive of a DOCX. Parts that hold no text are copied as they are."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from translation.documents import limits
from translation.documents.limits import DocumentError
from translation.documents.safe_xml import Element, parse_xml, to_bytes

_NOT_WORD = "This file is named .docx, but it is not a Word document. Give it the right extension."
_CHUNK = 1 << 20


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except DocumentError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError) as error:
        raise DocumentError(
            "This DOCX is damaged or incomplete. Open it in a word processor and save it again."
        ) from error


class Package:
    def __init__(self, data: bytes) -> None:
        _check_container(data)
        with _refusing_damage():
            self._archive = zipfile.ZipFile(io.BytesIO(data))
            self._entries = {entry.filename: entry for entry in self._archive.infolist()}
            self._check_entries()
        self._parsed: dict[str, Element] = {}
        self._xml_bytes = self._tags = 0
        if "[Content_Types].xml" not in self._entries:
            raise DocumentError(_NOT_WORD)
        self._types = {
            name: item.get("ContentType", "")
            for item in self._parse("[Content_Types].xml")
            if (name := item.get("PartName", "").lstrip("/")) in self._entries
        }

    def _check_entries(self) -> None:
        entries = self._entries.values()
        if any(entry.flag_bits & 1 for entry in entries):
            raise DocumentError(limits.PASSWORD)
        # Other methods unpack without a bound, and Word uses none of them.
        if any(e.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for e in entries):
            raise NotImplementedError
        size = sum(entry.file_size for entry in entries)
        limits.check_megabytes(size, limits.MAX_UNPACKED_BYTES, "MB when unpacked")
        for entry in entries:
            # Damage to any part is found now, not after the translation has been made.
            with self._archive.open(entry) as stream:
                while stream.read(_CHUNK):
                    pass

    def _read(self, name: str) -> bytes:
        with self._archive.open(self._entries[name]) as stream:
            # With no size given, an entry that lies about its own is unpacked whole.
            return stream.read(self._entries[name].file_size)

    def _parse(self, name: str) -> Element:
        self._xml_bytes += self._entries[name].file_size
        limits.check_megabytes(self._xml_bytes, limits.MAX_XML_BYTES, "MB of XML when unpacked")
        data = self._read(name)
        self._tags += data.count(b"<")
        limits.check(self._tags, limits.MAX_TAGS, "XML tags")
        return parse_xml(data, "a DOCX")

    def names(self, kind: str) -> list[str]:
        """The parts whose content type ends so."""
        return sorted(name for name, said in self._types.items() if said.endswith(f"{kind}+xml"))

    def parts(self, kind: str) -> list[Element]:
        """The trees of those parts. Changes to them are saved."""
        for name in self.names(kind):
            if name not in self._parsed:
                self._parsed[name] = self._parse(name)
        return [self._parsed[name] for name in self.names(kind)]

    def body(self) -> Element:
        for root in self.parts("wordprocessingml.document.main"):
            return root
        raise DocumentError(_NOT_WORD)

    def to_bytes(self) -> bytes:
        output = io.BytesIO()
        with zipfile.ZipFile(output, "w") as archive:
            for name in self._entries:
                data = to_bytes(self._parsed[name]) if name in self._parsed else self._read(name)
                archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
        return output.getvalue()


def _check_container(data: bytes) -> None:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        if "WordDocument".encode("utf-16-le") in data:
            raise DocumentError("This is an old Word file (.doc). Open it and save it as .docx.")
        raise DocumentError(limits.PASSWORD)
    if not data.startswith(b"PK"):
        raise DocumentError(_NOT_WORD)
    # Counted before the archive is opened, which makes an object for each.
    limits.check(data.count(b"PK\x01\x02"), limits.MAX_PARTS, "packed parts")
