"""A LibreTranslate server, or another ICE-TEA."""

from collections.abc import Sequence

from pydantic import BaseModel

from translation.core.engines.base import Limits
from translation.core.engines.server import ServerEngine


class _Translated(BaseModel):
    translatedText: list[str]


class _Language(BaseModel):
    code: str
    targets: list[str] = []


class LibreTranslate(ServerEngine):
    route = "/translate"
    # Public servers limit a request to about this much.
    limits = Limits(sentences=20, characters=2_000, sentence_characters=2_000)
    # It counts requests over a minute, and bans a client that it has had to refuse too often.
    rest = 20

    def translate(self, sentences: Sequence[str], language: str) -> list[str]:
        body = {"q": list(sentences), "source": "en", "target": language, "format": "text"}
        if self._key:
            body["api_key"] = self._key
        return self._request(self.route, _Translated, body).translatedText

    def offered(self) -> tuple[str, ...]:
        sources = self._request("/languages", list[_Language])
        targets = (code for source in sources if source.code == "en" for code in source.targets)
        return tuple(code for code in targets if code != "en")
