"""`backup`, `restore` and `doctor`, and several hosts on one PostgreSQL and one Redis."""

import json
import shutil
import subprocess
import tempfile
import zipfile
from contextlib import contextmanager

import httpx
import pytest

from tests.site import MANAGE, command, environment, serving, wait_for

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


def test_restoring_refuses_a_damaged_file_and_a_database_in_use(backup, home, tmp_path):
    damaged = tmp_path / "damaged.zip"
    damaged.write_bytes(backup[0].read_bytes()[:5000])
    assert "is damaged" in command(home, "restore", damaged, "--replace", check=False).stderr
    assert "--replace" in command(home, "restore", backup[0], check=False).stderr
    assert "United Nations" in command(home, "expand", stdin="The UN met.").stdout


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
