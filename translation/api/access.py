"""Who is calling: the page's rule, with a key in place of a login."""

from urllib.parse import urlsplit

from django.contrib.auth.models import User
from django.http import HttpRequest

from icetea_site.base.access import is_open
from icetea_site.base.roles import TRANSLATE
from icetea_site.models import ApiKey
from translation.jobs import Owner

#: Owns the jobs of programs on this machine that give no key. No browser's cookie can be this.
LOCAL_PROGRAM = Owner(visitor="api")


class Denied(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status_code = status


def caller(request: HttpRequest, secret: str) -> Owner:
    """Raises `Denied`: 401 without a valid key, 403 without the role, 429 over the rate."""
    if not secret:
        if is_open(request) and not _from_another_site(request):
            return LOCAL_PROGRAM
        raise Denied(401, "This needs an API key. Make one on your account page.")
    key = ApiKey.find(secret)
    if key is None:
        raise Denied(401, "This API key is wrong or revoked.")
    if not key.user.has_perm(TRANSLATE):
        raise Denied(403, "This key's owner does not have the translator's role.")
    if not key.count_request():
        raise Denied(429, f"This key's limit is {key.requests_a_minute} requests a minute.")
    # The jobs that programs made while the site needed no key are the first admin's.
    first = key.user == User.objects.filter(is_superuser=True).order_by("pk").first()
    return Owner(key.user, LOCAL_PROGRAM.visitor if first else "")


def _from_another_site(request: HttpRequest) -> bool:
    """Any web page can make its reader's browser call 127.0.0.1, but the browser says so."""
    origin = request.headers.get("Origin")
    return request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site") or (
        origin is not None and urlsplit(origin).netloc != request.get_host()
    )
