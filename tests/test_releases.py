"""What each release stored opens whole, from its database and from its backup."""

import lzma

import httpx
import pytest

from tests.icetea_site.ops.test_backups import tables
from tests.releases.make import EDIT, HERE
from tests.site import command, serving, wait_for

pytestmark = pytest.mark.slow

RELEASES = sorted(path.stem for path in HERE.glob("*.zip"))
#: Columns that a migration has replaced. `forwards` gave way to `keeps_text_here`, tested below.
REPLACED = {"forwards"}
ADDRESSES = [
    "/jobs/",
    "/account/",
    "/annotate/settled/",
    "/annotate/dashboard/",
    "/admin/expansion/change/",
    "/admin/expansion/proposal/",
]
OPEN_EVERY_PAGE = f"""
from django.test import Client
user, client = User.objects.get(username="translator"), Client(headers={{"host": "localhost"}})
user.groups.set(Group.objects.all())
client.force_login(user)
for address in {ADDRESSES} + [job.get_absolute_url() for job in Job.objects.all()]:
    assert client.get(address).status_code == 200, address
job = Job.objects.get(filename="")
assert client.get(job.get_absolute_url() + "?tab=report").status_code == 200
assert Share.objects.count() == Job.objects.count() == 2
assert Remembered.objects.get().target == {EDIT!r}
assert ConfiguredEngine.objects.get().remote
assert Correction.objects.get().expansion == "Quiet Zone Register"
"""


def unpack(release, home):
    packed = (HERE / f"{release}.sqlite3.xz").read_bytes()
    (home / "icetea.sqlite3").write_bytes(lzma.decompress(packed))


@pytest.mark.parametrize("release", RELEASES)
@pytest.mark.parametrize("source", ["database", "backup"])
def test_no_row_or_value_is_lost(release, source, tmp_path):
    if source == "database":
        unpack(release, tmp_path)
    else:
        command(tmp_path, "restore", HERE / f"{release}.zip")
    command(tmp_path, "backup", tmp_path / "now.zip")
    now = tables(tmp_path / "now.zip")
    for table, rows in tables(HERE / f"{release}.zip").items():
        for row in rows:
            row = {name: value for name, value in row.items() if name not in REPLACED}
            assert any(row.items() <= kept.items() for kept in now[table]), (table, row)


@pytest.mark.parametrize("release", RELEASES)
def test_the_work_of_every_role_is_still_in_use(release, tmp_path):
    unpack(release, tmp_path)
    key = command(tmp_path, "create_key", "translator").stdout.strip()
    stored = tables(HERE / f"{release}.zip")["tables/translation_job.jsonl"]
    with (
        serving(tmp_path) as site,
        httpx.Client(base_url=site.url, headers={"Authorization": f"Bearer {key}"}) as api,
    ):
        files = [api.get(f"/api/v1/jobs/{job['id']}/download").text for job in stored]
        assert sorted((EDIT in text, "-->" in text) for text in files) == [(0, 1), (1, 0)]
        assert all(api.get(f"/api/v1/jobs/{job['id']}/result").is_success for job in stored)
        entries = api.get("/api/v1/glossary?abbreviation=QZR").json()
        assert "سجل المناطق الهادئة" in [entry["terms"]["ar"]["full"] for entry in entries]
        site.python(OPEN_EVERY_PAGE)

        job = next(f"/api/v1/jobs/{job['id']}" for job in stored if not job["filename"])
        api.post(f"{job}/corrections", json={"abbreviation": "XVK", "expansion": "valley club"})
        wait_for(lambda: api.get(job).json()["status"] == "finished")
        assert "valley club" in api.get(f"{job}/result").text
        assert EDIT in api.get(f"{job}/download").text
        assert api.get(f"{job}/sharing").json()["goes_with_it"]
