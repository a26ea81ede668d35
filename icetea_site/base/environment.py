"""Reading the settings that need more than a cast."""

import ipaddress
import os
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

import dj_database_url
from django.core.exceptions import ImproperlyConfigured
from django.core.management.utils import get_random_secret_key
from filelock import FileLock
from platformdirs import user_data_dir
from pydantic import TypeAdapter


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def whole_number(name: str, default: int, least: int = 0) -> int:
    value = os.environ.get(name, "").strip() or str(default)
    if not value.isdecimal() or int(value) < least:
        raise ImproperlyConfigured(f"{name} must be a whole number, {least} or more.")
    return int(value)


def switch(name: str, default: bool) -> bool:
    try:
        return TypeAdapter(bool).validate_python(os.environ.get(name, "").strip() or default)
    except ValueError as error:
        raise ImproperlyConfigured(f"{name} must be 1 or 0.") from error


def networks(name: str) -> list[ipaddress.IPv4Network | ipaddress.IPv6Network]:
    try:
        return [ipaddress.ip_network(n) for n in os.getenv(name, "").replace(",", " ").split()]
    except ValueError as error:
        raise ImproperlyConfigured(f"{name} must look like 10.0.0.5,172.18.0.0/16.") from error


def home_path() -> Path:
    return Path(os.getenv("ICETEA_HOME") or user_data_dir("icetea")).expanduser().absolute()


def database() -> dict[str, Any]:
    if not (url := os.getenv("DATABASE_URL")):
        return {"ENGINE": "django.db.backends.sqlite3", "NAME": home_path() / "icetea.sqlite3"}
    try:
        return dict(dj_database_url.parse(url))
    except ValueError as error:
        message = "DATABASE_URL must look like postgres://user:password@host/name."
        raise ImproperlyConfigured(message) from error


def site_exists() -> bool:
    """Whether the database holds a site. Unlike loading the settings, this creates nothing.

    A database that is damaged or does not answer counts as one, so that its error gets reported.
    """
    given = database()
    if given["ENGINE"].endswith("sqlite3"):
        if not Path(given["NAME"]).exists():
            return False
        try:
            with closing(sqlite3.connect(given["NAME"])) as file:
                return bool(file.execute("PRAGMA table_info(django_migrations)").fetchall())
        except sqlite3.Error:
            return True
    import psycopg

    login = {name.lower(): given[name] for name in ("USER", "PASSWORD", "HOST", "PORT")}
    login = {name: value for name, value in login.items() if value} | given.get("OPTIONS", {})
    try:
        with psycopg.connect(dbname=given["NAME"], **login) as server:
            return server.execute("SELECT to_regclass('django_migrations')").fetchone() != (None,)
    except psycopg.Error:
        return True


def site_location() -> str:
    """In words, and without a password."""
    if os.getenv("DATABASE_URL"):
        return f"the database {database()['NAME']}"
    return str(home_path())


def time_zone() -> str:
    try:
        return ZoneInfo(os.getenv("ICETEA_TIME_ZONE") or "UTC").key
    except (KeyError, OSError, ValueError) as error:
        raise ImproperlyConfigured("ICETEA_TIME_ZONE must look like Africa/Cairo.") from error


def make_home() -> Path:
    home = home_path()
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"ICETEA_HOME {home}: {error.strerror}.") from error
    if not os.access(home, os.W_OK):
        raise ImproperlyConfigured(f"ICETEA_HOME {home} is not writable.")
    return home


def stored_secret_key(home: Path) -> str:
    """This installation's own key, made on first use."""
    path = home / "secret_key"
    with FileLock(home / "secret_key.lock"):
        path.touch(mode=0o600)
        if not path.stat().st_size:
            path.write_text(get_random_secret_key())
    return path.read_text()


def store_secret_key(home: Path, secret: str) -> None:
    """Written aside and renamed, so that a killed process leaves no half of a key."""
    partial = home / "secret_key.new"
    partial.touch(mode=0o600)
    partial.write_text(secret)
    partial.replace(home / "secret_key")
