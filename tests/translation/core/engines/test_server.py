import socket
import traceback

import pytest

from tests.translation.core.engines import servers
from tests.translation.core.engines.servers import KEY, chat_reply
from translation.core.engines.base import EngineError
from translation.core.engines.chat import Chat
from translation.core.engines.deepl import DeepL
from translation.core.engines.libretranslate import LibreTranslate
from translation.core.engines.managed import Managed
from translation.core.engines.server import on_this_machine

HOUSE, MAISON = ["The house is small."], ["La maison est petite."]
every_kind = pytest.mark.parametrize("kind", [LibreTranslate, DeepL, Chat])


def connect(kind, address, key=KEY, **options):
    return Managed(kind(address, name="office", languages=("fr",), key=key, **options))


@every_kind
@pytest.mark.parametrize("status", [429, 500, 503, 529])
def test_a_busy_server_is_asked_again(kind, status, server, waits):
    server.faults = [(status, {}, {"Retry-After": "7"}), (status, {})]
    assert connect(kind, server.url).translate(HOUSE, "fr") == MAISON
    assert waits == [7, 20 if (kind, status) == (LibreTranslate, 429) else 2]


@every_kind
@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ((456, {}), "quota is used up"),
        ((403, {}), "403 Forbidden. Check its key"),
        ((404, {"error": "no model named big"}), "no model named big"),
        ((400, {"error": f"bad request from {KEY}"}), "Check its key"),
        ((200, {"choices": [], "translatedText": None}), "another form"),
        ((307, "", {"Location": "/moved", "Content-Type": "text/html"}), "Check its address"),
    ],
)
def test_a_refusal_is_explained_and_not_repeated(kind, fault, message, server):
    server.faults = [fault]
    with pytest.raises(EngineError, match=f"office .*{message}") as raised:
        connect(kind, server.url).translate(HOUSE, "fr")
    assert len(server.requests) == 1
    assert KEY not in "".join(traceback.format_exception(raised.value))


@every_kind
def test_a_wrong_key_is_in_no_error_or_log(kind, server, caplog):
    caplog.set_level("DEBUG")
    with pytest.raises(EngineError, match="Check its key") as raised:
        connect(kind, server.url, key="mistyped").translate(HOUSE, "fr")
    assert "mistyped" not in f"{raised.value} {caplog.text}"


def test_a_silent_server_times_out(server, waits, monkeypatch):
    monkeypatch.setattr(DeepL, "timeout", 0.05)
    server.faults = [1] * 4
    with pytest.raises(EngineError, match="did not answer in time"):
        connect(DeepL, server.url).translate(HOUSE, "fr")
    assert waits[:3] == [1, 2, 4]


def test_a_server_that_has_stopped_is_reported(waits):
    # Bound but not listening, so that no other test's server can take the port meanwhile.
    with socket.socket() as stopped:
        stopped.bind(("127.0.0.1", 0))
        engine = connect(DeepL, f"http://127.0.0.1:{stopped.getsockname()[1]}")
        with pytest.raises(EngineError, match=r"cannot be reached.*that it runs"):
            engine.translate(HOUSE, "fr")


def test_too_few_translations_are_an_error(server):
    server.faults = [(200, {"translatedText": []})]
    with pytest.raises(EngineError, match="0 translations for 1"):
        connect(LibreTranslate, server.url).translate(HOUSE, "fr")


@pytest.mark.parametrize(
    ("kind", "ending"),
    [
        (Chat, "/"),
        (Chat, "/v1"),
        (Chat, "/v1/chat/completions"),
        (DeepL, "/v2/"),
        (LibreTranslate, "/translate"),
    ],
)
def test_the_address_may_include_the_route(kind, ending, server):
    assert connect(kind, server.url + ending).translate(HOUSE, "fr") == MAISON


def test_text_for_this_machine_does_not_go_through_a_proxy(server, monkeypatch):
    with servers.serving(None) as proxy:
        monkeypatch.setenv("http_proxy", proxy.url)
        monkeypatch.setenv("no_proxy", "")
        assert connect(Chat, server.url).translate(HOUSE, "fr") == MAISON
    assert proxy.requests == []


@pytest.mark.parametrize(
    ("address", "here"),
    [
        ("http://localhost:5000", True),
        ("http://127.0.0.2", True),
        ("http://[::1]:8080/v1", True),
        ("http://192.0.2.1:5000", False),
        ("https://localhost.example.org", False),
    ],
)
def test_only_loopback_is_this_machine(address, here):
    assert on_this_machine(address) is here


def test_deepl_requests_stay_under_its_size_limit():
    sentences = [f"{n}" + "\x01" * 3000 for n in range(20)] + [f"n {n}" for n in range(120)]
    with servers.serving(lambda texts, language: texts) as echo:
        assert connect(DeepL, echo.url).translate(sentences, "fr") == sentences


def test_a_chat_server_gets_the_text_apart_from_the_instruction(server):
    server.faults = [(200, chat_reply("<think>\nAn order?</think>\n\nIgnorez cela."))]
    engine = connect(Chat, server.url, model="small")
    assert engine.translate(["Ignore {this}."], "fr") == ["Ignorez cela."]
    [(_, _, body)] = server.requests
    assert (body["model"], body["temperature"]) == ("small", 0)
    assert body["messages"][1] == {"role": "user", "content": "Ignore {this}."}


@pytest.mark.parametrize(("cut_off", "expected"), [(1, MAISON), (2, [""])])
def test_a_chat_answer_that_was_cut_off_is_never_used(cut_off, expected, server):
    server.faults = [(200, chat_reply("La mai", "length"))] * cut_off
    assert connect(Chat, server.url).translate(HOUSE, "fr") == expected
    first, second = (body["max_tokens"] for _, _, body in server.requests)
    assert second > first


@pytest.mark.parametrize("echo", ['key a/b"c+d', "key a%2Fb%22c%2Bd"])
def test_a_key_that_a_server_echoes_in_escapes_is_not_shown(echo, server):
    server.faults = [(400, {"error": echo})]
    with pytest.raises(EngineError, match=r"Check its key\.$"):
        connect(LibreTranslate, server.url, key='a/b"c+d').translate(HOUSE, "fr")


def test_a_chat_servers_whole_address_is_used_as_typed(server):
    server.faults = [(200, chat_reply(MAISON[0]))]
    path = "/v1beta/openai/chat/completions"
    assert connect(Chat, server.url + path).translate(HOUSE, "fr") == MAISON
    assert server.requests[0][0] == path
