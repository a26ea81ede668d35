"""The zip archive of an Office file. Parts that are never parsed are copied as they are."""

import io
import posixpath
import zipfile
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import unquote

from translation.documents import limits
from translation.documents.limits import DocumentError
from translation.documents.safe_xml import Element, parse_xml, to_bytes

_CHUNK = 1 << 20
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError)


@dataclass(frozen=True)
class Kind:
    program: str
    noun: str
    extension: str
    #: How the content type of its main part ends.
    main: str
    #: What a file of the program's old binary format calls its main stream.
    old_stream: str

    @property
    def mistaken(self) -> str:
        what = f"{self.program} {self.noun}"
        return (
            f"This file is named {self.extension}, but it is not {'an' if what[0] == 'E' else 'a'} "
            f"{what}. Give it the right extension, or save it as {self.extension}."
        )

    @property
    def damaged(self) -> str:
        name = self.extension[1:].upper()
        return f"This {name} is damaged or incomplete. Open it in {self.program} and save it again."


DOCUMENT = Kind("Word", "document", ".docx", "wordprocessingml.document.main", "WordDocument")
PRESENTATION = Kind(
    "PowerPoint", "presentation", ".pptx", "presentationml.presentation.main", "PowerPoint Document"
)
WORKBOOK = Kind("Excel", "workbook", ".xlsx", "spreadsheetml.sheet.main", "Workbook")


class Package:
    def __init__(self, data: bytes, kind: Kind) -> None:
        _check_container(data, kind)
        self._kind = kind
        try:
            self._archive = zipfile.ZipFile(io.BytesIO(data))
            self._entries = {entry.filename: entry for entry in self._archive.infolist()}
            self._check_entries()
        except DocumentError:
            raise
        except _DAMAGE as error:
            raise DocumentError(kind.damaged) from error
        self._names = {_key(name): name for name in self._entries}
        self._parsed: dict[str, Element] = {}
        self._relations: dict[str, Element] = {}
        self._xml_bytes = self._tags = 0
        if "[content_types].xml" not in self._names:
            raise DocumentError(kind.mistaken)
        types = self._parse(self._names["[content_types].xml"]).iterchildren("{*}*")
        self._types = {}
        for item in types:
            said, extension = item.get("ContentType", ""), item.get("Extension")
            if name := self._names.get(_key(item.get("PartName", ""))):
                self._types[name] = said
            elif extension and said.endswith(f"{kind.main}+xml"):
                # Microsoft's own SDK states the main part's type for all parts that have none.
                self._types |= dict.fromkeys(self.related("", "officeDocument").values(), said)

    def _check_entries(self) -> None:
        entries = self._entries.values()
        if any(entry.flag_bits & 1 for entry in entries):
            raise DocumentError(limits.PASSWORD)
        # Other methods unpack without a bound, and Office uses none of them.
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
        return parse_xml(data, self._kind.extension[1:].upper())

    def names(self, kind: str) -> list[str]:
        """The parts whose content type ends so."""
        return sorted(name for name, said in self._types.items() if said.endswith(f"{kind}+xml"))

    def part(self, name: str) -> Element:
        """The tree of a part. Changes to it are saved."""
        if name not in self._parsed:
            self._parsed[name] = self._parse(name)
        return self._parsed[name]

    def parts(self, kind: str) -> list[Element]:
        return list(map(self.part, self.names(kind)))

    def main(self) -> str:
        for name in self.names(self._kind.main):
            return name
        raise DocumentError(self._kind.mistaken)

    def related(self, name: str, kind: str) -> dict[str, str]:
        """By the id of the relation, the parts that this one refers to as a `kind`."""
        folder, file = posixpath.split(name)
        if not (listing := self._names.get(_key(f"{folder}/_rels/{file}.rels"))):
            return {}
        if listing not in self._relations:
            self._relations[listing] = self._parse(listing)
        return {
            item.get("Id", ""): target
            for item in self._relations[listing].iterchildren("{*}*")
            if item.get("Type", "").endswith(kind)
            and (target := self._names.get(_key(posixpath.join(folder, item.get("Target", "")))))
        }

    def listed(self, name: str, entries: Iterable[Element]) -> dict[Element, str]:
        """The part that each entry of a list of slides or sheets refers to."""
        related, found = self.related(name, ""), dict[str, Element]()
        for entry in entries:
            key = next((value for said, value in entry.items() if said.endswith("}id")), None)
            if key and key not in related:
                raise DocumentError(self._kind.damaged)
            if key:
                found.setdefault(related[key], entry)
        return {entry: part for part, entry in found.items()}

    def to_bytes(self) -> bytes:
        output = io.BytesIO()
        with zipfile.ZipFile(output, "w") as archive:
            for name in self._entries:
                data = to_bytes(self._parsed[name]) if name in self._parsed else self._read(name)
                archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
        return output.getvalue()


def _key(name: str) -> str:
    """Names of parts are alike whatever their case, and however a program writes the path."""
    return posixpath.normpath(unquote(name).replace("\\", "/")).lstrip("/").lower()


def _check_container(data: bytes, kind: Kind) -> None:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        if kind.old_stream.encode("utf-16-le") in data:
            raise DocumentError(
                f"This is an old {kind.program} file ({kind.extension[:-1]}). "
                f"Open it and save it as {kind.extension}."
            )
        raise DocumentError(limits.PASSWORD)
    if not data.startswith(b"PK"):
        raise DocumentError(kind.mistaken)
    # Counted before the archive is opened, which makes an object for each.
    limits.check(data.count(b"PK\x01\x02"), limits.MAX_PARTS, "packed parts")
