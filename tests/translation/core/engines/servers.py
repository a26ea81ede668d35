"""A local server that follows the protocols of LibreTranslate, DeepL and chat servers."""

import json
import threading
import time
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "s3cret-key:fx"
#: Models that behave as OpenAI's reasoning models and Ollama's thinking models do.
CHAT_MODELS = ("reasoning", "thinking", "always-thinking")


@dataclass
class Server:
    #: From English sentences and a language to translations.
    translate: object
    url: str = ""
    #: Each request's path, headers and body.
    requests: list = field(default_factory=list)
    #: What the next requests get instead: a status, a body and headers, or seconds of silence.
    faults: list = field(default_factory=list)
    #: While this holds, every request gets a 429 with no Retry-After.
    refuse_while: object = bool

    def answer(self, path, headers, raw):
        body = json.loads(raw or "{}")
        self.requests.append((path, headers, body))
        if self.refuse_while():
            return 429, {"error": "Slowdown: 20 per 1 minute"}
        if self.faults:
            fault = self.faults.pop(0)
            return fault if isinstance(fault, tuple) else time.sleep(fault)
        if path == "/languages":
            return 200, [{"code": "en", "name": "English", "targets": ["de", "en", "fr"]}]
        if path == "/translate":
            if body.get("api_key") != KEY:
                return 403, {"error": "Invalid API key"}
            return 200, {"translatedText": self.translate(body["q"], body["target"])}
        if path == "/v2/translate":
            if headers["Authorization"] != f"DeepL-Auth-Key {KEY}":
                return 403, {"message": "Forbidden"}
            if len(raw) > 128 * 1024 or len(body["text"]) > 50:
                return 413, {"message": "Too large"}
            texts = self.translate(body["text"], body["target_lang"].lower())
            return 200, {"translations": [{"text": text} for text in texts]}
        if path == "/v1/chat/completions":
            if headers["Authorization"] != f"Bearer {KEY}":
                return 401, {"error": {"message": f"Incorrect key: {headers['Authorization']}"}}
            if quirk := _quirk(body):
                return quirk
            instruction, *_, text = (message["content"] for message in body["messages"])
            [output] = self.translate([text], "fr" if "French" in instruction else "de")
            return 200, chat_reply(output)
        return 404, {"error": "Not Found"}


def _quirk(body):
    def refusal(message):
        return 400, {"error": {"message": message}}

    model = body["model"]
    if model == "reasoning":
        if "max_tokens" in body:
            return refusal(
                "Unsupported parameter: 'max_tokens' is not supported with this model. "
                "Use 'max_completion_tokens' instead."
            )
        if "temperature" in body:
            return refusal("Unsupported value: 'temperature' does not support 0 with this model.")
        if body["messages"][0]["role"] == "system":
            return refusal("Unsupported value: 'messages[0].role' does not support 'system'.")
    if model in ("reasoning", "always-thinking") and "reasoning_effort" in body:
        return refusal("Unsupported value: 'reasoning_effort' does not support 'none'.")
    tokens = body.get("max_tokens") or body.get("max_completion_tokens")
    needed = {"thinking": 10**6}.get(model, 3000)
    if model in CHAT_MODELS and "reasoning_effort" not in body and tokens < needed:
        return 200, chat_reply("", "length")


def chat_reply(text, reason="stop"):
    return {"choices": [{"message": {"content": text}, "finish_reason": reason}]}


@contextmanager
def serving(translate):
    server = Server(translate)

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            raw = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            if answer := server.answer(self.path, self.headers, raw):
                status, body, *more = answer
                self.send_response(status)
                for header in {"Content-Type": "application/json", **dict(*more)}.items():
                    self.send_header(*header)
                self.end_headers()
                self.wfile.write(json.dumps(body).encode())

        do_GET = do_HEAD = do_POST

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as http:
        server.url = f"http://127.0.0.1:{http.server_port}"
        threading.Thread(target=http.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            http.shutdown()
