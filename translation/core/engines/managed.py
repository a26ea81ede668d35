"""What every engine needs and none has of its own: size limits, batches, retries and a cache."""

import hashlib
import re
import threading
from collections.abc import Callable, Iterator, MutableMapping, Sequence
from contextvars import ContextVar
from copy import copy
from http import HTTPStatus
from typing import Self

from cachetools import TTLCache
from more_itertools import constrained_batches, sliced
from tenacity import RetryCallState, Retrying, retry_if_exception

from icetea_site.base.tasks import stopping
from translation.core import languages
from translation.core.checks import check_output, check_phrase
from translation.core.engines import splitting
from translation.core.engines.base import Brief, Engine, EngineError

#: The cache is small and forgets soon, so that the text of a deleted job does not linger in it.
_CACHE_CHARACTERS = 2_000_000
_CACHE_SECONDS = 600
_FIRST_WAIT, _LONGEST_WAIT = 1.0, 30.0
#: A limit on the rate is mostly counted over a minute, so its waits must add up to more than that.
_LONGEST_WAIT_FOR_A_RATE, _PATIENCE_WITH_A_RATE = 120.0, 2
#: No request, tokenizer or database takes these.
_UNFIT = re.compile("[\0\ud800-\udfff]")

#: Told why the work stands still, and "" when it goes on. A job shows this to its translator.
on_wait: ContextVar[Callable[[str], object]] = ContextVar("on_wait", default=lambda why: None)


class Managed(Engine):
    def __init__(self, engine: Engine, *, attempts: int = 4) -> None:
        self.name = engine.name
        self.languages = engine.languages
        self.remote = engine.remote
        self.placeholder = engine.placeholder
        self.limits = engine.limits
        self.reads_briefs = engine.reads_briefs
        self.reads_gender = engine.reads_gender
        self._engine = engine
        self._brief = Brief()
        self._attempts = attempts
        self._cache: MutableMapping[bytes, str] = TTLCache(
            _CACHE_CHARACTERS, _CACHE_SECONDS, getsizeof=len
        )
        self._lock = threading.Lock()

    def briefed(self, brief: Brief) -> Self:
        twin = copy(self)
        twin._engine, twin._brief = self._engine.briefed(brief), brief
        return twin

    def translate(self, sentences: Sequence[str], language: str) -> list[str]:
        if language not in self.languages:
            raise EngineError(f"The engine {self.name} does not translate into “{language}”.")
        limits = self.limits
        split = [list(_parts(_UNFIT.sub("", s), limits.sentence_characters)) for s in sentences]
        with self._lock:
            done = {
                p: self._cache.get(self._key(p, language), "") for parts in split for p in parts
            }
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
            stop=self._has_tried_enough,
            wait=_back_off,
            before_sleep=self._say_why,
            sleep=_sleep,
            reraise=True,
        )
        outputs = retrying(self._engine.translate, batch, language)
        if len(outputs) != len(batch):
            raise EngineError(
                f"The engine {self.name} returned {len(outputs)} translations "
                f"for {len(batch)} sentences."
            )
        return outputs

    def _say_why(self, state: RetryCallState) -> None:
        why = "allows only so many requests a minute" if _is_rate_limit(state) else "did not answer"
        on_wait.get()(
            f"The engine {self.name} {why}. Trying again in {state.upcoming_sleep:.0f} s."
        )

    def _remember(self, source: str, output: str, language: str) -> None:
        if len(output) > _CACHE_CHARACTERS or output in ("", source):
            return
        check = check_phrase if len(source.split()) < 8 else check_output
        if not check(source, output, languages.get(language)):
            with self._lock:
                self._cache[self._key(source, language)] = output

    def _key(self, source: str, language: str) -> bytes:
        return hashlib.sha256(ascii((language, source, self._brief)).encode()).digest()

    def _has_tried_enough(self, state: RetryCallState) -> bool:
        patience = _PATIENCE_WITH_A_RATE if _is_rate_limit(state) else 1
        return state.attempt_number >= self._attempts * patience


def _parts(sentence: str, longest: int) -> Iterator[str]:
    """A blank sentence has no parts, and a word that is too long is cut anywhere."""
    for part, mark in splitting.split(sentence, lambda text: len(text) <= longest):
        yield from filter(None, map(str.strip, sliced(part + mark, longest)))


def _joined(outputs: list[str]) -> str:
    # With a part missing, the rest would pass for the whole sentence.
    return " ".join(outputs) if all(outputs) else ""


def _fault(state: RetryCallState) -> EngineError:
    error = state.outcome.exception() if state.outcome else None
    return error if isinstance(error, EngineError) else EngineError("")


def _is_rate_limit(state: RetryCallState) -> bool:
    return _fault(state).status == HTTPStatus.TOO_MANY_REQUESTS


def _back_off(state: RetryCallState) -> float:
    growing = min(_FIRST_WAIT * 2.0 ** (state.attempt_number - 1), _LONGEST_WAIT)
    longest = _LONGEST_WAIT_FOR_A_RATE if _is_rate_limit(state) else _LONGEST_WAIT
    return min(max(growing, _fault(state).wait), longest)


def _sleep(seconds: float) -> None:
    stopping.pause(seconds)
    on_wait.get()("")
