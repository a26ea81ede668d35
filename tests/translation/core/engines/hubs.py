"""A local server that offers folders as huggingface.co offers repositories."""

import hashlib
import json
import re
import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Hub:
    #: By repository name. Any other is refused, as behind a firewall.
    folders: dict = field(default_factory=dict)
    url: str = ""
    #: Each request's repository and revision.
    asked: list = field(default_factory=list)
    #: Weights are held back until this is set.
    go: threading.Event = field(default_factory=threading.Event)

    def answer(self, path):
        route = r"(?:/api/models)?/(.+?/.+?)(?:/(revision|tree|resolve)/([^/?]+)/?([^?]*))?(\?.*)?"
        name, kind, revision, file, _ = re.fullmatch(route, path).groups()
        self.asked.append((name, revision))
        if name not in self.folders:
            return 403, b"{}", {}
        folder, commit = self.folders[name], revision if len(revision or "") == 40 else "a" * 40
        if kind == "resolve":
            content = (folder / file).read_bytes()
            return (
                200,
                content,
                {"ETag": hashlib.sha1(content).hexdigest(), "X-Repo-Commit": commit},
            )
        files = [
            {"type": "file", "path": f.name, "size": f.stat().st_size, "oid": "b" * 40}
            for f in folder.iterdir()
        ]
        return (
            200,
            json.dumps(files if kind == "tree" else {"id": name, "sha": commit}).encode(),
            {},
        )


@contextmanager
def serving():
    hub = Hub()
    hub.go.set()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, content, headers = hub.answer(self.path)
            self.send_response(status)
            for header in {"Content-Length": len(content), **headers}.items():
                self.send_header(*header)
            self.end_headers()
            if self.command == "GET":
                half = len(content) // 2
                self.wfile.write(content[:half])
                if self.path.endswith((".bin", ".safetensors")):
                    hub.go.wait(120)
                self.wfile.write(content[half:])

        do_HEAD = do_GET

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as http:
        hub.url = f"http://127.0.0.1:{http.server_port}"
        threading.Thread(target=http.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield hub
        finally:
            hub.go.set()
            http.shutdown()
