"""What every engine needs and none has of its own: size limits, batches, retries and a cache."""

import hashlib
import re
import threading
from collections.abc import Iterator, MutableMapping, Sequence

from cachetools import TTLCache
from more_itertools import constrained_batches, sliced
from tenacity import RetryCallState, Retrying, retry_if_exception, stop_after_attempt

from icetea_site.base.tasks import stopping
from translation.core import languages
from translation.core.checks import check_output, check_phrase
from translation.core.engines import splitting
from translation.core.engines.base import Engine, EngineError

#: The cache is small and forgets soon, so that the text of a deleted job does not linger in it.
_CACHE_CHARACTERS = 2_000_000
_CACHE_SECONDS = 600
_FIRST_WAIT, _LONGEST_WAIT = 1.0, 30.0
#: No request, tokenizer or database takes these.
_UNFIT = re.compile("[\0\ud800-\udfff]")


class Managed(Engine):
    def __init__(self, engine: Engine, *, attempts: int = 4) -> None:
        self.name = engine.name
        self.languages = engine.languages
        self.remote = engine.remote
        self.placeholder = engine.placeholder
        self.limits = engine.limits
        self._engine = engine
        self._attempts = attempts
        self._cache: MutableMapping[bytes, str] = TTLCache(
            _CACHE_CHARACTERS, _CACHE_SECONDS, getsizeof=len
        )
        self._lock = threading.Lock()

    def translate(self, sentences: Sequence[str], language: str) -> list[str]:
        if language not in self.languages:
            raise EngineError(f"The engine {self.name} does not translate into “{language}”.")
        limits = self.limits
        split = [list(_parts(_UNFIT.sub("", s), limits.sentence_characters)) for s in sentences]
        with self._lock:
            done = {p: self._cache.get(_key(p, language), "") for parts in split for p in parts}
        missing = [part for part, output in done.items() if not output]
        for batch in constrained_batches(missing, limits.characters, limits.sentences):
            for part, output in zip(batch, self._ask(batch, language), strict=True):
                done[part] = _UNFIT.sub("", output).strip()
                self._remember(part, done[part], language)
        return [_joined([done[part] for part in parts]) for parts in split]

    def _ask(self, batch: Sequence[str], language: str) -> list[str]:
        # After a cancellation, nothing more of the text may be sent.
        stopping.pause()
        retrying = Retrying(
            retry=retry_if_exception(lambda error: isinstance(error, EngineError) and error.retry),
            stop=stop_after_attempt(self._attempts),
            wait=_back_off,
            sleep=stopping.pause,
            reraise=True,
        )
        outputs = retrying(self._engine.translate, batch, language)
        if len(outputs) != len(batch):
            raise EngineError(
                f"The engine {self.name} returned {len(outputs)} translations "
                f"for {len(batch)} sentences."
            )
        return outputs

    def _remember(self, source: str, output: str, language: str) -> None:
        if len(output) > _CACHE_CHARACTERS or output in ("", source):
            return
        check = check_phrase if len(source.split()) < 8 else check_output
        if not check(source, output, languages.get(language)):
            with self._lock:
                self._cache[_key(source, language)] = output


def _key(source: str, language: str) -> bytes:
    return hashlib.sha256(f"{language} {source}".encode()).digest()


def _parts(sentence: str, longest: int) -> Iterator[str]:
    """A blank sentence has no parts, and a word that is too long is cut anywhere."""
    for part, mark in splitting.split(sentence, lambda text: len(text) <= longest):
        yield from filter(None, map(str.strip, sliced(part + mark, longest)))


def _joined(outputs: list[str]) -> str:
    # With a part missing, the rest would pass for the whole sentence.
    return " ".join(outputs) if all(outputs) else ""


def _back_off(state: RetryCallState) -> float:
    error = state.outcome.exception() if state.outcome else None
    asked = error.wait if isinstance(error, EngineError) else 0
    return min(max(_FIRST_WAIT * 2.0 ** (state.attempt_number - 1), asked), _LONGEST_WAIT)
