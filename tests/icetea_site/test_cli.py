"""Commands that read a site refuse to create one."""

import sqlite3
import sys

import pytest

from icetea_site import cli
from icetea_site.base import environment


@pytest.mark.parametrize(
    "line",
    ["backup a.zip", "export_glossary a.csv", "export_annotations", "create_key admin", "doctor",
     "changepassword admin"],
)  # fmt: skip
@pytest.mark.parametrize("database", ["", "sqlite:///elsewhere.sqlite3"])
def test_a_refusal_names_the_variables_and_leaves_nothing(tmp_path, monkeypatch, line, database):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ICETEA_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("DATABASE_URL", database)
    monkeypatch.setattr(sys, "argv", ["icetea", *line.split()])
    monkeypatch.setattr("django.setup", lambda: pytest.fail("the settings would make a home"))
    with pytest.raises(SystemExit, match=r"no ICE-TEA site.*ICETEA_HOME and DATABASE_URL"):
        cli.main()
    assert list(tmp_path.iterdir()) == []


def test_a_database_without_tables_is_no_site(tmp_path, monkeypatch):
    monkeypatch.setenv("ICETEA_HOME", str(tmp_path))
    database = sqlite3.connect(tmp_path / "icetea.sqlite3")
    assert not environment.site_exists()
    database.execute("CREATE TABLE django_migrations (id)")
    database.close()
    assert environment.site_exists()
