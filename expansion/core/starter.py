"""The bundled starter glossary: xz-compressed JSON Lines, one entry a line."""

import hashlib
import json
import lzma
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from expansion.core.glossary import Entry, Expansion, Term

DATA = Path(__file__).parent.parent / "data"
PATH = DATA / "starter.jsonl.xz"


def read(path: Path = PATH) -> Iterator[Entry]:
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        for line in lines:
            fields = json.loads(line)
            contexts = tuple(fields.pop("contexts", ()))
            terms = {name: Term(**_tuples(term)) for name, term in fields.pop("terms", {}).items()}
            glossaries = frozenset(fields.pop("glossaries", ()))
            yield Entry(Expansion(**_tuples(fields), terms=terms, glossaries=glossaries), contexts)


def version(path: Path = PATH) -> str:
    """A digest that changes whenever the starter glossary does."""
    return hashlib.sha256(path.read_bytes()).hexdigest()[:16]


def write(entries: Iterable[Entry], path: Path = PATH) -> None:
    """Replace the file in one step, so that a reader never meets half of it."""
    draft = path.with_name(path.name + ".part")
    with lzma.open(draft, "wt", preset=4, encoding="utf-8", newline="\n") as file:
        for entry in entries:
            terms = {language: vars(term) for language, term in entry.expansion.terms.items()}
            plain = {"terms": terms, "glossaries": sorted(entry.expansion.glossaries)}
            fields = _filled({**vars(entry.expansion), **plain, "contexts": entry.contexts})
            file.write(json.dumps(fields, ensure_ascii=False, separators=(",", ":")) + "\n")
    draft.replace(path)


def _tuples(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: tuple(v) if isinstance(v, list) else v for name, v in fields.items()}


def _filled(fields: dict[str, Any]) -> dict[str, Any]:
    """Leave out empty values, which the records' defaults restore. False is kept."""
    return {
        name: _filled(value) if isinstance(value, dict) else value
        for name, value in fields.items()
        if value or value is False
    }
