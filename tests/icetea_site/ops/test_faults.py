"""Jobs and corrections keep coming while every part of a real site is broken in turn."""

import json
import random
import shutil
import sqlite3
import threading
import time
from contextlib import closing, contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import psutil
import pytest
from redis import Redis, RedisError

from tests.site import command, serving, wait_for

JOBS = 200
TIMEOUT = 15
QUICK = {"ICETEA_TASK_LEASE": "6", "ICETEA_TASK_TIMEOUT": str(TIMEOUT), "ICETEA_THREADS": "1"}


@contextmanager
def moody_engine():
    """A LibreTranslate server that hangs or fails when its `mood` says so."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            texts = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["q"]
            mood = server.mood
            server.asked.append(mood)
            if mood == "hangs":
                server.released.wait()
            with suppress(OSError):
                self.send_response(200 if mood == "works" else 400)
                self.end_headers()
                answer = {"translatedText": ["المتجر مغلق اليوم."] * len(texts), "error": "No."}
                self.wfile.write(json.dumps(answer).encode())

        def log_message(self, *args):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.mood, server.asked, server.released = "works", [], threading.Event()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.released.set()
            server.shutdown()


def children(site, role):
    def is_one(child):
        with suppress(psutil.Error):
            return any(role == word or word.endswith(f"/{role}") for word in words(child))

    def words(child):
        return " ".join(child.cmdline()).split()

    return wait_for(lambda: list(filter(is_one, psutil.Process(site.process.pid).children())))


def query(site, sql):
    with closing(sqlite3.connect(site.home / "icetea.sqlite3", timeout=20)) as database:
        return database.execute(sql).fetchall()


def faults(site, rng):
    def kill(role):
        with suppress(psutil.NoSuchProcess):
            rng.choice(children(site, role)).kill()

    def wipe_redis():
        with suppress(RedisError):
            Redis.from_url((site.home / "redis_url").read_text()).flushall()

    def corrupt_index():
        for file in (site.home / "index").rglob("*"):
            with suppress(OSError):
                file.write_bytes(rng.randbytes(200))

    return [
        lambda: kill("worker"),
        lambda: kill("worker"),
        lambda: kill("web"),
        lambda: kill("redis-server"),
        wipe_redis,
        wipe_redis,
        corrupt_index,
        lambda: shutil.rmtree(site.home / "index", ignore_errors=True),
    ]


@pytest.fixture
def troubled(home):
    with moody_engine() as engine:
        add = (
            "from translation.models.engines import ConfiguredEngine as E; "
            "E.objects.create(name='moody', kind='libretranslate', languages=['ar'], "
            f"address='http://127.0.0.1:{engine.server_port}')"
        )
        command(home, "shell", "--command", add)
        with (
            serving(home, "--workers", "2", **QUICK) as site,
            httpx.Client(base_url=f"{site.url}/api/v1/", timeout=120) as api,
        ):
            yield site, api, engine


def acknowledged(api, route, body):
    """The answer, or None if the web process died with the request in hand."""
    try:
        response = api.post(route, json=body)
    except httpx.TransportError:
        return None
    return response.raise_for_status().json()


def settled(site):
    active = "SELECT count(*) FROM translation_part WHERE status IN ('queued', 'running')"
    wait_for(lambda: query(site, active) == [(0,)], 600)


def test_every_job_ends_once_and_every_correction_is_kept(troubled):
    site, api, engine = troubled
    rng = random.Random(1)
    schedule = dict(zip(rng.sample(range(10, JOBS - 10), 8), faults(site, rng), strict=True))
    moods = {40: "hangs", 50: "works", 120: "fails", 140: "works"}
    accepted, corrected = [], {}
    for number in range(JOBS):
        if number in schedule:
            threading.Timer(rng.random() / 20, schedule[number]).start()
        if number in moods:
            wait_for(lambda: engine.mood in engine.asked)
            engine.mood = moods[number]
        body = {
            "text": f"The ATM kept card {number}.",
            "engine": "compact" if number % 4 else "moody",
        }
        if job := acknowledged(api, "jobs", body):
            accepted.append(job["id"])
        if number % 5 == 4:
            job, meaning = rng.choice(accepted), f"amber tea machine {number}"
            corrected.pop(job, None)
            answer = {"abbreviation": "ATM", "expansion": meaning}
            if acknowledged(api, f"jobs/{job}/corrections", answer):
                corrected[job] = meaning
    settled(site)

    endings = {job: api.get(f"jobs/{job}").json() for job in accepted}
    failed = [job for job, ending in endings.items() if ending["status"] != "finished"]
    assert len(accepted) >= JOBS - 2
    assert failed
    assert all(endings[job]["status"] == "failed" and endings[job]["error"] for job in failed)
    assert {endings[job]["options"]["engine"] for job in failed} == {"moody"}

    # The hung calls now return to attempts that were given up, and must change nothing.
    record = "SELECT id, status, ended FROM translation_part ORDER BY id"
    before = query(site, record)
    engine.released.set()
    time.sleep(2)
    assert query(site, record) == before

    for job in failed:
        api.post(f"jobs/{job}/retry").raise_for_status()
    settled(site)
    for job in accepted:
        [sentence] = api.get(f"jobs/{job}/result").json()["sentences"]
        assert sentence["translation"]
        if job in corrected:
            assert corrected[job] in sentence["candidates"]["ETC"]["source"]
    retrieved = {"text": "ATM is a networking protocol.", "ranker": "retrieval"}
    [mention] = api.post("expand", json=retrieved).json()["mentions"]
    assert mention["expansion"].lower() == "asynchronous transfer mode"
    assert wait_for(lambda: httpx.get(f"{site.url}/health").is_success)
    assert "kept card" not in site.log.read_text()


def test_a_long_job_is_shared_and_resumes_without_redoing_finished_sentences(troubled):
    site, api, _ = troubled
    text = " ".join(f"The old shop by the river sold {n} books last year." for n in range(400))
    job = api.post("jobs", json={"text": text, "engine": "compact"}).json()["id"]
    running = "SELECT count(*) FROM translation_part WHERE status = 'running'"
    done = "SELECT position, translated FROM translation_sentence WHERE translated IS NOT NULL"
    wait_for(lambda: query(site, running) == [(2,)] and query(site, done))
    for worker in children(site, "worker"):
        worker.kill()
    before = query(site, done)
    settled(site)
    assert api.get(f"jobs/{job}").json()["status"] == "finished"
    assert 0 < len(before) < 400
    assert set(before) < set(query(site, done))
