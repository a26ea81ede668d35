"""What the engines behind an HTTP server share."""

import ipaddress
from collections.abc import Mapping
from http.client import responses
from typing import Any, TypeVar
from urllib.parse import unquote, urlsplit

import httpx2
from pydantic import TypeAdapter, ValidationError

from translation.core.engines.base import Engine, EngineError

Reply = TypeVar("Reply")

_CONNECT_SECONDS = 5
_ADVICE = {
    401: "Check its key.",
    403: "Check its key.",
    429: "It is getting too many requests. Try again later.",
    456: "The account's quota is used up.",
}


def on_this_machine(address: str) -> bool:
    host = urlsplit(address).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def _words_of(body: Any) -> str:
    """What a server's JSON error says to people: `{"error": {"message": "…"}}` and the like."""
    if isinstance(body, dict):
        parts = (_words_of(body.get(name)) for name in ("message", "error", "detail"))
        return next(filter(None, parts), "")
    return body if isinstance(body, str) else ""


class ServerEngine(Engine):
    #: The route that translates. The address may end with it, or with its beginning.
    route: str
    #: The seconds that it may take over one request.
    timeout: float = 60
    #: The seconds to wait after a 429 that has no Retry-After.
    rest: float = 0

    def __init__(
        self,
        address: str,
        *,
        name: str,
        languages: tuple[str, ...] = (),
        key: str = "",
        model: str = "",
    ) -> None:
        self.name = name
        self.languages = languages
        self.remote = not on_this_machine(address)
        self._key = key
        self._model = model
        self._address = address.rstrip("/")
        self.route = self._route_at(urlsplit(self._address).path)
        for step in reversed(self.route.split("/")[1:]):
            if urlsplit(self._address).path:
                self._address = self._address.removesuffix(f"/{step}")
        # Neither a proxy nor a redirect may take text that is meant for this machine off it.
        self._client = httpx2.Client(
            timeout=httpx2.Timeout(self.timeout, connect=_CONNECT_SECONDS),
            trust_env=self.remote,
            follow_redirects=False,
        )

    def offered(self) -> tuple[str, ...]:
        """The languages that the server translates English into, if it can be asked."""
        return ()

    def _route_at(self, path: str) -> str:
        return self.route

    def _request(
        self,
        route: str,
        shape: type[Reply],
        body: Mapping[str, Any] | None = None,
        authorization: str = "",
    ) -> Reply:
        """A POST if there is a body. No error quotes the request, which holds the key."""
        headers = {"Authorization": f"{authorization} {self._key}"}
        try:
            response = self._client.request(
                "POST" if body else "GET",
                self._address + route,
                json=body,
                headers=headers if authorization and self._key else None,
            )
        except httpx2.TimeoutException:
            raise self._error("did not answer in time.", retry=True) from None
        except (httpx2.HTTPError, httpx2.InvalidURL):
            advice = "Check its address, and that it runs."
            raise self._error(f"cannot be reached. {advice}", retry=True) from None
        if not response.is_success:
            raise self._refusal(response)
        try:
            return TypeAdapter(shape).validate_json(response.content)
        except ValidationError:
            raise self._error("gave an answer of another form. Check its address.") from None

    def _refusal(self, response: httpx2.Response) -> EngineError:
        status = response.status_code
        asked = response.headers.get("Retry-After", "")
        # OpenAI reports an empty account as too many requests, and waiting does not fill it.
        broke = status == 429 and "insufficient_quota" in response.text
        advice = _ADVICE[456] if broke else self._advice(response)
        return EngineError(
            f"The engine {self.name} answered {status} {responses.get(status, '')}".strip()
            + f". {advice}",
            retry=(status in (408, 429) or status >= 500) and not broke,
            wait=float(asked) if asked.isdecimal() else self.rest if status == 429 else 0,
            status=status,
        )

    def _advice(self, response: httpx2.Response) -> str:
        """A server's own words about a key are not shown, since some quote a part of it."""
        return _ADVICE.get(response.status_code) or self._explanation(response)

    def _explanation(self, response: httpx2.Response) -> str:
        try:
            said = _words_of(response.json())
        except (ValueError, RecursionError):
            said = ""
        if not said:
            return "Check its address." if response.status_code < 500 else "Try again later."
        # However the server has escaped the key's punctuation, its letters give it away.
        if self._key and _letters(self._key) in _letters(unquote(said)):
            return "Check its key."
        return f"It says: {said[:200]}"

    def _error(self, what: str, *, retry: bool = False) -> EngineError:
        return EngineError(f"The engine {self.name} {what}", retry=retry)
