"""`backup`, `restore` and `doctor`, and several hosts on one PostgreSQL and one Redis."""

import json
import shutil
import sqlite3
import subprocess
import tempfile
import zipfile
from contextlib import closing, contextmanager

import httpx
import pytest

from tests.site import MANAGE, command, environment, serving, wait_for
from tests.translation.core.engines.models import tiny

SUBTITLES = b"1\n00:00:01,000 --> 00:00:02,500\nThe QZR met today.\n"


def tables(backup):
    with zipfile.ZipFile(backup) as archive:
        names = [name for name in archive.namelist() if name.startswith("tables/")]
        return {name: list(map(json.loads, archive.open(name))) for name in names}


def translated(api, **request):
    job = api.post(**request).raise_for_status().json()["id"]
    wait_for(lambda: api.get(f"jobs/{job}").json()["status"] == "finished")
    return job


@contextmanager
def running(*arguments, **options):
    with subprocess.Popen(arguments, stdout=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def backup(site, tmp_path_factory):
    """Of a running site, with the id and the download of a file that it translated."""
    with httpx.Client(base_url=f"{site.url}/api/v1/", timeout=120) as api:
        job = translated(api, url="files", files={"file": ("news.srt", SUBTITLES)})
        download = api.get(f"jobs/{job}/download").content
    path = tmp_path_factory.mktemp("backup") / "site.zip"
    site.command("backup", path)
    return path, job, download


def test_a_backup_of_sqlite_serves_several_hosts_from_postgresql(backup, postgresql, tmp_path):
    path, old_job, old_download = backup
    web, worker, shared = tmp_path / "web", tmp_path / "worker", {"DATABASE_URL": postgresql()}
    assert "no ICE-TEA site" in command(web, "backup", "a.zip", check=False, **shared).stderr
    assert not web.exists()
    command(web, "restore", path, **shared)
    command(web, "backup", tmp_path / "again.zip", **shared)
    assert tables(tmp_path / "again.zip") == tables(path)

    with tempfile.TemporaryDirectory() as folder:
        shared["REDIS_URL"] = f"unix://{folder}/redis.sock"
        with (
            running("redis-server", "--port", "0", "--unixsocket", "redis.sock", cwd=folder),
            running(*MANAGE, "worker", env=environment(worker, **shared)),
            serving(web, "--workers", "0", "--web", "2", **shared) as site,
            httpx.Client(base_url=f"{site.url}/api/v1/", timeout=120) as api,
        ):
            assert api.get(f"jobs/{old_job}/download").content == old_download
            # A file is analysed by the worker, whose home has only what the database gave it.
            (tmp_path / "new.csv").write_text("abbreviation,expansion,ar\nQZR,Quiet Zone,الهدوء")
            site.command("import_glossary", tmp_path / "new.csv")
            job = translated(api, url="files", files={"file": ("news.srt", SUBTITLES)})
            assert "الهدوء" in api.get(f"jobs/{job}/download").text
            site.command("install_engine", tiny("opus-mt-en-fr"))
            asked = {"text": "The school opened in 1998.", "language": "fr"}
            job = translated(api, url="jobs", json=asked)
            assert "école" in api.get(f"jobs/{job}/download").text
            assert list(worker.glob("engines/*/model.bin"))


def test_restoring_refuses_a_damaged_file_and_a_database_in_use(backup, home, tmp_path):
    damaged = tmp_path / "damaged.zip"
    damaged.write_bytes(backup[0].read_bytes()[:5000])
    assert "is damaged" in command(home, "restore", damaged, "--replace", check=False).stderr
    assert "--replace" in command(home, "restore", backup[0], check=False).stderr
    assert "United Nations" in command(home, "expand", stdin="The UN met.").stdout


def test_a_killed_restore_can_be_repeated_and_brings_the_secret_key(backup, site, tmp_path):
    log = tmp_path / "icetea.sqlite3-wal"
    with running(*MANAGE, "restore", backup[0], env=environment(tmp_path)) as process:
        wait_for(lambda: log.exists() and log.stat().st_size > 2**21)
        process.kill()
    assert process.returncode < 0
    assert command(tmp_path, "restore", backup[0]).stderr == ""
    key = tmp_path / "secret_key"
    assert key.read_text() == (site.home / "secret_key").read_text()
    assert key.stat().st_mode & 0o077 == 0


def test_a_backup_of_the_first_release_replaces_a_site_unless_it_is_damaged(home, tmp_path):
    def restore(members, **variables):
        with zipfile.ZipFile(path := tmp_path / "old.zip", "w") as archive:
            manifest = {"format": 1, "migrations": [["expansion", "0001_initial"]]}
            for name, content in {"manifest.json": json.dumps(manifest), **members}.items():
                archive.writestr(name, content)
        return command(home, "restore", path, "--replace", check=False, **variables).stderr

    def abbreviations():
        with closing(sqlite3.connect(home / "icetea.sqlite3")) as database:
            return database.execute("SELECT count(*) FROM expansion_abbreviation").fetchone()[0]

    table, row = "tables/expansion_abbreviation.jsonl", '{"id": 1, "text": "UN", "key": "UN"}\n'
    assert "is damaged" in restore({table: row * 2})
    assert abbreviations() > 1000
    assert "holds no secret key" in restore({table: row})
    assert abbreviations() == 1
    assert "ICETEA_SECRET_KEY is not" in restore({"secret_key": "one"}, ICETEA_SECRET_KEY="other")


def test_doctor_finds_a_running_site_well(site):
    findings = site.command("doctor").stdout
    for part in ("database", "Redis", "workers", "index", "engine compact", "language model (ar)"):
        assert f"ok      {part}" in findings


def test_doctor_says_how_to_mend_redis_and_the_database(home):
    shutil.copyfile(__file__, home / "icetea.sqlite3")
    done = command(home, "doctor", check=False, REDIS_URL=f"unix://{home}/none.sock")
    assert done.returncode == 1
    assert "Restore a backup" in done.stdout
    assert "Start Redis" in done.stdout
