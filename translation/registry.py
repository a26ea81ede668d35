"""The engines that this site offers."""

from dataclasses import dataclass
from functools import cache

from translation.core.engines.base import Engine
from translation.core.engines.compact import CompactEngine


@dataclass(frozen=True)
class Offer:
    """An engine for one language, as a page describes it without loading it."""

    name: str
    label: str
    language: str
    remote: bool = False
    gist_only: bool = False


def offers() -> list[Offer]:
    """Each language's default comes before its other engines."""
    return [Offer("compact", "Compact (built in)", "ar", gist_only=True)]


def resolve(name: str, language: str) -> Offer:
    """An empty name means the language's default. Raises ValueError with a message for users."""
    everything = offers()
    fitting = [offer for offer in everything if offer.language == language]
    if not fitting:
        known = ", ".join(sorted({offer.language for offer in everything}))
        raise ValueError(f"No engine translates into “{language}”. This site offers: {known}.")
    for offer in fitting:
        if name in ("", offer.name):
            return offer
    known = ", ".join(offer.name for offer in fitting)
    raise ValueError(f"No engine named “{name}” translates into “{language}”. Choose: {known}.")


def engine(name: str, language: str) -> Engine:
    """Loaded once for each process."""
    resolve(name, language)
    return _compact()


@cache
def _compact() -> Engine:
    return CompactEngine()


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
        found.append(f"Your text will leave this machine: it is sent to {offer.label}.")
    return found
