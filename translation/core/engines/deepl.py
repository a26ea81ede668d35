"""DeepL's API, version 2."""

import re
from collections.abc import Sequence

import httpx2
from pydantic import BaseModel

from translation.core.engines.base import Limits
from translation.core.engines.server import ServerEngine


class _Translation(BaseModel):
    text: str


class _Reply(BaseModel):
    translations: list[_Translation]


class DeepL(ServerEngine):
    route = "/v2/translate"
    # A request holds 128 KiB, and JSON takes up to six bytes for a character.
    limits = Limits(sentences=50, characters=20_000)

    def translate(self, sentences: Sequence[str], language: str) -> list[str]:
        body = {
            "text": list(sentences),
            "source_lang": "EN",
            "target_lang": language.upper(),
            "split_sentences": "0",
        }
        reply = self._request(self.route, _Reply, body, "DeepL-Auth-Key")
        return [translation.text for translation in reply.translations]

    def _advice(self, response: httpx2.Response) -> str:
        """A key on the other plan's address gets a 403, and only its message says so."""
        said = self._explanation(response)
        misdirected = response.status_code == 403 and re.search("(?i)endpoint|deepl.com", said)
        return said if misdirected else super()._advice(response)
