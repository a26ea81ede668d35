"""All settings, read from the environment. docs/server/configuration.md describes each variable."""

import os
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
from django.core.exceptions import ImproperlyConfigured

from icetea_site.base import logs
from icetea_site.base.environment import (
    database,
    is_loopback,
    make_home,
    networks,
    stored_secret_key,
    switch,
    time_zone,
    whole_number,
)

django_stubs_ext.monkeypatch()

HOME = make_home()
SECRET_KEY = os.getenv("ICETEA_SECRET_KEY") or stored_secret_key(HOME)
DEBUG = False

# Who may come in

#: The address that `serve` listens on, and the one that users type when a proxy stands between.
HOST = os.getenv("ICETEA_HOST") or "127.0.0.1"
PUBLIC_URL = os.getenv("ICETEA_URL", "").rstrip("/")
_public = urlsplit(PUBLIC_URL)
if PUBLIC_URL and (_public.scheme not in ("http", "https") or not _public.hostname or _public.path):
    raise ImproperlyConfigured("ICETEA_URL must look like https://icetea.example.org.")

#: The proxies whose X-Forwarded-For is believed. With ICETEA_URL alone, one on this machine is.
PROXIES = networks("ICETEA_PROXIES")

#: Only this machine can connect. `access.is_open` says when translating then needs no account.
OPEN = is_loopback(HOST) and not PUBLIC_URL
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", HOST]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(str(_public.hostname))
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
elif not OPEN:
    ALLOWED_HOSTS = ["*"]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _public.scheme == "https"
if SECURE_SSL_REDIRECT:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_REDIRECT_EXEMPT = ["^health$", "^metrics$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
#: The warnings that ask for TLS, which has nothing to protect while no request leaves the machine.
SILENCED_SYSTEM_CHECKS = [f"security.W{n:03}" for n in (4, 8, 12, 16) if OPEN]
SESSION_COOKIE_NAME = "icetea_session"
CSRF_COOKIE_NAME = "icetea_csrf"

LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "landing"
LOGOUT_REDIRECT_URL = "home"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_CLIENT_IP_CALLABLE = "icetea_site.base.access.client_address"
#: By name alone, anyone could lock a user out. By address alone, one user could lock an office out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_LOCKOUT_TEMPLATE = "429.html"
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = AXES_ENABLE_ADMIN = False
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword")
]

# Limits

MAX_TEXT_CHARACTERS = 100_000
#: Far above the longest text, so that a text over the limit gets a message and is not lost.
DATA_UPLOAD_MAX_MEMORY_SIZE = 20 * 2**20
#: For a new API key; an administrator can change each key's.
REQUESTS_A_MINUTE = whole_number("ICETEA_REQUESTS_A_MINUTE", 600)
#: The admin's page for an abbreviation sends a dozen fields for each expansion.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000
MAX_REQUEST_BYTES = 210 * 2**20

# Storage and queue

DATABASES = {"default": database()}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # Only all three together stop "database is locked" among several writers.
    DATABASES["default"]["OPTIONS"] = {
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA secure_delete=ON;",
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
    }
DATABASES["default"].update(CONN_MAX_AGE=600, CONN_HEALTH_CHECKS=True)
#: Jobs older than this are removed; 0 keeps them for good.
KEEP_DAYS = whole_number("ICETEA_KEEP_DAYS", 0)
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

#: Empty means that tasks run in a thread of the web process.
REDIS_URL = os.getenv("REDIS_URL", "")
if REDIS_URL and urlsplit(REDIS_URL).scheme not in ("redis", "rediss", "unix"):
    raise ImproperlyConfigured("REDIS_URL must look like redis://host:6379/0.")
#: Where a running `serve` says how to reach the Redis that it started.
PRIVATE_REDIS_NOTE = HOME / "redis_url"
RQ_QUEUES = {"tasks": {"URL": REDIS_URL}} if REDIS_URL else {}
RQ = {"COMMIT_MODE": "auto"}
RQ_SHOW_ADMIN_LINK = False
#: Seconds until a silent worker counts as dead, and until work that stands still is stopped.
TASK_LEASE = whole_number("ICETEA_TASK_LEASE", 30, least=1)
TASK_TIMEOUT = whole_number("ICETEA_TASK_TIMEOUT", 600, least=1)
#: For each local engine; 0 means all cores.
THREADS = whole_number("ICETEA_THREADS", 0)
#: Whether models may be fetched from huggingface.co.
DOWNLOADS = switch("ICETEA_DOWNLOADS", True)
#: A database outside the home may serve other hosts too.
SEVERAL_HOSTS = bool(os.getenv("DATABASE_URL"))

# Django

INSTALLED_APPS = [
    "icetea_site",
    "expansion",
    "expansion.annotation",
    "translation",
    "icetea_site.admin_site.Config",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
    "django_rq",
    "ninja",
    "solo",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "icetea_site.base.access.content_security_policy",
    "translation.api.access.cross_origin",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "icetea_site.base.access.LoginUnlessOpenMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "icetea_site.base.storage.StorageFaultMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "icetea_site.urls"

# A wheel carries templates/ and static/ inside this package; a checkout has them beside it.
_package = Path(__file__).resolve().parent
_assets = _package if (_package / "templates").is_dir() else _package.parent
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_assets / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "icetea_site.base.access.navigation",
            ]
        },
    }
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [_assets / "static"]
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0

LANGUAGE_CODE = "en"
TIME_ZONE = time_zone()
USE_I18N = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "icetea_site.base.logs.Formatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {
        "stderr": {
            "class": "logging.StreamHandler",
            "formatter": "plain",
            "filters": [logs.is_news],
        }
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {name: {"level": "ERROR"} for name in ("django.request", "waitress.queue", "axes")},
}
