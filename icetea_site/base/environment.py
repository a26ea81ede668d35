"""Reading the settings that need more than a cast."""

import ipaddress
import os
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

import dj_database_url
from django.core.exceptions import ImproperlyConfigured
from django.core.management.utils import get_random_secret_key
from filelock import FileLock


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


def database(own_file: Path) -> dict[str, Any]:
    if not (url := os.getenv("DATABASE_URL")):
        return {"ENGINE": "django.db.backends.sqlite3", "NAME": own_file}
    try:
        return dict(dj_database_url.parse(url))
    except ValueError as error:
        message = "DATABASE_URL must look like postgres://user:password@host/name."
        raise ImproperlyConfigured(message) from error


def time_zone() -> str:
    try:
        return ZoneInfo(os.getenv("ICETEA_TIME_ZONE") or "UTC").key
    except (KeyError, OSError, ValueError) as error:
        raise ImproperlyConfigured("ICETEA_TIME_ZONE must look like Africa/Cairo.") from error


def make_home(path: Path) -> Path:
    home = path.expanduser().absolute()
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
