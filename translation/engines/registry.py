"""The engines that this site offers. Every call reads the database, so a change counts at once."""

import os
import sys
import threading
from dataclasses import dataclass

from django.conf import settings

from translation.core.engines import local
from translation.core.engines.base import Engine, EngineError
from translation.core.engines.chat import Chat
from translation.core.engines.compact import CompactEngine
from translation.core.engines.deepl import DeepL
from translation.core.engines.libretranslate import LibreTranslate
from translation.core.engines.managed import Managed
from translation.core.engines.server import ServerEngine, on_this_machine
from translation.engines import files
from translation.models.engines import COMPACT, ConfiguredEngine

Kind = ConfiguredEngine.Kind
_SERVERS: dict[str, type[ServerEngine]] = {
    Kind.LIBRETRANSLATE: LibreTranslate,
    Kind.DEEPL: DeepL,
    Kind.CHAT: Chat,
}

#: By name, the settings that an engine was loaded with, and the engine.
_loaded: dict[str, tuple[tuple[object, ...], Engine]] = {}
_loading = threading.Lock()


@dataclass(frozen=True)
class Offer:
    """An engine for one language, as a page describes it without loading it."""

    name: str
    label: str
    language: str
    remote: bool = False
    gist_only: bool = False


def offers() -> list[Offer]:
    """Arabic and French come first, and each language's default before its other engines."""
    return _offers(_rows())


def resolve(name: str, language: str) -> Offer:
    """An empty name means the language's default. Raises ValueError with a message for users."""
    return _choose(offers(), name, language)


def engine(name: str, language: str, *, confidential: bool = False) -> Engine:
    """Loaded once for each process, and again when its settings change. Raises `EngineError`."""
    rows = _rows()
    # A job is checked when it is accepted, but its engine can change while it waits.
    try:
        offer = _choose(_offers(rows), name, language)
    except ValueError as error:
        raise EngineError(str(error)) from error
    if confidential and offer.remote:
        raise EngineError(f"The text is confidential, and {offer.label} may send it away.")
    row = rows[offer.name]
    source = (row.kind, row.folder, row.address, row.model, row.key)
    state = (*source, row.remote, row.placeholder, *row.languages)
    with _loading:
        for gone in _loaded.keys() - rows.keys():
            del _loaded[gone]
        if row.name not in _loaded or _loaded[row.name][0] != state:
            _loaded[row.name] = state, Managed(build(row))
        return _loaded[row.name][1]


def notes(name: str, language: str) -> list[str]:
    """What a user should know before relying on this engine."""
    offer = resolve(name, language)
    found = []
    if offer.gist_only:
        found.append(
            "The compact engine gives only the gist. "
            f"For a better one, run: ./run install_engine {language}"
        )
    if offer.remote:
        leaves = "may" if on_this_machine(_rows()[offer.name].address) else "will"
        found.append(f"Your text {leaves} leave this machine: it is sent to {offer.label}.")
    return found


def threads() -> int:
    """Given 0, CTranslate2 obeys OMP_NUM_THREADS, but without that it stops at four."""
    if settings.THREADS > 0 or "OMP_NUM_THREADS" in os.environ:
        return max(int(settings.THREADS), 0)
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def build(row: ConfiguredEngine) -> Engine:
    """The bare engine, with no cache or retries."""
    built: Engine
    if row.name == COMPACT:
        built = CompactEngine(threads=threads())
    elif row.kind != Kind.LOCAL:
        built = _SERVERS[row.kind](
            row.address, name=row.name, languages=(*row.languages,), key=row.key, model=row.model
        )
    elif files.fetch(row.folder):
        built = local.load(files.folder(row.folder), name=row.name, threads=threads())
    else:
        raise EngineError(
            f"The files of the engine {row.name} are missing. "
            f"To install it again, run: ./run install_engine {row.model} --name {row.name}"
        )
    built.placeholder, built.remote = row.placeholder, row.remote
    return built


def _rows() -> dict[str, ConfiguredEngine]:
    compact = ConfiguredEngine(name=COMPACT, kind=Kind.LOCAL, languages=["ar"], gist_only=True)
    return {row.name: row for row in (compact, *ConfiguredEngine.objects.filter(enabled=True))}


def _offers(rows: dict[str, ConfiguredEngine]) -> list[Offer]:
    def order(offer: Offer) -> tuple[object, ...]:
        row, code = rows[offer.name], offer.language
        nearest = (offer.remote, offer.remote and not on_this_machine(row.address))
        return code not in ("ar", "fr"), code, code not in row.default_for, *nearest

    every = (
        Offer(row.name, _label(row), language, row.remote, row.gist_only)
        for row in rows.values()
        for language in row.languages
    )
    return sorted(every, key=order)


def _label(row: ConfiguredEngine) -> str:
    if row.name == COMPACT:
        return "Compact (built in)"
    return row.name if row.kind == Kind.LOCAL else f"{row.name} ({row.get_kind_display()})"


def _choose(everything: list[Offer], name: str, language: str) -> Offer:
    fitting = [offer for offer in everything if offer.language == language]
    if not fitting:
        known = ", ".join(sorted({offer.language for offer in everything}))
        raise ValueError(
            f"No engine translates into “{language}”. This site offers: {known}. "
            "An administrator can add a language, in the admin or with: ./run install_engine CODE"
        )
    for offer in fitting:
        if name in ("", offer.name):
            return offer
    known = ", ".join(offer.name for offer in fitting)
    raise ValueError(f"No engine named “{name}” translates into “{language}”. Choose: {known}.")
